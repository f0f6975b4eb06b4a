// What ties a session to others. Its own graph names none of them, since its reader may have no right to see them.

#include "provenance/builder.hpp"

namespace stemma {

void ProvenanceBuilder::on(const SessionCreated& created) {
    ties_.is_example = created.is_example;
    on(FeatureSet{created.feature_path});
}

void ProvenanceBuilder::on(const SessionImported& imported) { on(FeatureSet{imported.feature_path}); }

void ProvenanceBuilder::on(const FeatureSet& set) {
    if (ties_.feature_path == set.feature_path) return;
    ties_.feature_path = set.feature_path;
    ties_.feature_seq = stamp_.seq;
}

void ProvenanceBuilder::on(const SessionForked& forked) {
    ties_.forked_from = forked.origin_id;
    ties_.fork_seq = stamp_.seq;
    const MaybeNode last = replies_.empty() ? last_message_ : replies_.back();
    link(last, add_node("", {.kind = NodeKind::fork}), LinkKind::forked);
}

void ProvenanceBuilder::on(const DecisionSuperseded& superseded) {
    on(DecisionReinstated{superseded.decision_id});
    const MaybeNode node = find(NodeKind::decision, superseded.decision_id);
    if (!node) return;
    set_fate(node, NodeFate::superseded);
    // A fork has its origin's decisions under the same ids.
    if (const MaybeNode own = find(NodeKind::decision, superseded.successor.decision_id)) {
        link(node, own, LinkKind::superseded);
    } else {
        ties_.successions.push_back({*node, superseded.successor, stamp_.seq});
    }
}

void ProvenanceBuilder::on(const DecisionReinstated& reinstated) {
    const MaybeNode node = find(NodeKind::decision, reinstated.decision_id);
    if (!node || at(*node).fate != NodeFate::superseded) return;
    set_fate(node, NodeFate::stands);
    std::erase_if(ties_.successions, [&](const SessionTies::Succession& each) { return each.decision == node; });
    std::erase_if(graph_.edges,
                  [&](const ProvenanceEdge& edge) { return edge.from == node && edge.kind == LinkKind::superseded; });
}

}  // namespace stemma
