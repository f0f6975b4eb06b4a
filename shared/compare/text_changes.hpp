#pragma once

#include <vector>

#include "compare/hunk.hpp"
#include "compare/read_text.hpp"

namespace stemma {

/// One thing to keep or undo. Taken by itself, it splits no pair of markup, no row and no pair of fences.
struct TextChange {
    enum class Scope { words, lines, blocks };

    Hunk whole;   ///< With any rewrapping of the lines beside it.
    Hunk marked;  ///< The part that a reader is shown.
    Scope scope = Scope::words;
    Passage unit;  ///< For words: the text of their block or line, in the later source.
};

/// In order. Together they turn `before` into `after`.
[[nodiscard]] std::vector<TextChange> find_text_changes(const ReadText& before, const ReadText& after);

}  // namespace stemma
