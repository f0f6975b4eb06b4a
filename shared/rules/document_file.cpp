#include "rules/document_file.hpp"

namespace stemma {

Withheld why_withheld(const SessionState& state, const Document& document) {
    if (document.file.has_handoff_record) return Withheld::handed_off_feature;
    if (document.type == DocType::plan) return Withheld::plan;
    if (state.is_example && document.file.deferred) return Withheld::example;
    return state.is_private ? Withheld::private_session : Withheld::no;
}

VersionId version_to_write(const SessionState& state, const Document& document) {
    if (why_withheld(state, document) == Withheld::no) {
        const VersionId& head = document.graph.head().id;
        return head == document.file.version_id ? VersionId() : head;
    }
    const HandoffAttempt* running = state.pending_handoff();
    return running != nullptr && running->handoff.artifact_id == document.id ? document.released : VersionId();
}

bool may_have_file_to_remove(const SessionState& state, const Document& document) {
    return state.is_private && !document.file.deferred && !document.found_on_disk;
}

bool has_taken_held_text(const Document& document) {
    const VersionGraph& graph = document.graph;
    return !document.file.held.empty() && graph.ancestry(graph.head().id)[graph.index_of(document.file.held)];
}

}  // namespace stemma
