#include "compare/text_changes.hpp"

#include <algorithm>

#include "compare/units.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

class ChangeFinder {
public:
    ChangeFinder(const ReadText& before, const ReadText& after) : before_(before), after_(after) {}

    std::vector<TextChange> run() && {
        const std::vector<TextUnit> old_units = block_units(before_);
        const std::vector<TextUnit> new_units = block_units(after_);
        for (const UnitChange& change : compare_units({before_.source, {0, before_.source.size()}, old_units},
                                                      {after_.source, {0, after_.source.size()}, new_units})) {
            if (change.before == nullptr) {
                changes_.push_back({change.hunk, change.hunk, TextChange::Scope::blocks});
            } else if (change.before->kind == TextUnit::Kind::table || change.before->kind == TextUnit::Kind::code) {
                add_lines(*change.before, *change.after);
            } else {
                add_words(change.hunk);
            }
        }
        return std::move(changes_);
    }

private:
    void add_lines(const TextUnit& was, const TextUnit& is) {
        const std::vector<TextUnit> old_lines = line_units(before_.source, was);
        const std::vector<TextUnit> new_lines = line_units(after_.source, is);
        for (const UnitChange& change :
             compare_units({before_.source, was.place, old_lines}, {after_.source, is.place, new_lines})) {
            if (change.before == nullptr) {
                changes_.push_back({change.hunk, change.hunk, TextChange::Scope::lines});
            } else {
                add_words(change.hunk);
            }
        }
    }

    /// Rewrapping goes with the nearest change of words, if there is one.
    void add_words(const Hunk& unit) {
        const std::size_t first = changes_.size();
        bool has_words = false;
        const auto ranges = after_.map.ranges_of(unit.after);
        const Passage text = ranges.empty() ? unit.after
                                            : after_.map.source_of({ranges.front().block, ranges.front().range.begin},
                                                                   {ranges.back().block, ranges.back().range.end});
        for (const Hunk& hunk : whole_hunks(unit)) {
            const bool is_spacing = is_blank(hunk.before.of(before_.source)) && is_blank(hunk.after.of(after_.source));
            if (changes_.size() == first || (has_words && !is_spacing))
                changes_.push_back({hunk, hunk, TextChange::Scope::words, text});
            changes_.back().whole = changes_.back().whole.up_to(hunk);
            if (!is_spacing) changes_.back().marked = hunk;
            has_words |= !is_spacing;
        }
    }

    /// One that touches markup grows until it holds all of the emphasis, code or link.
    [[nodiscard]] std::vector<Hunk> whole_hunks(const Hunk& unit) const {
        std::vector<Hunk> whole;
        bool is_open = false;
        const std::vector<Hunk> hunks = word_hunks(before_.source, after_.source, unit);
        for (std::size_t index = 0; index < hunks.size(); ++index) {
            Hunk hunk = hunks[index];
            const bool has_markup = is_open || before_.has_markup(hunk.before) || after_.has_markup(hunk.after);
            if (is_open) hunk = take_last(whole).up_to(hunk);
            if (has_markup) {
                grow_backwards(hunk, whole, unit.before.begin);
                const std::size_t limit = index + 1 < hunks.size() ? hunks[index + 1].before.begin : unit.before.end;
                for (; hunk.before.end < limit && !can_cut(hunk.before.end, hunk.after.end); ++hunk.after.end)
                    ++hunk.before.end;
                is_open = !can_cut(hunk.before.end, hunk.after.end) || !is_balanced(hunk);
            }
            whole.push_back(hunk);
        }
        return whole;
    }

    static Hunk take_last(std::vector<Hunk>& hunks) {
        const Hunk last = hunks.back();
        hunks.pop_back();
        return last;
    }

    void grow_backwards(Hunk& hunk, std::vector<Hunk>& earlier, std::size_t limit) const {
        while (!can_cut(hunk.before.begin, hunk.after.begin)) {
            if (!earlier.empty() && earlier.back().before.end == hunk.before.begin) {
                hunk = take_last(earlier).up_to(hunk);
            } else if (hunk.before.begin > limit) {
                --hunk.before.begin;
                --hunk.after.begin;
            } else {
                return;
            }
        }
    }

    [[nodiscard]] bool can_cut(std::size_t old_offset, std::size_t new_offset) const {
        const auto is_outside_markup = [](const ReadText& text, std::size_t offset) {
            return offset == 0 || offset == text.source.size() || text.look_at(offset - 1) == ReadText::Look::plain ||
                   text.look_at(offset) == ReadText::Look::plain;
        };
        return is_outside_markup(before_, old_offset) && is_outside_markup(after_, new_offset);
    }

    /// Whether both sides leave the same brackets open, and the same number of cells.
    [[nodiscard]] bool is_balanced(const Hunk& hunk) const {
        const auto more = [&](char mark) {
            return std::ranges::count(hunk.after.of(after_.source), mark) -
                   std::ranges::count(hunk.before.of(before_.source), mark);
        };
        return more('[') == more(']') && more('(') == more(')') && more('|') == 0;
    }

    const ReadText& before_;
    const ReadText& after_;
    std::vector<TextChange> changes_;
};

}  // namespace

std::vector<TextChange> find_text_changes(const ReadText& before, const ReadText& after) {
    return ChangeFinder(before, after).run();
}

}  // namespace stemma
