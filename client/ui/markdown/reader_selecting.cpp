// The Reader's part in selecting: it follows the mouse or a finger, and copies.
#include <algorithm>

#include "ui/markdown/faces.hpp"
#include "ui/markdown/reader.hpp"
#include "ui/markdown/shown_block.hpp"
#include "ui/markdown/to_markdown.hpp"
#include "ui/markdown/words.hpp"

namespace stemma::markdown {
namespace {

constexpr std::string_view select_all_key = "Mod+a";

Span all_of(const ui::ListRows& rows) { return {.to = {.place = {.row = rows.count}}}; }

/// With `ends`, beside the character before `offset`; otherwise beside the one after it.
std::optional<ui::Rect> caret_at(ui::Ui& ui, const ShownBlock& shown, ui::Point origin, std::size_t offset, bool ends) {
    if (shown.layout.fragments.empty() || shown.shows_picture()) return std::nullopt;
    const Fragment& fragment = fragment_at(shown.layout, ends && offset > 0 ? offset - 1 : offset);
    const float x = x_of(shown.block, fragment, offset, FontMeasurer(ui.fonts()));
    return ui::Rect{origin.x + x, origin.y + fragment.y, 0, style_of(fragment.face).line_height};
}

}  // namespace

void Reader::prepare_selecting(ui::Ui& ui, ui::Node& list) {
    list.keys.emplace_back(select_all_key);
    list.keys.emplace_back(ui::gesture::long_press);
    offer_keys(ui, list);
    hit_.reset();
    selection_box_.reset();
    handles_.carets = {};
    const bool is_on_handles = handles_.covers(ui.input().pointer.position);
    const int presses = is_on_handles ? 0 : ui.events().presses;
    press_ = ui.key_pressed(node_, ui::gesture::long_press) ? Press::finger : presses > 0 ? Press::mouse : Press::none;
    if (press_ == Press::none) return;
    unit_ = press_ == Press::finger || presses == 2 ? Unit::word : presses == 1 ? Unit::character : Unit::line;
    handle_offset_ = {};
}

void Reader::hit_test_block(ui::Ui& ui, const ShownBlock& shown, BlockPlace place, ui::Point origin) {
    if (shown.selected && subject_) {
        for (const ui::Rect line : line_boxes(ui, shown, origin, *shown.selected, box_))
            selection_box_ = selection_box_.value_or(line).joined(line);
    }
    if (!selection_.empty()) {
        const auto& [from, to] = selection_.span();
        if (place == from.place) handles_.carets[0] = caret_at(ui, shown, origin, from.offset, false);
        if (place == to.place) handles_.carets[1] = caret_at(ui, shown, origin, to.offset, true);
    }
    if (!is_dragging_ && press_ == Press::none) return;

    const ui::Point pointer{ui.input().pointer.position.x + handle_offset_.x,
                            ui.input().pointer.position.y + handle_offset_.y};
    const float distance = std::max({shown.box.y - pointer.y, pointer.y - shown.box.bottom(), 0.F});
    if (hit_ && hit_->distance <= distance) return;
    if (shown.shows_picture()) {
        const Position side{place, pointer.y < shown.box.center().y ? 0 : shown.block.text.size()};
        hit_ = Hit{{side, side}, distance, false};
        return;
    }
    // A press on a block's copy button is not the start of a selection.
    ui::Rect selectable = shown.box.inset(-ui::space::xxl, -ui::space::sm);
    selectable.width = std::min(selectable.width, text_box_.right() - selectable.x);
    if (shown.block.kind == BlockKind::code) selectable.cut_top(ui::space::sm + code_header_height);

    const std::size_t offset =
        offset_at(shown.block, shown.layout, pointer.x - origin.x, pointer.y - origin.y, FontMeasurer(ui.fonts()));
    hit_ = Hit{span_at(shown.block, {place, offset}, unit_), distance, selectable.contains(pointer)};
}

void Reader::update_selection(ui::Ui& ui, const ui::ListRows& rows) {
    const Span before = selection_.span();
    follow_pointer(ui);
    follow_keys(ui);
    const SelectionHandles::Result result = show_handles(ui);
    if (result.grabbed) grab_handle(ui, *result.grabbed);
    if (result.select_all || ui.key_pressed(node_, select_all_key)) selection_.start(all_of(rows));
    if ((result.copy || ui.events().copy) && !selection_.empty()) copy_selection(ui, rows);
    if (result.copy) {
        ui.announce(std::string(ui::words<ReaderWords>().copied));
        selection_.start({});
    }
    if (selection_.span() != before) ui.request_frame();
}

SelectionHandles::Result Reader::show_handles(ui::Ui& ui) {
    handles_.hide();
    if (selection_.empty() || ui.covered()) return {};
    const auto selected = selection();
    const SelectionHandles::Result result =
        handles_.show(ui, {.box = box_,
                           .is_by_touch = selected_by_ == Press::finger,
                           .is_dragging = is_dragging_,
                           .takes_focus = ui.key_pressed(node_, "Enter"),
                           .actions = selected ? std::span(actions_) : std::span<SelectionAction>{}});
    if (result.is_left || result.action) ui.focus(node_);
    if (result.action && selected) {
        selection_.start({});
        actions_[*result.action].run(selected->passage);
    }
    return result;
}

std::optional<SourceSelection> Reader::selection() const {
    if (selection_.empty()) return std::nullopt;
    const SourceMap& map = source_map();
    const Passage shown = map.source_of(place_of(selection_.span().from), place_of(selection_.span().to));
    const Passage passage = in_document(map.with_paired_markup(shown));
    if (shown.begin == shown.end || passage.begin == passage.end) return std::nullopt;
    return SourceSelection{passage, selection_box_, is_dragging_};
}

void Reader::select(Passage passage) {
    const std::vector<ShownRange> ranges = source_map().ranges_of(as_shown(passage));
    selection_.start(ranges.empty() ? Span{}
                                    : Span{position_of({ranges.front().block, ranges.front().range.begin}),
                                           position_of({ranges.back().block, ranges.back().range.end})});
}

void Reader::follow_pointer(ui::Ui& ui) {
    const ui::Pointer& pointer = ui.input().pointer;
    if (press_ != Press::none) {
        is_dragging_ = (press_ == Press::finger || ui.hovered(node_)) && hit_ && hit_->can_start;
        selected_by_ = press_;
        if (!is_dragging_ || !pointer.shift || selection_.span() == Span{})
            selection_.start(is_dragging_ ? hit_->span : Span{});
    }
    if (is_dragging_ && hit_) selection_.extend(hit_->span);
    is_dragging_ = is_dragging_ && pointer.down;
    const float beyond = pointer.position.y - std::clamp(pointer.position.y, box_.y, box_.bottom());
    if (!is_dragging_ || beyond == 0) return;
    list_.scroll_by(beyond / 2);
    ui.request_frame();
}

void Reader::grab_handle(ui::Ui& ui, std::size_t end) {
    const Span whole = selection_.span();
    const Position fixed = end == 0 ? whole.to : whole.from;
    selection_.start({fixed, fixed});
    selection_.extend(whole);
    const ui::Point caret = handles_.carets.at(end).value_or(ui::Rect{}).center();
    handle_offset_ = {caret.x - ui.input().pointer.position.x, caret.y - ui.input().pointer.position.y};
    unit_ = Unit::character;
    is_dragging_ = true;
}

void Reader::copy_selection(ui::Ui& ui, const ui::ListRows& rows) {
    const Span& span = selection_.span();
    if (subject_ && span == all_of(rows)) return ui.copy(std::string(subject_->source));
    std::vector<BlockPart> parts;
    std::map<BlockPlace, Block> sources;
    for (std::size_t row = span.from.place.row; row <= span.to.place.row && row < rows.count; ++row) {
        sources_ = row > span.from.place.row && row < span.to.place.row ? &sources : nullptr;
        for (const auto& [place, block] : collect_blocks(ui, rows, row)) {
            const auto range = selection_.within(*block, place);
            if (range && (!range->empty() || block->text.empty())) parts.push_back({block, *range});
        }
    }
    sources_ = nullptr;
    if (!parts.empty()) ui.copy(to_markdown(parts));
}

}  // namespace stemma::markdown
