#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compare/hunk.hpp"
#include "markdown/page_cache.hpp"

namespace stemma {

struct MarkedChange {
    Hunk hunk;      ///< What to keep or undo.
    Hunk wording;   ///< The part of that to tell a person of.
    Passage added;  ///< In the later text. Empty where words only went.
    /// In `Redline::text`. Empty if nothing went, or if it cannot be shown without disturbing the rest.
    Passage removed;
    std::size_t padding = 0;  ///< What was put in after `removed`, to part it from the text that follows.
    /// Neither side shows any text, as with a list's marker. `added` is then the text beside it.
    bool is_markup = false;
};

/// A later text with what it has lost put back in place. Each of its blocks reads as it did, but for those words.
struct Redline {
    std::string text;
    markdown::Insertions insertions;
    std::vector<MarkedChange> changes;  ///< In order.
};

/// It reads both texts and the result through `pages`.
[[nodiscard]] Redline make_redline(std::string_view before, std::string_view after, markdown::PageCache& pages);

/// These two give the redline once one of its changes has been kept or undone, without comparing the texts again.
/// `after` is the later text as it is by then.
[[nodiscard]] Redline with_change_kept(const Redline& redline, std::size_t index, std::string_view after);
[[nodiscard]] Redline with_change_undone(const Redline& redline, std::size_t index, std::string_view after);

}  // namespace stemma
