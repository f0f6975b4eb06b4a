#pragma once

#include <algorithm>

#include "session/comparison.hpp"

namespace stemma {

/// Whether a model has anything to write: the criteria, or a cell that is not a person's.
[[nodiscard]] inline bool leaves_cells_to_model(const IdeaComparison& comparison) {
    const auto by_hand = std::ranges::count(comparison.cells, false, &ComparisonCell::by_model);
    return by_hand == 0 || by_hand < std::ssize(comparison.options) * std::ssize(comparison.criteria);
}

}  // namespace stemma
