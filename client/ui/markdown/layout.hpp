#pragma once

#include <vector>

#include "markdown/block.hpp"
#include "ui/markdown/wrap.hpp"

namespace stemma::markdown {

inline constexpr float code_header_height = 36;
inline constexpr float code_padding = 12;
/// For the icon before a summary or an alert's title.
inline constexpr float lead_icon_room = 24;

/// A block at one width. Its fragments and grid are measured from the top left of its content, beside `indent`.
struct BlockLayout {
    std::vector<Fragment> fragments;
    float indent = 0;
    float width = 0;  ///< Of the content. Code and tables may exceed the room, and then scroll sideways.
    float height = 0;
    bool starts_right = false;        ///< Its indent and marker, and a table's first column, are at the right.
    std::vector<float> column_edges;  ///< Of a table, from 0 to `width`.
    std::vector<float> row_edges;     ///< Of a table, from 0 to `height`.

    /// Which of a table's columns is the `nth` from the left, and the other way round.
    [[nodiscard]] std::size_t column_at(std::size_t nth) const {
        return starts_right ? column_edges.size() - 2 - nth : nth;
    }
};

/// `prose` is the size of ordinary text.
[[nodiscard]] BlockLayout lay_out(const Block& block, float width, Scale prose, const Measurer& measurer,
                                  std::span<const InsetSize> insets = {});

/// The room that the first `levels` lists and quotes take. It stops growing before the text is squeezed out.
[[nodiscard]] float indent_of(const Nesting& nesting, int levels, float width);

[[nodiscard]] float gap_between(const Block& above, const Block& below);

/// The gap between characters that is nearest to a point of the content.
[[nodiscard]] std::size_t offset_at(const Block& block, const BlockLayout& layout, float x, float y,
                                    const Measurer& measurer);

/// Those between two heights of the content, and the rest of the lines or rows at either end.
[[nodiscard]] std::span<const Fragment> fragments_between(const Block& block, const BlockLayout& layout, float top,
                                                          float bottom);

/// The fragment that shows `offset`, or else the one before it. The block must have text.
[[nodiscard]] const Fragment& fragment_at(const BlockLayout& layout, std::size_t offset);

/// Where `offset` lies along a fragment's line. Offsets outside the fragment give its ends.
[[nodiscard]] float x_of(const Block& block, const Fragment& fragment, std::size_t offset, const Measurer& measurer);

}  // namespace stemma::markdown
