#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "markdown/source_map.hpp"

namespace stemma::markdown {

/// A block's place in reading order.
struct BlockPlace {
    std::size_t row = 0;
    std::size_t part = 0;  ///< Which of the row's texts.
    std::size_t block = 0;
    auto operator<=>(const BlockPlace&) const = default;
};

/// A gap between characters. It names no pixel, so it outlasts re-wrapping and streaming.
struct Position {
    BlockPlace place;
    std::size_t offset = 0;
    auto operator<=>(const Position&) const = default;
};

enum class Unit { character, word, sentence, line };

struct Span {
    Position from;
    Position to;
    bool operator==(const Span&) const = default;
};

/// What a pointer at `position` selects. In a table a line is a cell.
[[nodiscard]] Span span_at(const Block& block, Position position, Unit unit);

/// The nearest word or sentence after `place`, or before it, in whichever block. One that it cuts counts by its part.
[[nodiscard]] std::optional<ShownRange> unit_beside(std::span<const Block> blocks, ShownPlace place, Unit unit,
                                                    bool forwards);

/// Everything between what was pressed and what the pointer was dragged to, both included.
class Selection {
public:
    void start(Span pressed) { pressed_ = whole_ = pressed; }
    void extend(Span reached);

    [[nodiscard]] const Span& span() const { return whole_; }
    [[nodiscard]] bool empty() const { return whole_.from == whole_.to; }
    /// Whether its start is the end that moves, when it is next extended that way.
    [[nodiscard]] bool runs_backwards(bool forwards) const {
        return whole_ == pressed_ ? !forwards : whole_.from < pressed_.from;
    }
    /// The selected bytes of a block, or nothing when the selection does not reach it.
    [[nodiscard]] std::optional<Range> within(const Block& block, BlockPlace place) const;

private:
    Span pressed_;
    Span whole_;
};

/// As markdown writes it, with the space after it.
[[nodiscard]] std::string marker_text(const Nesting& nesting);

/// Adds part of a block, without its styles, to text for the clipboard. An item that is taken from its start keeps its
/// marker.
void append_copy(std::string& copied, const Block& block, Range range);

}  // namespace stemma::markdown
