#include "features/document/page.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "features/document/words.hpp"
#include "markdown/addresses.hpp"
#include "markdown/page.hpp"
#include "ui/markdown/attention.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// The first row is the head.
std::size_t row_of_block(std::size_t block) { return block / markdown::blocks_per_row + 1; }

void tint_in_row(ui::Ui& ui, ui::Rect in_row) {
    const ui::Rect row = ui.place({in_row.width, 0});
    const ui::Rect box{row.x, row.y + in_row.y, in_row.width, in_row.height};
    ui.paint().fill(box.inset(-ui::space::sm, -ui::space::xs), ui::color::warning.faded(0.14F), ui::radius::control);
}

std::size_t mark_of(std::span<const markdown::Block> blocks, std::size_t block) {
    const std::hash<std::string> hash;
    return hash(blocks[block].text) + (block + 1 < blocks.size() ? 3 * hash(blocks[block + 1].text) : 0);
}

void open_marked_folds(markdown::Reader& reader, const markdown::MarkSet& set) {
    for (const markdown::Mark& mark : set.marks()) {
        if (!markdown::calls_for_attention(mark.look)) continue;
        const Passage shown = set.counts_insertions ? mark.passage : reader.as_shown(mark.passage);
        for (const markdown::ShownRange& part : reader.source_map().ranges_of(shown)) reader.uncover(part.block);
    }
}

}  // namespace

ui::Rect DocumentPage::place_in_row(ui::Ui& ui, markdown::Prose prose, std::size_t block, float width) {
    const auto height_of = [&](std::size_t count) {
        prose.block_count = count;
        return ui.measure(width, {.gap = 0}, [&] { reader_.prose(ui, prose); });
    };
    const std::size_t above = block % markdown::blocks_per_row;
    prose.first_block = block - above;
    const float top = height_of(above) + reader_.gap_above(prose, block);
    return {0, top, width, height_of(above + 1) - top};
}

void DocumentPage::go_to(ui::Ui& ui, const markdown::Prose& prose, float width, std::size_t block, float top) {
    reader_.list().go_to(std::to_string(row_of_block(block)), top - place_in_row(ui, prose, block, width).y);
}

void DocumentPage::resume_reading(ui::Ui& ui, const markdown::Prose& prose, float width, const ReadingPlace& reading) {
    reader_.mark_changed_from(0);
    for (const PageLayer& layer : layers_) {
        if (layer.marks != nullptr) open_marked_folds(reader_, *layer.marks);
    }
    if (reading.block > 0 && reader_.count_rows(prose) > 0)
        go_to(ui, prose, width, reading.find_in(reader_.blocks(prose)), reading.top);
}

bool DocumentPage::go_to_destination(ui::Ui& ui, const markdown::Prose& prose, float width) {
    const auto block = take_destination(reader_.blocks(prose));
    if (!block) return false;
    reader_.uncover(*block);
    go_to(ui, prose, width, *block, ui::space::sm);
    // A footnote, or the place that cites it, is hard to tell from its neighbours.
    if (reader_.blocks(prose)[*block].kind != markdown::BlockKind::heading)
        highlight_ = {reader_.in_document(reader_.source_map().source_of(*block)).begin, ui.input().time_ms + mark_ms,
                      true};
    return true;
}

std::size_t DocumentPage::follow_highlight(ui::Ui& ui, const markdown::Prose& prose, float width) {
    if (highlight_ && ui.input().time_ms >= highlight_->until_ms) highlight_.reset();
    if (!highlight_) return 0;
    const std::size_t block = reader_.source_map().place_at(reader_.as_shown({highlight_->offset, 0}).begin).block;
    ui.request_frame(highlight_->until_ms - ui.input().time_ms);
    if (!std::exchange(highlight_->has_scrolled, true)) {
        reader_.uncover(block);
        go_to(ui, prose, width, block, ui::space::lg);
    }
    return block;
}

void DocumentPage::show(ui::Ui& ui, ui::Rect box, const Text& text, ReadingPlace& reading, const ui::BodyRef& head) {
    markdown::Prose prose{.key = text.version_id,
                          .source = {text.body, markdown::Syntax::page},
                          .block_count = markdown::blocks_per_row,
                          .home = text.home};
    reader_.set_subject(prose, 1, text.insertions);
    const float aside = apply_layers(box);
    const bool is_new = std::exchange(shown_version_, prose.key) != prose.key;
    if (is_new) contents_.set_headings(reader_.blocks(prose));
    const float left = box.x;
    // A heading counts as reached once little is left of the block above it.
    contents_.show(ui, box, box.width - aside - ui::prose_width - 2 * ui::space::xl,
                   reading.block + (reading.top < 0 ? 1 : 0));
    if (const std::pair sides{box.x - left, aside}; std::exchange(sides_, sides) != sides) ui.request_frame();
    const std::size_t last_row = reader_.count_rows(prose);
    const ui::Rect column = ui::VirtualList::column_in(box, aside);
    const float width = column.width;
    if (is_new) resume_reading(ui, prose, width, reading);
    const bool has_jumped = go_to_destination(ui, prose, width);
    const std::size_t highlighted = follow_highlight(ui, prose, width);

    const auto show_row = [&](std::size_t row) {
        if (row == 0) return head();
        if (highlight_ && row == row_of_block(highlighted) && !ui.measuring())
            tint_in_row(ui, place_in_row(ui, prose, highlighted, width));
        prose.first_block = (row - 1) * markdown::blocks_per_row;
        reader_.prose(ui, prose);
        if (row == last_row) ui::gap(ui, aside > 0 ? Margin::room_at_end : ui::space::xxl);
    };
    const auto over = [&] {
        for (const PageLayer& layer : layers_) {
            if (layer.over) layer.over();
        }
        if (aside > 0) show_notes(ui, {column.right() + ui::space::xl, box.y, aside - ui::space::lg, box.height});
    };
    reader_.show(ui,
                 {.node = {.role = "article", .name = std::string(ui::words<DocumentWords>().document), .box = box},
                  .aside_width = aside,
                  .over = over},
                 {.count = last_row + 1,
                  .key = [](std::size_t row) { return std::to_string(row); },
                  .show = show_row,
                  .usual_height = markdown::usual_height_of_blocks});
    layers_.clear();
    const std::size_t before = reading.block;
    if (const auto first = reader_.first_in_sight())
        reading = ReadingPlace::at(reader_.blocks(prose), first->block, reader_.top_of_first_in_sight());
    if (reading.block == before) return;
    if (!has_jumped) contents_.note_scrolling();
    if (ui.mirrors()) ui.request_frame();  // The list of contents is drawn already.
}

std::optional<std::size_t> DocumentPage::take_destination(std::span<const markdown::Block> blocks) {
    auto block = contents_.take_picked();
    if (!block) block = reader_.presses().link_target;
    if (const auto anchor = std::exchange(wanted_anchor_, std::nullopt)) block = markdown::find_anchor(blocks, *anchor);
    return block && *block < blocks.size() ? block : std::nullopt;
}

ui::Rect DocumentPage::text_room(ui::Rect box) const {
    box.cut_left(sides_.first);
    box.cut_right(sides_.second);
    return box;
}

std::optional<Passage> DocumentPage::ticked() const {
    const auto task = reader_.presses().task;
    if (!task) return std::nullopt;
    const markdown::SourceMap& map = reader_.source_map();
    const Passage numbered =
        map.source_of({*task, markdown::numbered_box.begin + 1}, {*task, markdown::numbered_box.end - 1});
    const Passage box = reader_.in_document(map.box_of_task(*task).value_or(numbered));
    return box.begin + 1 == box.end ? std::optional(box) : std::nullopt;
}

ReadingPlace ReadingPlace::at(std::span<const markdown::Block> blocks, std::size_t block, float top) {
    return {block, top, mark_of(blocks, block)};
}

std::size_t ReadingPlace::find_in(std::span<const markdown::Block> blocks) const {
    const std::size_t from = std::min(block, blocks.size() - 1);
    for (std::size_t distance = 0; distance < blocks.size(); ++distance) {
        if (from + distance < blocks.size() && mark_of(blocks, from + distance) == mark) return from + distance;
        if (distance <= from && mark_of(blocks, from - distance) == mark) return from - distance;
    }
    return from;
}

}  // namespace stemma::app
