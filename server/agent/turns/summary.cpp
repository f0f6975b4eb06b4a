#include <algorithm>

#include "agent/given.hpp"
#include "agent/history.hpp"
#include "agent/model_call_context.hpp"
#include "agent/playbook.hpp"
#include "agent/turns/turn_job.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t largest_piece_bytes = 400'000;
constexpr std::size_t smallest_piece_bytes = 2000;
constexpr std::size_t max_summary_bytes = 16'000;

struct Material {
    std::size_t covers = 0;
    std::string summary;  ///< The one before.
    std::string transcript;
};

std::size_t bytes_of(const MessageRef& message, const EventReader& log) {
    return message.replaced ? 0 : dump_json(event_to_json(log(message.seq)).at("data")).size();
}

/// Keeps the exchange before the present one if that frees enough, since a short answer means little without it.
std::optional<Material> choose_material(const AgentLog& log, const Turn& turn, Names names) {
    const SessionState& state = log.state();
    struct Cut {
        std::size_t covers;
        std::size_t freed_bytes;
    };
    std::vector<Cut> cuts;
    std::size_t bytes = 0;
    for (std::size_t i = state.summarised(); i < state.messages.size(); ++i) {
        const MessageRef& message = state.messages[i];
        const bool opens_turn = i == 0 || state.messages[i - 1].turn_seq != message.turn_seq;
        if (message.role == Role::user && opens_turn) cuts.push_back({i, bytes});
        bytes += bytes_of(message, log.reader());
    }
    if (turn.kind == TurnKind::document) cuts.push_back({state.messages.size(), bytes});

    const std::size_t worthwhile = std::max(smallest_piece_bytes, (bytes + dump_json(log.reply().parts()).size()) / 8);
    for (const Cut& cut : std::span(cuts).last(std::min<std::size_t>(cuts.size(), 2))) {
        if (cut.freed_bytes >= worthwhile)
            return Material{cut.covers, read_summary(state, log.reader()),
                            read_transcript(state, log.reader(), cut.covers, names, Transcript::with_findings)};
    }
    return std::nullopt;
}

/// The transcript may itself be many contexts long, so it is folded into the summary in the largest pieces that fit.
Result<std::string> summarise(const TurnJob& job, const Material& material) {
    std::string summary = material.summary;
    std::size_t piece_bytes = largest_piece_bytes;
    ContextGiver giver(job.session, job.model, CallKind::summary);
    for (std::string_view rest = material.transcript; !rest.empty();) {
        const std::string_view piece = whole_characters(rest, piece_bytes);
        const std::string background = summary_background(giver, piece, piece_bytes < largest_piece_bytes);
        const auto reply = job.model.driver->complete(
            {.system = std::string(prompt("summarise.md")),
             .prompt = (background + tagged("summary_so_far", summary) + tagged("conversation", piece))
                           .append(prompt("summarise_request.md")),
             .observer = observe_calls(job.session, job.model, job.turn.message_id)},
            job.stop);
        if (reply) {
            summary = whole_characters(without_thinking(*reply), max_summary_bytes);
            if (is_blank(summary)) return refuse(ErrorCode::empty_reply);
            rest.remove_prefix(piece.size());
            continue;
        }
        const bool was_too_long =
            reply.error().code == ErrorCode::context_full || reply.error().code == ErrorCode::reply_cut_off;
        if (!was_too_long || piece.size() <= smallest_piece_bytes) return reply;
        piece_bytes = piece.size() / 2;
    }
    return summary;
}

}  // namespace

Result<bool> summarise_more(const TurnJob& job) {
    const auto material = job.session.read(
        [&](const AgentLog& log) { return choose_material(log, job.turn, names_in(job.session.workspace())); });
    if (!material) return false;
    return summarise(job, *material).and_then([&](const std::string& summary) {
        Result<> logged;
        job.session.change([&](AgentLog& log) {
            logged = log.stage(RecordSummary{{}, job.turn.message_id, material->covers, summary});
        });
        return logged.transform([] { return true; });
    });
}

}  // namespace stemma
