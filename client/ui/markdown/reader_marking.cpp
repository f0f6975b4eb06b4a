// The Reader's work on its subject, in terms of the source: it shows marks, and brings a passage into sight.
#include <algorithm>
#include <utility>

#include "compare/anchor.hpp"
#include "text/plain.hpp"
#include "ui/markdown/attention.hpp"
#include "ui/markdown/faces.hpp"
#include "ui/markdown/reader.hpp"
#include "ui/markdown/shown_block.hpp"
#include "ui/slice.hpp"

namespace stemma::markdown {
namespace {

/// What a block shows between two heights of its own. A row of a table may reach beyond them.
std::optional<Range> range_between(const ShownBlock& shown, float top, float bottom) {
    std::optional<Range> range;
    for (const Fragment& fragment : fragments_between(shown.block, shown.layout, top, bottom)) {
        if (fragment.y < top || fragment.y + fragment.inset_top > bottom) continue;
        range = {range ? range->begin : fragment.range.begin, fragment.range.end};
    }
    return range;
}

void note_place(MarkSet& set, std::size_t index, ui::Rect first, ui::Rect last) {
    const auto found = std::ranges::lower_bound(set.placed, index, {}, &PlacedMark::index);
    if (found != set.placed.end() && found->index == index) {
        found->last = last;
    } else {
        set.placed.insert(found, {index, first, last});
    }
}

/// The part of `box` between the sides of `room`, since code and tables scroll sideways.
ui::Rect kept_within(ui::Rect box, ui::Rect room) {
    const float left = std::clamp(box.x, room.x, room.right());
    return {left, box.y, std::clamp(box.right(), room.x, room.right()) - left, box.height};
}

/// What some blocks show, as one text.
class JoinedBlocks {
public:
    explicit JoinedBlocks(std::span<const Block> blocks) {
        for (const Block& block : blocks) {
            starts_.push_back(text.size());
            text.append(block.text).append("\n\n");
        }
    }

    [[nodiscard]] std::size_t offset_of(ShownPlace place) const {
        return place.block < starts_.size() ? std::min(starts_[place.block] + place.offset, text.size()) : text.size();
    }
    [[nodiscard]] ShownPlace place_at(std::size_t offset) const {
        const auto start = std::ranges::upper_bound(starts_, offset) - 1;
        return {static_cast<std::size_t>(start - starts_.begin()), offset - *start};
    }

    std::string text;

private:
    std::vector<std::size_t> starts_;
};

/// Where the words between two places are after a change. Nothing if they have gone.
std::optional<std::pair<ShownPlace, ShownPlace>> carried(const JoinedBlocks& before, const JoinedBlocks& after,
                                                         std::pair<ShownPlace, ShownPlace> ends) {
    const Passage whole{before.offset_of(ends.first), before.offset_of(ends.second)};
    const std::string_view words = trim(whole.of(before.text));
    if (words.empty() || after.text.empty()) return std::nullopt;
    const Carried moved = carry(stemma::Alignment(before.text, after.text), place_of(words, before.text));
    if (moved.is_detached()) return std::nullopt;
    return std::pair(after.place_at(moved.place.begin), after.place_at(moved.place.end));
}

/// The source of what a summary folds.
Passage passage_in_fold(const Text& text, std::size_t summary) {
    const auto& blocks = text.blocks();
    std::size_t end = summary + 1;
    while (end < blocks.size() && blocks[end].nesting.folds > blocks[summary].nesting.folds) ++end;
    return text.source_map().source_of({summary + 1, 0}, {end, 0});
}

}  // namespace

void Reader::set_subject(const Prose& prose, std::size_t first_row, const Insertions* insertions) {
    std::optional<JoinedBlocks> selected_in;
    const std::pair selected{place_of(selection_.span().from), place_of(selection_.span().to)};
    if (const auto before = subject_ ? entries_.find(subject_->key) : entries_.end();
        before != entries_.end() && before->first != prose.key) {
        if (!selection_.empty()) selected_in.emplace(before->second.text.blocks());
        Folds folds = std::move(before->second.folds);
        entries_.erase(before);
        entries_[prose.key] = {.folds = std::move(folds)};
    }
    subject_ = {prose.key, prose.source.text, {first_row, prose.part, 0}, prose.block_count, insertions};
    const Text& text = entry(prose).text;
    if (!selected_in) return;
    // A selection counts blocks, so it would come to lie on other words.
    const auto ends = carried(*selected_in, JoinedBlocks(text.blocks()), selected);
    selection_.start(ends ? Span{position_of(ends->first), position_of(ends->second)} : Span{});
}

bool Reader::read_ahead(ui::Ui& ui, std::string_view source) {
    if (!pages_.has(source) && !ui::may_take_step(ui, source.size())) return false;
    pages_.read(source);
    return true;
}

const Text* Reader::subject_text() const {
    const auto found = subject_ ? entries_.find(subject_->key) : entries_.end();
    return found == entries_.end() ? nullptr : &found->second.text;
}

const SourceMap& Reader::source_map() const {
    static const SourceMap none;
    const Text* text = subject_text();
    return text == nullptr ? none : text->source_map();
}

Passage Reader::as_shown(Passage passage) const {
    return subject_ && subject_->insertions != nullptr ? subject_->insertions->with(passage) : passage;
}

Passage Reader::in_document(Passage passage) const {
    return subject_ && subject_->insertions != nullptr ? subject_->insertions->without(passage) : passage;
}

Position Reader::position_of(ShownPlace place) const {
    if (!subject_) return {};
    return {{subject_->start.row + place.block / subject_->blocks_in_row, subject_->start.part, place.block},
            place.offset};
}

ShownPlace Reader::place_of(Position position) const {
    const Text* text = subject_text();
    if (text == nullptr || position < position_of({})) return {};
    const ShownPlace end{text->blocks().size(), 0};
    return position < position_of(end) ? ShownPlace{position.place.block, position.offset} : end;
}

std::optional<std::size_t> Reader::offset_in_sight() const {
    if (!first_in_sight_) return std::nullopt;
    return in_document(source_map().source_of(first_in_sight_->block)).begin;
}

void Reader::reveal(Passage passage, bool counts_insertions) { wanted_ = {passage.begin, counts_insertions}; }

void Reader::prepare_marks(const ui::ListRows& rows) {
    for (MarkSet* set : mark_sets_) {
        set->pressed.reset();
        set->hovered.reset();
        set->placed.clear();
    }
    const Text* text = subject_text();
    if (const auto wanted = std::exchange(wanted_, std::nullopt); wanted && text != nullptr) {
        const std::size_t offset = wanted->counts_insertions ? wanted->offset : as_shown({wanted->offset, 0}).begin;
        revealed_ = position_of(text->source_map().place_at(offset));
    }
    if (revealed_ && (text == nullptr || revealed_->place.block >= text->blocks().size())) revealed_.reset();
    if (revealed_) uncover(revealed_->place.block);
    if (revealed_ && !shown_rows_.contains(revealed_->place.row))
        list_.go_to(rows.key(revealed_->place.row), box_.height / 4);
}

std::vector<ShownMark> Reader::marks_in(const ShownBlock& shown, std::size_t block) const {
    std::vector<ShownMark> found;
    if (mark_sets_.empty()) return found;
    const ui::Rect near = box_.inset(0, -ui::VirtualList::margin);
    const auto range = range_between(shown, near.y - shown.box.y, near.bottom() - shown.box.y);
    if (!range) return found;

    // A mark on nothing but markup belongs to the text that follows it.
    const SourceMap& map = source_map();
    Passage around = map.source_of({block, range->begin}, {block, range->end});
    if (range->begin == 0) around.begin = block == 0 ? 0 : map.source_of({}, {block, 0}).end;
    const Passage rest = map.source_of({block, range->end}, {std::string::npos, 0});
    if (rest.begin == rest.end) around.end = std::string::npos;
    for (MarkSet* set : mark_sets_) {
        for (const std::size_t index : set->touching(set->counts_insertions ? around : in_document(around))) {
            const Mark& mark = set->marks()[index];
            const Passage passage = set->counts_insertions ? mark.passage : as_shown(mark.passage);
            const ShownPlace start = map.place_at(passage.begin);
            Range part = map.range_in(block, passage);
            if (part.empty() && start.block != block) continue;
            if (part.empty()) part = {start.offset, start.offset};
            found.push_back({set, index, part, mark.look, mark.key == set->active, start.block == block});
        }
    }
    add_folded_marks(shown, block, found);
    return found;
}

// A closed fold's summary stands in for the marks that it hides.
void Reader::add_folded_marks(const ShownBlock& shown, std::size_t block, std::vector<ShownMark>& found) const {
    const Entry& subject = entries_.at(subject_.value_or(Subject{}).key);
    if (!subject.folds.hides(block + 1)) return;
    const Passage folded = passage_in_fold(subject.text, block);
    for (MarkSet* set : mark_sets_) {
        for (const std::size_t index : set->touching(set->counts_insertions ? folded : in_document(folded))) {
            const Mark& mark = set->marks()[index];
            const auto is_same = [&](const ShownMark& each) { return each.set == set && each.index == index; };
            if (!calls_for_attention(mark.look) || std::ranges::any_of(found, is_same)) continue;
            const MarkLook look{.tone = mark.look.tone, .tinted = true};
            found.push_back({set, index, {0, shown.block.text.size()}, look, mark.key == set->active, true});
        }
    }
}

void Reader::place_marks(ui::Ui& ui, const ShownBlock& shown, ui::Point origin) {
    const ui::Rect near = box_.inset(0, -ui::VirtualList::margin);
    const ui::Pointer& pointer = ui.input().pointer;
    for (const ShownMark& each : shown.marks) {
        const Mark& mark = each.set->marks()[each.index];
        std::vector<ui::Rect> lines =
            shown.shows_picture() ? std::vector{shown.box} : line_boxes(ui, shown, origin, each.range, near);
        if (lines.empty()) continue;
        for (ui::Rect& line : lines) line = kept_within(line, shown.box);
        note_place(*each.set, each.index, lines.front(), lines.back());
        const bool is_pointed_at =
            std::ranges::any_of(lines, [&](ui::Rect at) { return at.contains(pointer.position); });
        if (is_pointed_at && pointer.hovers && ui.hovered(node_)) each.set->hovered = mark.key;
        if (mark.name.empty() || !ui.mirrors()) continue;

        // Every line of it can be clicked, but it is one stop for the keyboard.
        bool is_first = each.starts_here;
        for (const ui::Rect line : lines) {
            const ui::NodeId id = ui.node("mark " + mark.key, {.role = "button",
                                                               .name = mark.name,
                                                               .box = line,
                                                               .tooltip = mark.tooltip,
                                                               .decorative = !std::exchange(is_first, false)});
            const bool ends_drag = is_pointed_at && !selection_.empty() && selected_by_ == Press::mouse;
            if (!ui.clicked(id) || ends_drag) continue;
            each.set->pressed = mark.key;
            if (shown.block.purpose == Purpose::summary || shown.block.purpose == Purpose::open_summary)
                reveal(mark.passage, each.set->counts_insertions);
        }
    }
}

}  // namespace stemma::markdown
