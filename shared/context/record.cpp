#include "context/record.hpp"

#include <algorithm>

namespace stemma {
namespace {

Seq last_before(const std::vector<Seq>& seqs, Seq end) {
    const auto after = std::ranges::lower_bound(seqs, end);
    return after == seqs.begin() ? 0 : *std::prev(after);
}

}  // namespace

Seq context_of_job(const SessionState& state, const AnyId& job_id) {
    const auto found = state.contexts.find(job_id);
    return found == state.contexts.end() ? 0 : found->second;
}

Seq context_of_reply(const SessionState& state, const MessageRef& reply) {
    const Seq own = context_of_job(state, reply.id);
    return own != 0 ? own : last_before(state.chat_contexts, reply.turn_seq);
}

Seq context_of_version(const SessionState& state, const Artifact& artifact, const Version& version,
                       const EventReader& log) {
    const Transform& made = version.transform;
    if (made.type != Author::llm || made.automatic) return 0;
    if (const Seq task = context_of_job(state, version.id); task != 0) return task;
    if (const Idea* idea = state.find_idea(artifact.id); idea != nullptr && version.parents.empty())
        return context_of_job(state, idea->collection_id);
    if (version.parents.size() > 1) {
        const Seq proposal = last_before(artifact.proposals, version.seq);
        return proposal == 0 ? 0 : context_of_job(state, std::get<TaskEnded>(log(proposal).payload).task_id);
    }
    if (made.message_id.empty()) return 0;
    const Seq own = context_of_job(state, made.message_id);
    return own != 0 ? own : last_before(state.chat_contexts, version.seq);
}

std::optional<ContextGiven> read_context(Seq seq, const EventReader& log) {
    if (seq == 0) return std::nullopt;
    return std::get<ContextGiven>(log(seq).payload);
}

}  // namespace stemma
