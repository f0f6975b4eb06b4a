#include "import/fork.hpp"

#include <algorithm>
#include <ranges>

#include "export/session_file.hpp"
#include "import/foreign.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// What was found in the newest of the document's texts up to `end` that has had a review, even after `end`.
std::optional<GateChanged> blockers_known_at(const Document& document, Seq end) {
    const Gate* newest = nullptr;
    const auto seq_of = [&](const Gate& gate) { return document.graph.at(gate.version_id).seq; };
    for (const Gate& gate : document.gates | std::views::values) {
        if (is_verdict(gate) && seq_of(gate) <= end && (newest == nullptr || seq_of(gate) > seq_of(*newest)))
            newest = &gate;
    }
    if (newest == nullptr || !has_blocker(*newest)) return std::nullopt;
    GateChanged changed{document.id,
                        {.state = GateState::blocked, .issues = newest->issues, .version_id = newest->version_id}};
    for (Issue& issue : changed.gate.issues) issue.found_in.clear();
    return changed;
}

/// The requests for changes that stand, even those made after `end`. Each is of a version that the fork has.
void add_change_requests(std::vector<Event>& events, const Document& document, Seq end, const EventReader& log) {
    const std::vector<Version>& versions = document.graph.versions();
    const auto later = std::ranges::upper_bound(versions, end, {}, &Version::seq);
    for (const SignOffRef& request : document.sign_offs) {
        if (!request.blocks() || later == versions.begin()) continue;
        Event& copy = events.emplace_back(log(request.seq));
        if (document.graph.at(request.version_id).seq > end)
            std::get<SignedOff>(copy.payload).version_id = std::prev(later)->id;
    }
}

/// What follows the copied events, which end at `end`.
std::vector<Event> closing_events(const SessionState& state, const EventReader& log, Seq end, Timestamp now) {
    std::vector<Event> events;
    for (const Document& document : state.documents) {
        if (auto known = blockers_known_at(document, end)) events.push_back({.at = now, .payload = std::move(*known)});
        add_change_requests(events, document, end, log);
    }
    const auto changed_later = [&](const Artifact& artifact) { return artifact.graph.versions().back().seq > end; };
    const bool left_edits =
        std::ranges::any_of(state.ideas, changed_later) || std::ranges::any_of(state.documents, changed_later);
    events.push_back({.at = now, .payload = SessionForked{state.id, left_edits}});
    events.push_back({.at = now, .payload = SessionRenamed{std::string(trim(fit_title(state.topic) + " (fork)"))}});
    return events;
}

}  // namespace

Result<> fork_log(const SessionState& state, const EventReader& log, const MessageId& message_id,
                  const SessionId& fork_id, Timestamp now, const EventSink& take) {
    const auto last = std::ranges::find(state.messages, message_id, &MessageRef::id);
    if (last == state.messages.end()) return refuse(ErrorCode::message_not_found);

    // Later messages may have been waiting in the queue by then, and others have left it unsent.
    std::vector<Seq> kept;
    for (auto message = state.messages.begin(); message <= last; ++message) kept.push_back(message->seq);
    std::ranges::sort(kept);

    Seq length = 0;
    const auto add = [&](Event event) {
        event.session_id = fork_id;
        event.seq = ++length;
        if (event.seq == 1) event.at = now;
        // The fork's replies must not go on in the driver's own session of the origin.
        if (auto* reply = std::get_if<ReplyEnded>(&event.payload)) reply->driver_session_id.clear();
        return take(std::move(event));
    };
    const auto is_copied = []<typename T>(const T&) { return std::get<Forked>(T::traits) == Forked::yes; };
    const Seq end = last->role == Role::user ? last->turn_seq - 1 : last->seq;
    for (Seq seq = 1; seq <= end; ++seq) {
        Event event = log(seq);
        if (!std::visit(is_copied, event.payload) || is_local(event)) continue;
        if (std::holds_alternative<MessageSent>(event.payload) && !std::ranges::binary_search(kept, seq)) continue;
        if (auto taken = add(std::move(event)); !taken) return taken;
    }
    for (Event& event : closing_events(state, log, end, now)) {
        if (auto taken = add(std::move(event)); !taken) return taken;
    }
    return {};
}

}  // namespace stemma
