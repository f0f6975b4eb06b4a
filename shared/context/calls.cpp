#include "context/calls.hpp"

#include <algorithm>

#include "base/find.hpp"
#include "base/names.hpp"
#include "context/record.hpp"

namespace stemma {
namespace {

std::optional<CallOrTaskKind> kind_started_by(const EventPayload& payload, const AnyId& job_id) {
    if (const auto* turn = std::get_if<TurnStarted>(&payload); turn != nullptr && turn->message_id == job_id) {
        if (turn->kind == TurnKind::chat) return CallKind::chat;
        return turn->doc_type == DocType::chapter ? CallKind::write_chapter : CallKind::write_document;
    }
    if (const auto* started = std::get_if<TaskStarted>(&payload); started != nullptr && started->task.id == job_id)
        return started->task.kind;
    if (const auto* changed = std::get_if<GateChanged>(&payload);
        changed != nullptr && changed->gate.review_id == job_id)
        return CallKind::review;
    return std::nullopt;
}

}  // namespace

AnyId side_job(CallKind kind, const SessionState& state) {
    return std::string(name_of(kind)) + '.' + std::to_string(state.seq);
}

std::vector<Seq> recorded_calls(const SessionState& state) {
    std::vector<Seq> seqs;
    seqs.reserve(state.contexts.size());
    for (const auto& [job_id, seq] : state.contexts) seqs.push_back(seq);
    std::ranges::sort(seqs);
    seqs.erase(std::ranges::unique(seqs).begin(), seqs.end());
    return seqs;
}

CallOrTaskKind kind_of_call(const Event& record, const EventReader& log) {
    // An imported record may have no start.
    constexpr Seq farthest = 500;
    const AnyId& job_id = std::get<ContextGiven>(record.payload).job_id;
    if (const auto side = from_name<CallKind>(job_id.substr(0, job_id.find('.')))) return *side;
    for (Seq seq = record.seq - 1; seq > 0 && record.seq - seq < farthest; --seq) {
        if (const auto kind = kind_started_by(log(seq).payload, job_id)) return *kind;
    }
    return CallKind::other;
}

Seq context_of(const SessionState& state, const AnyId& id, const EventReader& log) {
    if (const Seq own = context_of_job(state, id); own != 0) return own;
    if (const MessageRef* reply = find_by(state.messages, MessageId(id), &MessageRef::id))
        return reply->role == Role::assistant ? context_of_reply(state, *reply) : 0;
    Seq found = 0;
    const auto look_in = [&](const Artifact& artifact) {
        if (const Version* version = artifact.graph.find(VersionId(id)))
            found = context_of_version(state, artifact, *version, log);
    };
    for (const Idea& idea : state.ideas) look_in(idea);
    for (const Document& document : state.documents) look_in(document);
    return found;
}

}  // namespace stemma
