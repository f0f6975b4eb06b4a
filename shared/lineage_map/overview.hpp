#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "provenance/graph.hpp"

namespace stemma {

/// A graph of any size, folded into about a dozen boxes. Each box is labelled by one of its nodes, its lead.
struct MapOverview {
    static constexpr std::size_t usual_boxes = 12;
    /// One box for each part of a story may come to more.
    static constexpr std::size_t most_boxes = 14;

    /// By node: itself, or for a first version the idea or document, which stands for it.
    std::vector<NodeIndex> shown_as;
    std::vector<NodeIndex> lead_of;     ///< By node.
    std::vector<ProvenanceEdge> edges;  ///< Between nodes as they are shown, ordered by `to`.
};

[[nodiscard]] MapOverview overview_of(const ProvenanceGraph& graph);

enum class Kinship : std::uint8_t { none, cause, self, result };

/// By node: whether it led to `node` or rests on it, directly or not.
[[nodiscard]] std::vector<Kinship> kin_of(const MapOverview& overview, NodeIndex node);

}  // namespace stemma
