#pragma once

#include <span>

#include "ui/mirror.hpp"

namespace stemma::ui {

/// Whether the DOM may stay as `before` for a moment, though the canvas shows `after`. That is so when only the insides
/// of scrollers differ, and the browser draws nothing there itself: no field, scrollbar or focus ring.
[[nodiscard]] bool mirror_can_lag(const Tree& before, const Tree& after, std::span<const NodeId> focused);

}  // namespace stemma::ui
