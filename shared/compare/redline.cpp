// Markdown has too many rules to foresee what an insertion will do. So the parser reads the result, and an insertion
// that has disturbed a block is left out.
#include "compare/redline.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "compare/text_changes.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

constexpr int most_readings = 4;

struct PutBack {
    std::size_t change = 0;
    std::size_t at = 0;  ///< In the later text.
    std::string text;
    std::string padding;  ///< Parts it from what follows.
    std::string reads;    ///< What words must be shown as. Empty for whole lines.
    Passage place;        ///< In the redline, with the padding.
    bool disturbs = false;
};

/// As entities, its marks start no markup, and its ends join none.
std::string as_inert(std::string_view text) {
    std::string inert;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        const bool is_inner = index > 0 && index + 1 < text.size();
        if (byte >= 0x80 || (is_inner && (is_ascii_alnum(text[index]) || byte == ' '))) {
            inert += text[index];
        } else {
            fmt::format_to(std::back_inserter(inert), "&#{};", static_cast<unsigned>(byte < ' ' ? ' ' : byte));
        }
    }
    return inert;
}

bool is_in_code(const ReadText& text, std::size_t offset) {
    const auto ranges = text.map.ranges_of({offset, offset + 1});
    if (ranges.empty()) return false;
    const markdown::Block& block = text.blocks[ranges.front().block];
    const auto run = std::ranges::upper_bound(block.runs, ranges.front().range.begin, {},
                                              [](const markdown::Run& each) { return each.range.end; });
    return block.kind == markdown::BlockKind::code || block.is_as_typed || (run != block.runs.end() && run->marks.code);
}

PutBack words_put_back(const ReadText& after, const TextChange& change, const std::string& lost) {
    const std::string_view source = after.source;
    PutBack put{.at = std::clamp(change.marked.after.begin, change.unit.begin, change.unit.end), .reads = lost};
    const bool follows_code = put.at > change.unit.begin && is_in_code(after, put.at - 1);
    put.text = is_in_code(after, put.at) || follows_code ? lost : as_inert(lost);
    const bool would_join = put.at < change.unit.end && is_ascii_alnum(lost.back()) && is_ascii_alnum(source[put.at]);
    if (would_join) put.padding = " ";
    return put;
}

PutBack lines_put_back(std::string_view source, const TextChange& change, std::string_view lost) {
    PutBack put{.at = change.marked.after.begin, .text = std::string(lost)};
    const std::string_view rest = source.substr(put.at);
    if (change.marked.after.begin == change.marked.after.end || rest.starts_with("\n\n")) return put;
    const auto breaks = std::ranges::count(lost.substr(lost.find_last_not_of(" \t\n") + 1), '\n');
    const std::ptrdiff_t missing =
        (change.scope == TextChange::Scope::lines ? 1 : 2) - breaks - (rest.starts_with('\n') ? 1 : 0);
    if (missing <= 0) return put;
    const std::string_view indent = source.substr(0, put.at).substr(source.substr(0, put.at).rfind('\n') + 1);
    put.padding = std::string(static_cast<std::size_t>(missing), '\n').append(is_blank(indent) ? indent : "");
    return put;
}

/// Each character that is shown in `range`, with its style. Footnotes' numbers and spacing may differ.
void describe_range(const markdown::Block& block, markdown::Range range, std::string& description) {
    auto run =
        std::ranges::upper_bound(block.runs, range.begin, {}, [](const markdown::Run& each) { return each.range.end; });
    for (std::size_t at = range.begin; at < range.end; ++at) {
        while (run != block.runs.end() && run->range.end <= at) ++run;
        const markdown::Marks marks = run == block.runs.end() ? markdown::Marks{} : run->marks;
        if (is_gap(std::string_view(block.text).substr(at)) || marks.raised) continue;
        description += block.text[at];
        for (const bool style : {marks.bold, marks.italic, marks.struck, marks.code}) description += style ? '1' : '0';
        if (run != block.runs.end() && run->link != markdown::no_link)
            description += std::to_string(block.links[run->link].address.size());
    }
}

bool has_same_frame(const markdown::Block& one, const markdown::Block& other) {
    return one.kind == other.kind && one.level == other.level && one.nesting.depth == other.nesting.depth &&
           one.nesting.marker == other.nesting.marker && one.nesting.folds == other.nesting.folds &&
           one.columns == other.columns && one.language == other.language;
}

class RedlineMaker {
public:
    RedlineMaker(std::string_view before, std::string_view after, markdown::PageCache& pages)
        : pages_(pages), before_(before, pages), after_(after, pages) {}

    Redline run() && {
        for (const TextChange& change : find_text_changes(before_, after_)) add(change);
        assemble();
        for (int reading = 1; !put_back_.empty() && find_disturbance(); ++reading) {
            std::erase_if(put_back_, [&](const PutBack& put) { return put.disturbs || reading == most_readings; });
            assemble();
        }
        for (const PutBack& put : put_back_) {
            redline_.changes[put.change].removed = {put.place.begin, put.place.begin + put.text.size()};
            redline_.changes[put.change].padding = put.padding.size();
        }
        return std::move(redline_);
    }

private:
    void add(const TextChange& change) {
        const std::string lost = before_.shown(change.marked.before);
        MarkedChange marked{.hunk = change.whole, .wording = change.marked, .added = change.marked.after};
        marked.is_markup = is_blank(lost) && is_blank(after_.shown(change.marked.after));
        const bool is_of_words = change.scope == TextChange::Scope::words;
        if (marked.is_markup && is_of_words) marked.added = change.unit;
        if (!is_blank(lost)) {
            PutBack put = is_of_words ? words_put_back(after_, change, lost)
                                      : lines_put_back(after_.source, change, change.marked.before.of(before_.source));
            put.change = redline_.changes.size();
            if (put_back_.empty() || put_back_.back().at <= put.at) put_back_.push_back(std::move(put));
        }
        redline_.changes.push_back(marked);
    }

    void assemble() {
        std::string& text = redline_.text = {};
        std::vector<Passage> places;
        std::size_t done = 0;
        for (PutBack& put : put_back_) {
            text += Passage{std::exchange(done, put.at), put.at}.of(after_.source);
            put.place = {text.size(), text.size() + put.text.size() + put.padding.size()};
            text.append(put.text).append(put.padding);
            places.push_back(put.place);
        }
        text += after_.source.substr(done);
        redline_.insertions = markdown::Insertions(std::move(places));
    }

    bool find_disturbance() {
        const ReadText shown(redline_.text, pages_);
        for (PutBack& put : put_back_) {
            const std::string text = shown.shown(put.place);
            put.disturbs = put.reads.empty() ? text.empty() : one_line(text) != one_line(put.reads);
        }
        for (std::size_t index = 0; index < after_.blocks.size(); ++index) {
            const Passage source = after_.map.source_of(index);
            if (source.begin == source.end || reads_the_same(shown, index, source)) continue;
            // Those in the block or, without any, the nearest before it.
            auto first = std::ranges::lower_bound(put_back_, source.begin, {}, &PutBack::at);
            auto end = std::ranges::upper_bound(put_back_, source.end, {}, &PutBack::at);
            if (first == end && first == put_back_.begin()) ++end;
            if (first == end) --first;
            for (; first != end; ++first) first->disturbs = true;
        }
        return std::ranges::any_of(put_back_, &PutBack::disturbs);
    }

    [[nodiscard]] bool reads_the_same(const ReadText& shown, std::size_t index, Passage source) const {
        const auto ranges = shown.map.ranges_of(redline_.insertions.with(source));
        if (ranges.size() != 1) return false;
        const markdown::Block& was = after_.blocks[index];
        const markdown::Block& is = shown.blocks[ranges.front().block];
        if (was == is) return true;
        std::string expected;
        std::string found;
        describe_range(was, {0, was.text.size()}, expected);
        const Passage around = shown.map.source_of(ranges.front().block);
        std::size_t done = 0;
        for (auto put = std::ranges::upper_bound(put_back_, around.begin, {},
                                                 [](const PutBack& each) { return each.place.end; });
             put != put_back_.end() && put->place.begin < around.end; ++put) {
            const markdown::Range lost = shown.map.range_in(ranges.front().block, put->place);
            if (!lost.empty()) describe_range(is, {std::exchange(done, lost.end), lost.begin}, found);
        }
        describe_range(is, {done, is.text.size()}, found);
        return has_same_frame(was, is) && found == expected;
    }

    markdown::PageCache& pages_;
    ReadText before_;
    ReadText after_;
    Redline redline_;
    std::vector<PutBack> put_back_;  ///< In order.
};

/// A passage of one of the two texts, and the length of what takes its place.
struct Resizing {
    Passage place;
    std::size_t length = 0;

    /// `follows` says on which side of an empty `place` the offset belongs.
    [[nodiscard]] std::size_t moved(std::size_t offset, bool follows) const {
        const bool is_after = offset >= place.end && (follows || offset > place.begin);
        return is_after ? offset - place.end + place.begin + length : std::min(offset, place.begin);
    }
    void move(Passage& passage, bool follows) const {
        passage = {moved(passage.begin, follows), moved(passage.end, follows)};
    }
};

Redline without_change(const Redline& old, std::size_t settled, Resizing earlier, Resizing later,
                       std::string_view after) {
    Redline redline;
    std::vector<Passage> places;
    std::size_t done = 0;      // Of `after`.
    std::size_t inserted = 0;  // Into the old redline, so far.
    for (std::size_t index = 0; index < old.changes.size(); ++index) {
        MarkedChange change = old.changes[index];
        const std::string_view lost = Passage{change.removed.begin, change.removed.end + change.padding}.of(old.text);
        const std::size_t inserted_before = std::exchange(inserted, inserted + lost.size());
        if (index == settled) continue;
        const bool follows = index > settled;
        for (Passage* passage : {&change.hunk.before, &change.wording.before}) earlier.move(*passage, follows);
        for (Passage* passage : {&change.hunk.after, &change.wording.after, &change.added})
            later.move(*passage, follows);
        if (!lost.empty()) {
            const std::size_t at = std::max(done, later.moved(change.removed.begin - inserted_before, follows));
            redline.text += Passage{std::exchange(done, at), at}.of(after);
            places.push_back({redline.text.size(), redline.text.size() + lost.size()});
            change.removed = {places.back().begin, places.back().end - change.padding};
            redline.text += lost;
        }
        redline.changes.push_back(change);
    }
    redline.text += after.substr(done);
    redline.insertions = markdown::Insertions(std::move(places));
    return redline;
}

}  // namespace

Redline with_change_kept(const Redline& redline, std::size_t index, std::string_view after) {
    const Hunk& hunk = redline.changes[index].hunk;
    return without_change(redline, index, {hunk.before, hunk.after.end - hunk.after.begin}, {}, after);
}

Redline with_change_undone(const Redline& redline, std::size_t index, std::string_view after) {
    const Hunk& hunk = redline.changes[index].hunk;
    return without_change(redline, index, {}, {hunk.after, hunk.before.end - hunk.before.begin}, after);
}

Redline make_redline(std::string_view before, std::string_view after, markdown::PageCache& pages) {
    return before == after ? Redline{.text = std::string(after)} : RedlineMaker(before, after, pages).run();
}

}  // namespace stemma
