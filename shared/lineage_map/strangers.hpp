#pragma once

#include <string>
#include <vector>

#include "lineage_map/picture.hpp"

namespace stemma {

/// By box: words for the steps in it that its own label does not cover, such as "and 3 more decisions". They are empty
/// if it holds only its own parts, as a review holds its findings, and the talk that led to it.
[[nodiscard]] std::vector<std::string> strangers_in(const ProvenanceGraph& graph, const MapPicture& picture,
                                                    bool in_chinese = false);

}  // namespace stemma
