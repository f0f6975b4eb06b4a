#include "compare/units.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>

#include "compare/word_diff.hpp"
#include "markdown/characters.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

using UnitKind = TextUnit::Kind;
constexpr std::string_view unit_spaces = " \t\r\n";
/// The share of their words that two units must have in common to be one that was reworded.
constexpr double least_likeness = 0.35;
constexpr std::size_t most_units_skipped = 32;

Passage without_spaces(std::string_view source, Passage place) {
    while (place.begin < place.end && unit_spaces.contains(source[place.begin])) ++place.begin;
    while (place.begin < place.end && unit_spaces.contains(source[place.end - 1])) --place.end;
    return place;
}

Passage whole_lines(std::string_view source, Passage place) {
    return {source.substr(0, place.begin).rfind('\n') + 1, std::min(source.find('\n', place.end - 1), source.size())};
}

void add_line_units(std::string_view source, Passage place, UnitKind kind, std::vector<TextUnit>& units) {
    for (const std::string_view line : split_lines(place.of(source))) {
        const Passage text = without_spaces(source, place_of(line, source));
        if (text.begin < text.end) units.push_back({text, kind});
    }
}

/// From its first mark on, which may follow those of a list or a quote. Empty if the line is none.
std::string_view fence_in(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t>-*+.)0123456789"), line.size()));
    return is_fence(line) ? line : std::string_view();
}

/// Takes in the fences around code, if they lie after `from`.
void add_fences(std::string_view source, std::size_t from, TextUnit& code) {
    constexpr std::string_view blank = " \t\r\n>";
    const std::size_t above = source.substr(0, code.place.begin).find_last_not_of(blank);
    if (above == source.npos || above < from) return;
    const Passage opening = whole_lines(source, {above, above + 1});
    const std::string_view fence = fence_in(opening.of(source));
    if (fence.empty()) return;
    code.place.begin = opening.begin;
    // Odd for tildes, so that the two kinds of fence never match.
    code.frame = 2 * markdown::end_of_run(fence, 0) + (fence.starts_with('~') ? 1 : 0);
    const std::size_t below = source.find_first_not_of(blank, code.place.end);
    if (below == source.npos) return;
    const Passage closing = whole_lines(source, {below, below + 1});
    if (!fence_in(closing.of(source)).empty()) code.place.end = closing.end;
}

TextUnit unit_of(const ReadText& text, const markdown::Block& block, Passage shown, std::size_t from) {
    TextUnit unit{whole_lines(text.source, shown)};
    if (block.kind == markdown::BlockKind::table) unit = {unit.place, UnitKind::table, block.columns.size()};
    if (block.kind == markdown::BlockKind::code) {
        unit.kind = block.is_diagram() ? UnitKind::diagram : UnitKind::code;
        add_fences(text.source, from, unit);
    }
    unit.place = without_spaces(text.source, unit.place);
    return unit;
}

/// The units and the gaps between them.
std::vector<std::string_view> unit_pieces(const UnitText& text) {
    std::vector<std::string_view> pieces;
    std::size_t done = text.place.begin;
    const auto add_to = [&](std::size_t end) {
        if (end > done) pieces.push_back(Passage{std::exchange(done, end), end}.of(text.source));
    };
    for (const TextUnit& unit : text.units) {
        add_to(unit.place.begin);
        add_to(unit.place.end);
    }
    add_to(text.place.end);
    return pieces;
}

std::span<const TextUnit> units_in(const UnitText& text, Passage place) {
    const auto start = [](const TextUnit& unit) { return unit.place.begin; };
    return {std::ranges::lower_bound(text.units, place.begin, {}, start),
            std::ranges::lower_bound(text.units, place.end, {}, start)};
}

/// A unit with its words, sorted.
struct WordBag {
    const TextUnit* unit = nullptr;
    std::vector<std::size_t> words;
};

std::vector<WordBag> bags_of(std::string_view source, std::span<const TextUnit> units) {
    std::vector<WordBag> bags;
    for (const TextUnit& unit : units) {
        WordBag& bag = bags.emplace_back(&unit);
        for (const std::string_view word : split_words(unit.place.of(source))) {
            if (!is_gap(word) && (word.size() > 1 || is_ascii_alnum(word.front())))
                bag.words.push_back(std::hash<std::string_view>()(word));
        }
        std::ranges::sort(bag.words);
    }
    return bags;
}

bool are_comparable(const TextUnit& one, const TextUnit& other) {
    return one.kind == other.kind && one.frame == other.frame && one.kind != UnitKind::diagram;
}

double likeness(const WordBag& one, const WordBag& other) {
    if (!are_comparable(*one.unit, *other.unit)) return 0;
    if (one.unit->kind == UnitKind::opening_line) return 1;
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(one.words, other.words, std::back_inserter(shared));
    return static_cast<double>(2 * shared.size()) / static_cast<double>(one.words.size() + other.words.size() + 1);
}

/// The one of the first `others` that is most like `bag`, if any is like it.
std::optional<std::size_t> most_like(const WordBag& bag, std::span<const WordBag> others) {
    std::optional<std::size_t> found;
    double best = least_likeness;
    for (std::size_t index = 0; index < std::min(others.size(), most_units_skipped); ++index) {
        const double score = likeness(bag, others[index]);
        if (score <= best) continue;
        best = score;
        found = index;
    }
    return found;
}

class UnitComparison {
public:
    UnitComparison(const UnitText& before, const UnitText& after) : before_(before), after_(after) {}

    std::vector<UnitChange> run() && {
        for (const Hunk& region : regions()) pair_up(region);
        return std::move(changes_);
    }

private:
    /// What lies between the units that have stayed as they were.
    [[nodiscard]] std::vector<Hunk> regions() const {
        std::vector<Hunk> found;
        std::size_t allowance = max_comparisons;
        Hunk done{{0, before_.place.begin}, {0, after_.place.begin}};
        for (const Change& change : diff_pieces(unit_pieces(before_), unit_pieces(after_), allowance)) {
            const Passage between{done.before.end, before_.place.begin + change.begin};
            const std::size_t begin = done.after.end + between.end - between.begin;
            done = {{between.end, before_.place.begin + change.end}, {begin, begin + change.text.size()}};
            if (found.empty() || !units_in(before_, between).empty()) found.push_back(done);
            found.back() = found.back().up_to(done);
        }
        return found;
    }

    void pair_up(Hunk rest) {
        const auto old_units = units_in(before_, rest.before);
        const auto new_units = units_in(after_, rest.after);
        if (old_units.empty() || new_units.empty()) return add_stretch(rest);
        // One for one needs no likeness, which is dear for a long table.
        if (rest == Hunk{old_units.front().place, new_units.front().place}) return add_stretch(rest);
        const std::vector<WordBag> old_bags = bags_of(before_.source, old_units);
        const std::vector<WordBag> new_bags = bags_of(after_.source, new_units);
        std::span<const WordBag> candidates = new_bags;
        for (std::span<const WordBag> left = old_bags; !left.empty(); left = left.subspan(1)) {
            const auto match = most_like(left.front(), candidates);
            if (!match || most_like(candidates[*match], left) != 0) continue;
            const TextUnit& was = *left.front().unit;
            const TextUnit& is = *candidates[*match].unit;
            add_stretch({{rest.before.begin, was.place.begin}, {rest.after.begin, is.place.begin}});
            add_pair(was, is);
            rest = {{was.place.end, rest.before.end}, {is.place.end, rest.after.end}};
            candidates = candidates.subspan(*match + 1);
        }
        add_stretch(rest);
    }

    void add_pair(const TextUnit& was, const TextUnit& is) {
        if (was.place.of(before_.source) != is.place.of(after_.source))
            changes_.push_back({{was.place, is.place}, &was, &is});
    }

    /// Leaves out a gap that both sides have at either end.
    void add_stretch(Hunk hunk) {
        const auto gap_at = [](std::string_view text, bool at_start) {
            return at_start ? text.substr(0, text.find_first_not_of(unit_spaces))
                            : text.substr(text.find_last_not_of(unit_spaces) + 1);
        };
        for (const bool at_start : {true, false}) {
            const std::string_view gap = gap_at(hunk.before.of(before_.source), at_start);
            if (gap != gap_at(hunk.after.of(after_.source), at_start)) continue;
            for (Passage* side : {&hunk.before, &hunk.after})
                at_start ? side->begin += gap.size() : side->end -= gap.size();
        }
        const auto old_units = units_in(before_, hunk.before);
        const auto new_units = units_in(after_, hunk.after);
        const bool is_one_for_one = old_units.size() == 1 && new_units.size() == 1 &&
                                    hunk == Hunk{old_units.front().place, new_units.front().place};
        if (is_one_for_one && are_comparable(old_units.front(), new_units.front()))
            return add_pair(old_units.front(), new_units.front());
        if (hunk.before.of(before_.source) != hunk.after.of(after_.source)) changes_.push_back({hunk});
    }

    const UnitText& before_;
    const UnitText& after_;
    std::vector<UnitChange> changes_;
};

}  // namespace

std::vector<TextUnit> block_units(const ReadText& text) {
    std::vector<TextUnit> units;
    std::size_t done = 0;
    for (std::size_t index = 0; index < text.blocks.size(); ++index) {
        const Passage shown = text.map.source_of(index);
        if (shown.begin == shown.end) continue;
        const TextUnit unit = unit_of(text, text.blocks[index], shown, done);
        if (unit.place.end <= done || unit.place.begin == unit.place.end) continue;
        if (unit.place.begin < done) {
            units.back().place.end = unit.place.end;  // The two share a line.
        } else {
            add_line_units(text.source, {done, unit.place.begin}, UnitKind::unshown, units);
            units.push_back(unit);
        }
        done = unit.place.end;
    }
    add_line_units(text.source, {done, text.source.size()}, UnitKind::unshown, units);
    return units;
}

std::vector<TextUnit> line_units(std::string_view source, const TextUnit& block) {
    std::vector<TextUnit> units;
    add_line_units(source, block.place, UnitKind::line, units);
    if (block.frame > 0 && !units.empty()) units.front().kind = UnitKind::opening_line;
    return units;
}

std::vector<UnitChange> compare_units(const UnitText& before, const UnitText& after) {
    return UnitComparison(before, after).run();
}

}  // namespace stemma
