#include "lineage_map/mermaid.hpp"

#include <fmt/format.h>

#include "lineage_map/caption.hpp"
#include "lineage_map/strangers.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string flowchart_of(const ProvenanceGraph& graph, const MapPicture& picture) {
    constexpr std::size_t max_label_bytes = 90;
    const auto name = [](std::size_t box) { return "n" + std::to_string(box + 1); };
    const std::vector<std::string> strangers = strangers_in(graph, picture);
    std::string chart = "flowchart TD\n";
    for (std::size_t box = 0; box < picture.boxes.size(); ++box) {
        const MapCaption caption = caption_of(graph.nodes[picture.boxes[box].node]);
        const std::string label = escape_mermaid(excerpt(caption.label, max_label_bytes));
        chart += "  " + name(box) + "(\"" + caption.kind + (label.empty() ? "" : "<br>" + label) +
                 (strangers[box].empty() ? "" : "<br>" + strangers[box]) + "\")\n";
        if (caption.tone == MapTone::dropped) chart += "  style " + name(box) + " fill:none,stroke-dasharray:4\n";
    }
    for (const MapEdge& edge : picture.edges)
        chart +=
            "  " + name(edge.from) + (picture.boxes[edge.to].only_follows ? " -.- " : " --> ") + name(edge.to) + "\n";
    return chart;
}

}  // namespace

std::string escape_mermaid(std::string_view text) {
    std::string label;
    for (; !text.empty(); text.remove_prefix(1)) {
        const auto byte = static_cast<unsigned char>(text.front());
        // Mermaid's own stand-ins for entities hold these two characters.
        if (text.starts_with("°") || text.starts_with("¶")) {
            text.remove_prefix(1);
            label += fmt::format("#{};", static_cast<unsigned char>(text.front()));
        } else if (byte <= ' ') {
            label += ' ';
        } else {
            // It finds the keyword "direction" even inside quotes.
            const bool is_safe =
                (byte >= 0x80 || byte == ',' || is_ascii_alnum(text.front())) && !text.starts_with("direction");
            label += is_safe ? std::string(1, text.front()) : fmt::format("#{};", byte);
        }
    }
    return label;
}

std::string map_to_mermaid(const ProvenanceGraph& graph, const MapDetail& detail) {
    const MapOverview overview = overview_of(graph);
    const MapPicture picture = picture_of(graph, overview, detail, 1);
    std::string chart = flowchart_of(graph, picture);
    if (picture.edges.size() < max_mermaid_edges && chart.size() <= max_mermaid_bytes) return chart;
    return flowchart_of(graph, picture_of(graph, overview, {}, 1)) +
           "  %% The overview: every step is more than Mermaid draws. An SVG can hold them all.\n";
}

}  // namespace stemma
