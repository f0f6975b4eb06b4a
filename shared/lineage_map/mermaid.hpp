#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "lineage_map/picture.hpp"

namespace stemma {

/// What Mermaid draws, unless it is set up to take more.
inline constexpr std::size_t max_mermaid_edges = 500;
inline constexpr std::size_t max_mermaid_bytes = 50'000;

/// For a quoted label. It spells as an entity whatever Mermaid, its markdown or HTML could act on.
[[nodiscard]] std::string escape_mermaid(std::string_view text);

/// A flowchart. If `detail` is more than Mermaid draws, it is of the overview, and a comment says so.
[[nodiscard]] std::string map_to_mermaid(const ProvenanceGraph& graph, const MapDetail& detail);

}  // namespace stemma
