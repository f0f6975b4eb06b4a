#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "search/normalizer.hpp"
#include "ui/markdown/selection.hpp"

namespace stemma::markdown {

/// The matches of one text in all of a Reader's rows, in sight or not, and which of them is the current one.
/// It counts a slice at a time, outwards from the current match.
class Finder {
public:
    using Blocks = std::map<BlockPlace, const Block*>;
    struct Rows {
        std::size_t count = 0;
        std::function<std::string(std::size_t)> key;
        const std::set<std::size_t>& in_sight;  ///< These may have changed, and so may all from `changed_from` on.
        std::size_t changed_from = 0;
        std::function<Blocks(std::size_t)> read;
    };
    struct Match {
        BlockPlace place;
        std::size_t index = 0;  ///< Among those of its block.
    };

    /// The first match at or after `from` becomes the current one, or else the last.
    void look_for(std::string_view text, const Normalizer& normalizer, BlockPlace from);
    /// Reads each row once, and again when it may have changed. Returns whether it has taken a `step`.
    bool update(const Rows& rows);
    /// In an `update`, as soon as the rows on the way have been read. Goes round at either end.
    void step(bool forwards) { owed_steps_ += forwards ? 1 : -1; }

    [[nodiscard]] bool is_active() const { return !wanted_.empty(); }
    /// Whether it needs more updates. Until then `count` and `number` are of the matches so far.
    [[nodiscard]] bool is_counting() const { return is_counting_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::optional<Match> current() const { return has_current_ ? std::optional(current_) : std::nullopt; }
    /// Of the current match, from 1.
    [[nodiscard]] std::size_t number() const;
    /// In the block at `place`, which shows `text`. It is searched only if the last `update` has not done so.
    [[nodiscard]] std::vector<Range> matches_in(BlockPlace place, std::string_view text) const;

private:
    struct Passage {
        BlockPlace place;
        std::string text;
        std::vector<Range> matches;
    };
    struct Row {
        std::optional<std::string> key;
        std::vector<Passage> passages;
        bool is_read = false;
        bool is_counted = false;  ///< For the text that is wanted now.
    };
    struct Found {
        BlockPlace place;
        std::size_t matches = 0;
        std::size_t before = 0;
    };

    void bring_up_to_date(std::size_t index, const Rows& rows);
    /// Whether the rows from `begin` up to `end` are.
    [[nodiscard]] bool are_up_to_date(std::size_t begin, std::size_t end) const;
    void list_matches();
    void settle_current();
    bool take_step();

    const Normalizer* normalizer_ = nullptr;
    std::string wanted_;
    std::vector<Row> rows_;
    std::vector<Found> found_;
    std::size_t count_ = 0;
    Match current_;
    bool has_current_ = false;  ///< If not, `current_` is where to look for it from.
    int owed_steps_ = 0;
    bool is_listed_ = false;
    bool is_counting_ = false;
};

}  // namespace stemma::markdown
