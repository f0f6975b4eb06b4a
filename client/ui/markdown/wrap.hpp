#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "markdown/block.hpp"
#include "ui/direction.hpp"

namespace stemma::markdown {

/// The steps of the type scale that markdown uses.
enum class Scale { body, small, code, subheading, heading, title };

struct Face {
    Scale scale = Scale::body;
    Marks marks;
    bool operator==(const Face&) const = default;
};

inline constexpr Face code_face{.scale = Scale::code};
/// Between inline code and the edge of its tint.
inline constexpr float inline_code_padding = 4;

/// All that layout needs to know about fonts. Sizes are CSS pixels.
class Measurer {
public:
    virtual ~Measurer() = default;
    [[nodiscard]] virtual float width(std::string_view text, Face face) const = 0;
    [[nodiscard]] virtual float line_height(Scale scale) const = 0;
    [[nodiscard]] virtual ui::BidiLevels directions(std::string_view /*text*/) const { return {}; }
};

/// Of a block's inset, in ordinary text. One with no width is shown as it was written.
struct InsetSize {
    float width = 0;
    float height = 0;
    float depth = 0;  ///< Below the baseline.
    bool operator==(const InsetSize&) const = default;
};

inline constexpr int no_inset = -1;

/// Text in one face and one direction on one line. An empty line has an empty fragment, so that it can be pointed at.
struct Fragment {
    Range range;
    Face face;
    int link = no_link;
    float x = 0;
    float y = 0;
    float width = 0;
    bool leftwards = false;
    int inset = no_inset;  ///< Which of the block's is shown in place of the text.
    float inset_top = 0;   ///< From `y`, which is that of the line's text.
    float inset_height = 0;
    bool operator==(const Fragment&) const = default;
};

struct Lines {
    std::vector<Fragment> fragments;  ///< In the order of the text.
    float width = 0;                  ///< Of the longest line.
    float height = 0;
};

struct Wrapping {
    Face face;  ///< The runs' own marks are added to it.
    float width = 0;
    Alignment alignment = Alignment::left;
    bool splits_words = true;                    ///< Whether a word that is wider than a line is cut, or sticks out.
    const ui::BidiLevels* directions = nullptr;  ///< Of the block's text. Without them it runs rightwards.
    bool aligns_by_direction = false;            ///< A line whose paragraph starts at the right is aligned there.
    std::span<const InsetSize> insets;
};

/// Each cell of a table counts as a paragraph. Inline code runs rightwards, and does not turn its paragraph.
[[nodiscard]] ui::BidiLevels directions_of(const Block& block, const Measurer& measurer);

/// Breaks part of a block into lines, by the rules of Unicode.
[[nodiscard]] Lines wrap(const Block& block, Range range, const Wrapping& wrapping, const Measurer& measurer);

/// Sets code on a grid, unwrapped: a wide character takes two cells whatever font it comes from.
/// Lines start at the left, and each phrase in Arabic or Hebrew runs leftwards within its cells.
[[nodiscard]] Lines set_on_grid(std::string_view code, const Measurer& measurer);

}  // namespace stemma::markdown
