#include "provenance/graph.hpp"

#include <tuple>
#include <unordered_map>

#include "base/names.hpp"

namespace stemma {
namespace {

void put_unless_empty(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) object[key] = text;
}

std::optional<ProvenanceNode> node_from_json(const Json& json) {
    const auto kind = from_name<NodeKind>(text_member(json, "kind"));
    if (!kind) return std::nullopt;
    const Json& by = member(json, "by");
    const Json& opens = member(json, "opens");
    return ProvenanceNode{
        .id = text_member(json, "id"),
        .kind = *kind,
        .label = text_member(json, "label"),
        .status = from_name<NodeStatus>(text_member(json, "status")).value_or(NodeStatus::none),
        .fate = from_name<NodeFate>(text_member(json, "fate")).value_or(NodeFate::stands),
        .number = static_cast<std::size_t>(count_member(json, "number")),
        .seq = static_cast<Seq>(count_member(json, "seq")),
        .at = from_iso(text_member(json, "at")).value_or(0),
        .by = {from_name<ActorKind>(text_member(by, "kind")).value_or(ActorKind::relay), text_member(by, "name")},
        .opens = {text_member(opens, "session_id"), text_member(opens, "message_id"), text_member(opens, "artifact_id"),
                  text_member(opens, "version_id"), text_member(opens, "item_id")}};
}

}  // namespace

bool ProvenanceNode::operator==(const ProvenanceNode& other) const {
    const auto members = [](const ProvenanceNode& node) {
        return std::tie(node.id, node.kind, node.label, node.status, node.fate, node.number, node.seq, node.at,
                        node.by.kind, node.by.name, node.opens, node.group);
    };
    return members(*this) == members(other);
}

std::string node_id(NodeKind kind, std::string_view key) { return std::string(name_of(kind)).append(":").append(key); }

Json node_to_json(const ProvenanceNode& node) {
    Json json = Json::object();
    json["id"] = node.id;
    json["kind"] = name_of(node.kind);
    json["label"] = node.label;
    json["seq"] = node.seq;
    json["at"] = to_iso(node.at);
    json["by"]["kind"] = name_of(node.by.kind);
    json["by"]["name"] = node.by.name;
    if (node.status != NodeStatus::none) json["status"] = name_of(node.status);
    if (node.fate != NodeFate::stands) json["fate"] = name_of(node.fate);
    if (node.number > 0) json["number"] = node.number;
    Json& opens = json["opens"] = Json::object();
    put_unless_empty(opens, "session_id", node.opens.session_id);
    put_unless_empty(opens, "message_id", node.opens.message_id);
    put_unless_empty(opens, "artifact_id", node.opens.artifact_id);
    put_unless_empty(opens, "version_id", node.opens.version_id);
    put_unless_empty(opens, "item_id", node.opens.item_id);
    return json;
}

Json graph_to_json(const ProvenanceGraph& graph, std::size_t begin, std::size_t end) {
    Json page = Json::object();
    Json& nodes = page["nodes"] = Json::array();
    for (std::size_t i = begin; i < end && i < graph.nodes.size(); ++i) {
        const ProvenanceNode& node = graph.nodes[i];
        nodes.push_back(node_to_json(node));
        if (node.group) nodes.back()["group"] = graph.nodes[*node.group].id;
    }
    Json& edges = page["edges"] = Json::array();
    for (const ProvenanceEdge& edge : graph.edges) {
        if (edge.to < begin || edge.to >= end) continue;
        Json& json = edges.emplace_back();
        json["from"] = graph.nodes[edge.from].id;
        json["to"] = graph.nodes[edge.to].id;
        json["kind"] = name_of(edge.kind);
        json["seq"] = edge.seq;
    }
    return page;
}

ProvenanceGraph graph_from_json(std::span<const Json> pages) {
    ProvenanceGraph graph;
    std::unordered_map<std::string, NodeIndex> indices;
    const auto named = [&](const Json& json, std::string_view key) {
        const auto found = indices.find(text_member(json, key));
        return found == indices.end() ? std::nullopt : std::optional(found->second);
    };
    for (const Json& page : pages) {
        for (const Json& json : member(page, "nodes")) {
            auto node = node_from_json(json);
            if (!node || node->id.empty()) continue;
            node->group = named(json, "group");
            if (indices.emplace(node->id, static_cast<NodeIndex>(graph.nodes.size())).second)
                graph.nodes.push_back(std::move(*node));
        }
        for (const Json& json : member(page, "edges")) {
            const auto from = named(json, "from");
            const auto to = named(json, "to");
            const auto kind = from_name<LinkKind>(text_member(json, "kind"));
            if (from && to && kind && *from < *to)
                graph.edges.push_back({*from, *to, *kind, static_cast<Seq>(count_member(json, "seq"))});
        }
    }
    return graph;
}

}  // namespace stemma
