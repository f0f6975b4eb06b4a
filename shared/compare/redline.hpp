#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compare/hunk.hpp"
#include "markdown/source_map.hpp"

namespace stemma {

struct MarkedChange {
    Hunk hunk;      ///< What to keep or undo.
    Hunk wording;   ///< The part of that to tell a person of.
    Passage added;  ///< In the later text. Empty where words only went.
    /// In `Redline::text`. Empty if nothing went, or if it cannot be shown without disturbing the rest.
    Passage removed;
    /// Neither side shows any text, as with a list's marker. `added` is then the text beside it.
    bool is_markup = false;
};

/// A later text with what it has lost put back in place. Each of its blocks reads as it did, but for those words.
struct Redline {
    std::string text;
    markdown::Insertions insertions;
    std::vector<MarkedChange> changes;  ///< In order.
};

[[nodiscard]] Redline make_redline(std::string_view before, std::string_view after);

}  // namespace stemma
