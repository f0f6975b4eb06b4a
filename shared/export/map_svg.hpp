#pragma once

#include <string>
#include <string_view>

#include "lineage_map/picture.hpp"

namespace stemma {

/// The map on white paper. Its labels are text, which can be searched and selected.
[[nodiscard]] std::string map_to_svg(const ProvenanceGraph& graph, const MapDetail& detail, std::string_view title);

}  // namespace stemma
