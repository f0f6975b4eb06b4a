#pragma once

#include <string_view>
#include <vector>

#include "ui/geometry.hpp"

namespace stemma::markdown {

/// A font's box-drawing glyphs are shorter than a line of code, so they are drawn as strokes that meet.
/// Gives none for any other character.
[[nodiscard]] std::vector<ui::Rect> box_drawing_strokes(std::string_view character, ui::Rect cell);

}  // namespace stemma::markdown
