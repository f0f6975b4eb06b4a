#include "handoff/origins.hpp"

#include <algorithm>
#include <ranges>

#include "lineage_map/mermaid.hpp"
#include "provenance/builder.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Up to the handoff, so that its record reads the same ever after. Messages are not even read.
ProvenanceGraph graph_until(const SessionState& state, const Handoff& handoff, const EventReader& log) {
    std::vector<bool> is_message(static_cast<std::size_t>(state.seq) + 1);
    for (const MessageRef& message : state.messages) is_message[static_cast<std::size_t>(message.seq)] = true;
    ProvenanceBuilder builder;
    for (Seq seq = 1; seq <= state.seq && !builder.find(NodeKind::handoff, handoff.handoff_id); ++seq) {
        if (!is_message[static_cast<std::size_t>(seq)]) builder.add(log(seq));
    }
    // A preview is of a handoff that the log does not have yet.
    if (!builder.find(NodeKind::handoff, handoff.handoff_id))
        builder.add({.session_id = state.id, .seq = state.seq + 1, .payload = HandoffStarted{handoff}});
    return std::move(builder).graph();
}

/// An allow-list. Any other node becomes a wordless request, which no box is made for.
void keep_what_is_shared(ProvenanceNode& node, const Document& document, const Handoff& handoff) {
    const bool is_own = node.opens.artifact_id == document.id;
    const auto decision = std::ranges::find(handoff.decisions, DecisionId(node.opens.item_id), &Decision::id);
    if (node.kind == NodeKind::decision && decision != handoff.decisions.end()) {
        node.label = node_label(decision->text);
    } else if (node.kind == NodeKind::document && is_own) {
        node.label = node_label(document.graph.at(handoff.version_id).title);
    } else if (is_own &&
               (node.kind == NodeKind::version || node.kind == NodeKind::review || node.kind == NodeKind::sign_off)) {
        node.label.clear();
    } else {
        const bool is_source =
            node.kind == NodeKind::idea && node.fate != NodeFate::hidden &&
            std::ranges::contains(document.sources, node.opens.artifact_id, &VersionRef::artifact_id);
        const bool is_handoff = node.kind == NodeKind::handoff && node.opens.item_id == handoff.handoff_id;
        if (!is_source && !is_handoff) node = {.kind = NodeKind::request};
    }
}

/// Such as "in answer to 1 review finding and 2 comments".
std::string reasons_for(const ProvenanceGraph& graph, const MapOverview& overview, NodeIndex version) {
    const auto edges = std::ranges::equal_range(overview.edges, overview.shown_as[version], {}, &ProvenanceEdge::to);
    std::string reasons;
    const auto add = [&](NodeKind kind, const char* lead_in, const char* noun) {
        const auto is_one = [&](const ProvenanceEdge& edge) {
            const ProvenanceNode& cause = graph.nodes[edge.from];
            // A review finds faults fixed in the version that it reads, whichever version fixed them.
            const bool is_reason = edge.kind != LinkKind::given && edge.kind != LinkKind::fixed;
            const bool is_card =
                edge.kind == LinkKind::source && graph.nodes[cause.group.value_or(edge.from)].kind == NodeKind::idea;
            return kind == NodeKind::idea ? is_card : cause.kind == kind && is_reason;
        };
        std::vector<NodeIndex> causes;
        for (const ProvenanceEdge& edge : edges) {
            if (is_one(edge) && !std::ranges::contains(causes, edge.from)) causes.push_back(edge.from);
        }
        if (causes.empty()) return;
        reasons += std::string(", ") + lead_in + " " + std::to_string(causes.size()) + " " + noun +
                   (causes.size() > 1 ? "s" : "");
    };
    add(NodeKind::idea, "from", "idea");
    add(NodeKind::decision, "taking in", "decision");
    add(NodeKind::finding, "to fix", "review finding");
    add(NodeKind::comment, "in answer to", "comment");
    add(NodeKind::sign_off, "after", "change request");
    return reasons;
}

const char* how_it_was_made(const Version& version) {
    if (version.turns_down) return " turned down another version";
    if (version.parents.size() > 1) return " merged two versions";
    if (version.transform.automatic) return " changed nothing";
    if (version.transform.name == "changed_on_disk") return " was made outside the editor";
    return version.transform.type == Author::llm ? " was written by a model" : " was written by hand";
}

/// The first version, the one that was handed off, and the latest between them that have a recorded reason.
std::string version_lines(const ProvenanceGraph& graph, const Document& document, const Handoff& handoff) {
    constexpr std::size_t max_lines = 6;
    const MapOverview overview = overview_of(graph);
    const std::vector<Kinship> kin = kin_of(overview, static_cast<NodeIndex>(graph.nodes.size() - 1));
    std::string lines;
    std::size_t count = 0;
    for (auto index = static_cast<NodeIndex>(graph.nodes.size()); index-- > 0;) {
        const ProvenanceNode& node = graph.nodes[index];
        if (node.kind != NodeKind::version || node.opens.artifact_id != handoff.artifact_id ||
            kin[overview.shown_as[index]] == Kinship::none)
            continue;
        const bool is_last = node.opens.version_id == handoff.version_id;
        const std::string reasons = reasons_for(graph, overview, index);
        if (!is_last && node.number > 1 && (reasons.empty() || count + 1 >= max_lines)) continue;
        lines.insert(0, "- Version " + std::to_string(node.number) +
                            how_it_was_made(document.graph.at(node.opens.version_id)) + reasons +
                            (is_last ? ". It was handed off.\n" : ".\n"));
        ++count;
    }
    return lines;
}

}  // namespace

std::string origins_section(const SessionState& state, const Handoff& handoff, const EventReader& log) {
    ProvenanceGraph graph = graph_until(state, handoff, log);
    if (graph.nodes.empty() || graph.nodes.back().opens.item_id != handoff.handoff_id) return "";
    const Document& document = *state.find_document(handoff.artifact_id);
    const std::string lines = version_lines(graph, document, handoff);
    for (ProvenanceNode& node : graph.nodes) keep_what_is_shared(node, document, handoff);
    return "\n## How it came to be\n\n" + lines + "\n```mermaid\n" + map_to_mermaid(graph, {}) + "```\n";
}

}  // namespace stemma
