#include "lineage_map/strangers.hpp"

#include <algorithm>
#include <array>

namespace stemma {
namespace {

struct CountedKind {
    NodeKind kind = NodeKind::message;
    const char* english = "";
    const char* chinese = "";
};

constexpr auto counted_kinds = std::to_array<CountedKind>({
    {NodeKind::message, "message", "条消息"},
    {NodeKind::question, "question", "个问题"},
    {NodeKind::option, "option", "个选项"},
    {NodeKind::decision, "decision", "项决定"},
    {NodeKind::idea, "idea", "个想法"},
    {NodeKind::document, "document", "份文档"},
    {NodeKind::version, "version", "个版本"},
    {NodeKind::comment, "comment", "条评论"},
    {NodeKind::review, "review", "次评审"},
    {NodeKind::sign_off, "sign-off", "次签核"},
    {NodeKind::handoff, "handoff", "次移交"},
    {NodeKind::deviation, "deviation", "项偏差"},
    {NodeKind::session, "session", "个会话"},
});

struct StrangerCount {
    std::size_t count = 0;
    NodeKind kind = NodeKind::message;
    bool is_mixed = false;
};

std::string words_for(const StrangerCount& held, NodeKind lead, bool in_chinese) {
    if (held.count == 0) return {};
    const auto known = std::ranges::find(counted_kinds, held.kind, &CountedKind::kind);
    const CountedKind name = held.is_mixed || known == counted_kinds.end() ? CountedKind{{}, "step", "个步骤"} : *known;
    const std::string count = std::to_string(held.count);
    if (in_chinese) return "另有 " + count + " " + name.chinese;
    const char* other = held.is_mixed || held.kind == lead ? " other " : " ";
    return "and " + count + other + name.english + (held.count == 1 ? "" : "s");
}

/// By node: whether it is a part of another in its box, or is talk that led to one.
std::vector<bool> covered_nodes(const ProvenanceGraph& graph, const MapPicture& picture) {
    std::vector<bool> covered(graph.nodes.size());
    const auto is_talk = [&](NodeIndex node) {
        return graph.nodes[node].kind == NodeKind::message || graph.nodes[node].kind == NodeKind::request;
    };
    for (const ProvenanceEdge& edge : graph.edges) {
        if (edge.kind == LinkKind::followed || picture.box_of[edge.from] != picture.box_of[edge.to]) continue;
        if (is_talk(edge.from) && !is_talk(edge.to)) covered[edge.from] = true;
        const NodeKind kind = graph.nodes[edge.to].kind;
        if (kind == NodeKind::option || kind == NodeKind::finding || edge.kind == LinkKind::began)
            covered[edge.to] = true;
        if (edge.kind == LinkKind::asked && is_talk(edge.to)) covered[edge.from] = true;
    }
    return covered;
}

}  // namespace

std::vector<std::string> strangers_in(const ProvenanceGraph& graph, const MapPicture& picture, bool in_chinese) {
    const std::vector<bool> covered = covered_nodes(graph, picture);
    std::vector<StrangerCount> counts(picture.boxes.size());
    for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
        const ProvenanceNode& node = graph.nodes[index];
        const MapBox& box = picture.boxes[picture.box_of[index]];
        const bool is_own_version =
            node.kind == NodeKind::version && node.group && picture.box_of[*node.group] == picture.box_of[index];
        if (box.folded == 0 || box.node == index || covered[index] || is_own_version || node.group == box.node)
            continue;
        StrangerCount& held = counts[picture.box_of[index]];
        held = {held.count + 1, node.kind, held.is_mixed || (held.count > 0 && held.kind != node.kind)};
    }
    std::vector<std::string> words;
    words.reserve(counts.size());
    for (std::size_t box = 0; box < counts.size(); ++box)
        words.push_back(words_for(counts[box], graph.nodes[picture.boxes[box].node].kind, in_chinese));
    return words;
}

}  // namespace stemma
