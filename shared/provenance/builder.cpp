#include "provenance/builder.hpp"

#include "text/plain.hpp"

namespace stemma {

std::string node_label(std::string_view text) {
    constexpr std::size_t max_bytes = 240;
    return excerpt(one_line(whole_characters(trim(text), 2 * max_bytes)), max_bytes);
}

NodeStatus status_of(DecisionKind kind) {
    switch (kind) {
        case DecisionKind::chosen: return NodeStatus::chosen;
        case DecisionKind::rejected: return NodeStatus::rejected;
        case DecisionKind::assumed: break;
    }
    return NodeStatus::assumed;
}

ProvenanceGraph derive(std::span<const Event> log) {
    ProvenanceBuilder builder;
    for (const Event& event : log) builder.add(event);
    return std::move(builder).graph();
}

void ProvenanceBuilder::add(const Event& event) {
    end_ = {event.seq, event.id};
    stamp_.seq = event.seq;
    stamp_.at = event.at;
    stamp_.by = event.actor;
    stamp_.opens.session_id = event.session_id;
    std::visit([this](const auto& payload) { this->on(payload); }, event.payload);
}

std::optional<NodeIndex> ProvenanceBuilder::find(NodeKind kind, std::string_view key) const {
    const auto found = indices_.find(node_id(kind, key));
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

NodeIndex ProvenanceBuilder::add_node(std::string_view key, ProvenanceNode node) {
    const auto index = static_cast<NodeIndex>(graph_.nodes.size());
    node.id = node_id(node.kind, key);
    // A thing with no id of its own, or with one that a file has used twice, goes by its place.
    if (key.empty()) node.id += std::to_string(index);
    while (!indices_.emplace(node.id, index).second) node.id += "#" + std::to_string(index);
    if (node.seq == 0) {
        node.seq = stamp_.seq;
        node.at = stamp_.at;
    }
    if (node.by.kind == ActorKind::person && node.by.name.empty()) node.by = stamp_.by;
    node.opens.session_id = stamp_.opens.session_id;
    graph_.nodes.push_back(std::move(node));
    return index;
}

void ProvenanceBuilder::link(MaybeNode from, MaybeNode to, LinkKind kind) {
    if (from && to && *from < *to) graph_.edges.push_back({*from, *to, kind, stamp_.seq});
}

void ProvenanceBuilder::set_fate(MaybeNode node, NodeFate fate) {
    if (node) at(*node).fate = fate;
}

ProvenanceBuilder::ArtifactNodes* ProvenanceBuilder::artifact(const ArtifactId& id) {
    const auto found = artifacts_.find(id);
    return found == artifacts_.end() ? nullptr : &found->second;
}

NodeIndex ProvenanceBuilder::add_judgement(std::string_view key, ProvenanceNode node, const VersionRef& version) {
    const MaybeNode judged = find(NodeKind::version, version.version_id);
    node.opens.artifact_id = version.artifact_id;
    node.opens.version_id = version.version_id;
    if (judged) node.number = at(*judged).number;
    if (const ArtifactNodes* nodes = artifact(version.artifact_id)) node.group = nodes->node;
    const LinkKind kind = node.kind == NodeKind::handoff ? LinkKind::handed_off : LinkKind::judged;
    const NodeIndex added = add_node(key, std::move(node));
    link(judged, added, kind);
    return added;
}

}  // namespace stemma
