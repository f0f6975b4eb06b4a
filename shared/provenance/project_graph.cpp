#include "provenance/project_graph.hpp"

#include <unordered_set>

namespace stemma {
namespace {

using Places = std::vector<std::optional<NodeIndex>>;

bool is_in_outline(const ProvenanceNode& node) {
    if (node.kind == NodeKind::decision) return node.fate != NodeFate::removed;
    if (node.kind == NodeKind::handoff) return node.status != NodeStatus::failed;
    return node.kind == NodeKind::document || node.kind == NodeKind::commit;
}

/// Adds each pair once, and none that points back.
class EdgeList {
public:
    explicit EdgeList(ProvenanceGraph& graph) : graph_(graph) {}

    void add(std::optional<NodeIndex> from, std::optional<NodeIndex> to, LinkKind kind, Seq seq) {
        if (from && to && *from < *to && pairs_.insert((std::uint64_t{*from} << 32U) | *to).second)
            graph_.edges.push_back({*from, *to, kind, seq});
    }

private:
    ProvenanceGraph& graph_;
    std::unordered_set<std::uint64_t> pairs_;
};

class ProjectJoiner {
public:
    void add(const OutlinedSession& session) {
        const auto& [outline, ties] = *session.outline;
        const auto origin = find(node_id(NodeKind::session, ties.forked_from));
        const NodeIndex head = add({.id = node_id(NodeKind::session, session.id),
                                    .kind = NodeKind::session,
                                    .label = node_label(session.topic),
                                    .seq = 1,
                                    .at = session.created_at,
                                    .by = {ActorKind::person, session.author},
                                    .opens = {.session_id = session.id}});
        edges_.add(origin, head, LinkKind::forked, ties.fork_seq);
        if (!ties.feature_path.empty()) {
            NodeIndex& last = last_on_feature_.try_emplace(ties.feature_path, head).first->second;
            edges_.add(std::exchange(last, head), head, LinkKind::continued, ties.feature_seq);
        }
        Places places;
        places.reserve(outline.nodes.size());
        for (ProvenanceNode node : outline.nodes) {
            node.id = session.id + "/" + node.id;
            node.group = head;
            const Seq seq = node.seq;
            // A fork goes on with its documents. The rest of what it inherits is shown at its origin.
            const bool is_repeated = origin && seq < ties.fork_seq && node.kind != NodeKind::document;
            places.push_back(is_repeated ? std::nullopt : std::optional(add(std::move(node))));
            edges_.add(head, places.back(), LinkKind::holds, seq);
        }
        for (const ProvenanceEdge& edge : outline.edges)
            edges_.add(places[edge.from], places[edge.to], edge.kind, edge.seq);
        for (const SessionTies::Succession& each : ties.successions) {
            if (const auto decision = places[each.decision])
                successions_.push_back({*decision, each.successor, each.seq});
        }
    }

    ProvenanceGraph finish() && {
        for (const auto& [decision, successor, seq] : successions_) {
            const auto next = find(successor.session_id + "/" + node_id(NodeKind::decision, successor.decision_id));
            if (!next) continue;
            edges_.add(decision, next, LinkKind::superseded, seq);
            edges_.add(graph_.nodes[decision].group, graph_.nodes[*next].group, LinkKind::superseded, seq);
        }
        return std::move(graph_);
    }

private:
    NodeIndex add(ProvenanceNode node) {
        const auto index = static_cast<NodeIndex>(graph_.nodes.size());
        indices_.emplace(node.id, index);
        graph_.nodes.push_back(std::move(node));
        return index;
    }

    [[nodiscard]] std::optional<NodeIndex> find(const std::string& id) const {
        const auto found = indices_.find(id);
        return found == indices_.end() ? std::nullopt : std::optional(found->second);
    }

    ProvenanceGraph graph_;
    EdgeList edges_{graph_};
    std::unordered_map<std::string, NodeIndex> indices_;
    std::unordered_map<std::string, NodeIndex> last_on_feature_;
    std::vector<SessionTies::Succession> successions_;
};

}  // namespace

SessionOutline outline_session(const ProvenanceBuilder& builder) {
    const ProvenanceGraph& whole = builder.graph();
    SessionOutline outline{.ties = builder.ties()};
    Places places;
    places.reserve(whole.nodes.size());
    for (const ProvenanceNode& node : whole.nodes) {
        if (!is_in_outline(node)) {
            places.push_back(node.kind == NodeKind::version && node.group ? places[*node.group] : std::nullopt);
            continue;
        }
        places.emplace_back(static_cast<NodeIndex>(outline.graph.nodes.size()));
        outline.graph.nodes.emplace_back(node).group.reset();
    }
    EdgeList edges(outline.graph);
    for (const ProvenanceEdge& edge : whole.edges) edges.add(places[edge.from], places[edge.to], edge.kind, edge.seq);
    outline.ties.successions.clear();
    for (const SessionTies::Succession& each : builder.ties().successions) {
        if (const auto place = places[each.decision])
            outline.ties.successions.push_back({*place, each.successor, each.seq});
    }
    return outline;
}

ProvenanceGraph project_graph(std::span<const OutlinedSession> sessions) {
    ProjectJoiner joiner;
    for (const OutlinedSession& session : sessions) joiner.add(session);
    return std::move(joiner).finish();
}

}  // namespace stemma
