#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "compare/hunk.hpp"
#include "compare/read_text.hpp"

// Which block of one document is which of another, and within tables and code, which line.
namespace stemma {

/// Whole lines of a source, without the white space around them.
struct TextUnit {
    enum class Kind {
        prose,
        table,
        code,
        diagram,
        unshown,  ///< A rule, a definition or a comment.
        line,
        opening_line,  ///< A table's header, or a fence.
    };
    Passage place;
    Kind kind = Kind::prose;
    std::size_t frame = 0;  ///< A table's columns, or the length of code's fence. Only like frames are compared.
};

[[nodiscard]] std::vector<TextUnit> block_units(const ReadText& text);
[[nodiscard]] std::vector<TextUnit> line_units(std::string_view source, const TextUnit& block);

struct UnitChange {
    Hunk hunk;
    /// Both are set if one unit was reworded into the other. If not, whole units and gaps came or went.
    const TextUnit* before = nullptr;
    const TextUnit* after = nullptr;
};

struct UnitText {
    std::string_view source;
    Passage place;
    std::span<const TextUnit> units;  ///< Only white space of `place` lies outside them.
};

/// In order.
[[nodiscard]] std::vector<UnitChange> compare_units(const UnitText& before, const UnitText& after);

}  // namespace stemma
