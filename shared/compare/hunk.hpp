#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/diff.hpp"

namespace stemma {

/// A passage of one text, and what stands in its place in a later one.
struct Hunk {
    Passage before;
    Passage after;

    [[nodiscard]] Hunk up_to(const Hunk& last) const {
        return {{before.begin, last.before.end}, {after.begin, last.after.end}};
    }
    bool operator==(const Hunk&) const = default;
};

/// Where `diff_words` finds that the two sides of `within` differ.
[[nodiscard]] std::vector<Hunk> word_hunks(std::string_view before, std::string_view after, const Hunk& within);
/// The same for two whole texts. The lines that they share at either end cost next to nothing.
[[nodiscard]] std::vector<Hunk> word_hunks(std::string_view before, std::string_view after);

/// `before` with that one change made.
[[nodiscard]] std::string keep_hunk(std::string_view before, std::string_view after, const Hunk& hunk);
/// `after` with that one change taken back.
[[nodiscard]] std::string undo_hunk(std::string_view before, std::string_view after, const Hunk& hunk);

}  // namespace stemma
