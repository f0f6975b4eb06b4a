#include "text/diff.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

#include <dtl/dtl.hpp>

#include "text/sentences.hpp"

namespace stemma {
namespace {

/// The places of one piece in the old and the new text.
using Match = std::pair<std::size_t, std::size_t>;

constexpr std::size_t max_pieces = 400'000;

struct Piece {
    std::uint32_t wording = 0;  ///< The same number for the same text.
    std::uint32_t place = 0;
};

/// dtl has no limit on its work. Once the budget is spent this calls everything equal, which ends the search.
struct BudgetedComparison {
    std::size_t* budget;

    [[nodiscard]] bool impl(Piece a, Piece b) const {
        if (*budget == 0) return true;
        --*budget;
        return a.wording == b.wording;
    }
};

/// The pieces that occur in both texts. No others can match, and leaving them out makes a rewrite cheap.
std::pair<std::vector<Piece>, std::vector<Piece>> shared_pieces(Pieces before, Pieces after) {
    // A hash table of first places. A map would spend most of a long comparison on its nodes.
    constexpr auto none = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> wordings(std::bit_ceil(2 * before.size() + 1), none);
    const auto wording_of = [&](std::string_view piece) -> std::uint32_t& {
        for (std::size_t slot = std::hash<std::string_view>()(piece);; ++slot) {
            std::uint32_t& wording = wordings[slot & (wordings.size() - 1)];
            if (wording == none || before[wording] == piece) return wording;
        }
    };
    std::vector<Piece> old_ones;
    for (std::uint32_t place = 0; place < before.size(); ++place) {
        if (is_gap(before[place])) continue;
        std::uint32_t& wording = wording_of(before[place]);
        wording = std::min(wording, place);
        old_ones.push_back({wording, place});
    }
    std::vector<Piece> new_ones;
    std::vector<bool> kept(before.size());
    for (std::uint32_t place = 0; place < after.size(); ++place) {
        const std::uint32_t wording = is_gap(after[place]) ? none : wording_of(after[place]);
        if (wording == none) continue;
        new_ones.push_back({wording, place});
        kept[wording] = true;
    }
    std::erase_if(old_ones, [&](Piece piece) { return !kept[piece.wording]; });
    return {std::move(old_ones), std::move(new_ones)};
}

std::vector<Match> find_matches(Pieces before, Pieces after, std::size_t& allowance) {
    if (allowance == 0 || before.size() + after.size() > max_pieces) return {};
    const auto [old_ones, new_ones] = shared_pieces(before, after);
    const std::size_t granted = std::min(allowance, max_comparisons);
    std::size_t budget = granted;
    dtl::Diff<Piece, std::vector<Piece>, BudgetedComparison> diff(old_ones, new_ones, BudgetedComparison{&budget});
    diff.compose();
    allowance -= granted - budget;
    if (budget == 0) return {};

    std::vector<Match> matches;
    auto old_one = old_ones.begin();
    auto new_one = new_ones.begin();
    for (const auto& [piece, step] : diff.getSes().getSequence()) {
        if (step.type == dtl::SES_COMMON) matches.emplace_back(old_one->place, new_one->place);
        if (step.type != dtl::SES_ADD) ++old_one;
        if (step.type != dtl::SES_DELETE) ++new_one;
    }
    return matches;
}

std::size_t byte_count(Pieces pieces) {
    if (pieces.empty()) return 0;
    return static_cast<std::size_t>(pieces.back().data() - pieces.front().data()) + pieces.back().size();
}

/// Stretches of the two texts that stand for each other. `offset` is where `before` starts in the old text.
struct Stretch {
    Pieces before;
    Pieces after;
    std::size_t offset = 0;

    /// Takes the first pieces of each side away, as a stretch of their own.
    Stretch take(std::size_t old_count, std::size_t new_count) {
        const Stretch front{before.first(old_count), after.first(new_count), offset};
        *this = {before.subspan(old_count), after.subspan(new_count), offset + byte_count(front.before)};
        return front;
    }

    void drop_common_start() {
        while (!before.empty() && !after.empty() && before.front() == after.front()) take(1, 1);
    }

    void drop_common_end() {
        while (!before.empty() && !after.empty() && before.back() == after.back()) {
            before = before.first(before.size() - 1);
            after = after.first(after.size() - 1);
        }
    }

    [[nodiscard]] Change as_change() const {
        return {offset, offset + byte_count(before), {after.empty() ? "" : after.front().data(), byte_count(after)}};
    }
};

void add_changes(Stretch stretch, std::vector<Change>& changes) {
    // The start goes first, so that on both sides of a merge a gap belongs to the sentence before it.
    stretch.drop_common_start();
    stretch.drop_common_end();
    // Pieces that were reworded one for one are a change each.
    const bool one_for_one =
        stretch.before.size() <= max_pieces && std::ranges::equal(stretch.before, stretch.after, {}, is_gap, is_gap);
    if (!one_for_one) changes.push_back(stretch.as_change());
    while (one_for_one && !stretch.before.empty()) {
        const Stretch pair = stretch.take(1, 1);
        if (pair.before.front() != pair.after.front()) changes.push_back(pair.as_change());
    }
}

}  // namespace

std::string apply_changes(std::string_view before, std::span<const Change> changes) {
    std::string after;
    std::size_t done = 0;
    for (const Change& change : changes) {
        after.append(before.substr(done, change.begin - done)).append(change.text);
        done = change.end;
    }
    after.append(before.substr(done));
    return after;
}

std::vector<Change> diff_pieces(Pieces before, Pieces after, std::size_t& allowance) {
    Stretch rest{before, after};
    rest.drop_common_start();
    Stretch middle = rest;
    middle.drop_common_end();

    std::vector<Change> changes;
    Match done{0, 0};
    for (const auto& [old_place, new_place] : find_matches(middle.before, middle.after, allowance)) {
        add_changes(rest.take(old_place - done.first, new_place - done.second), changes);
        rest.take(1, 1);
        done = {old_place + 1, new_place + 1};
    }
    add_changes(rest, changes);
    return changes;
}

std::vector<Change> diff_sentences(std::string_view before, std::string_view after) {
    std::size_t allowance = max_comparisons;
    return diff_pieces(split_sentences(before), split_sentences(after), allowance);
}

}  // namespace stemma
