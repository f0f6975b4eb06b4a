#include "ui/markdown/reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "markdown/addresses.hpp"
#include "ui/markdown/faces.hpp"
#include "ui/markdown/shown_block.hpp"
#include "ui/markdown/to_markdown.hpp"
#include "ui/markdown/words.hpp"

namespace stemma::markdown {
namespace {

constexpr std::size_t max_cached_texts = 256;

ui::Node item_node(const Nesting& nesting, ui::Rect box) {
    ui::Node item{.role = "listitem", .box = box, .level = nesting.depth};
    if (nesting.marker == Marker::open_task) item.name = ui::words<ReaderWords>().open_task;
    if (nesting.marker == Marker::done_task) item.name = ui::words<ReaderWords>().done_task;
    return item;
}

bool is_growing(const Prose& prose, const Text& text, std::size_t block) {
    return prose.source.is_growing && block + 1 == text.blocks().size();
}

}  // namespace

void Reader::show(ui::Ui& ui, const ui::ListOptions& options, const ui::ListRows& rows) {
    ++pass_;
    presses_ = {};
    ui::ListRows numbered = rows;
    numbered.show = [&](std::size_t row) {
        row_ = row;
        if (!ui.measuring()) shown_rows_.insert(row);
        rows.show(row);
    };
    ui::ListOptions selectable = options;
    prepare_selecting(ui, selectable.node);
    box_ = options.node.box;
    text_box_ = box_;
    text_box_.cut_right(options.aside_width);
    update_finder(ui, numbered);
    prepare_marks(numbered);
    shown_rows_.clear();
    first_in_sight_.reset();
    node_ = list_.show(ui, selectable, numbered);
    update_selection(ui, numbered);
    mark_sets_.clear();
    actions_.clear();
    if (entries_.size() > max_cached_texts) {
        std::erase_if(entries_, [&](const auto& cached) { return cached.second.last_used != pass_; });
    }
}

Reader::Entry& Reader::entry(const Prose& prose) {
    Entry& found = entries_[prose.key];
    found.last_used = pass_;
    if (found.text.update(prose.source, subject_ && subject_->key == prose.key ? &pages_ : nullptr) &&
        prose.source.syntax == Syntax::page) {
        found.folds.update(found.text.blocks());
        found.inset_views.clear();
    }
    return found;
}

std::size_t Reader::count_blocks(const Prose& prose) { return entry(prose).text.blocks().size(); }

float Reader::gap_above(const Prose& prose, std::size_t block) {
    const Entry& found = entry(prose);
    return block < found.text.blocks().size() && !found.folds.hides(block) ? found.text.gap_above(block) : 0;
}

float Reader::fitted_width(ui::Ui& ui, const Prose& prose, float room) {
    Text& text = entry(prose).text;
    text.set_format({.width = room, .prose = prose.scale, .shrinks_to_fit = prose.shrinks_to_fit});
    float widest = 0;
    for (std::size_t index = 0; index < text.blocks().size(); ++index) {
        const BlockLayout& layout = text.layout(index, FontMeasurer(ui.fonts()));
        widest = std::max(widest, layout.indent + layout.width);
    }
    return std::min(room, std::ceil(widest));
}

DiagramView* Reader::diagram(ui::Ui& ui, const Prose& prose, Entry& entry, std::size_t index) {
    const Block& block = entry.text.blocks()[index];
    Diagrams* diagrams = ui.input().diagrams;
    if (diagrams == nullptr || !block.is_diagram() || is_growing(prose, entry.text, index)) return nullptr;
    DiagramView& found = entry.diagram_views[index];
    found.update(block, ui.input().dark, *diagrams);
    if (reveals_match_ && current_match(block, {row_, prose.part, index})) found.show_source();
    return &found;
}

float Reader::height_of(ui::Ui& ui, const Prose& prose, Entry& entry, std::size_t index) {
    if (const Block& block = entry.text.blocks()[index]; !block.insets.empty() && prose.home != nullptr) {
        InsetViews& views = entry.inset_views[index];
        if (views.update(ui.input(), block, *prose.home)) entry.text.set_inset_sizes(index, views.sizes());
    }
    const BlockLayout& layout = entry.text.layout(index, FontMeasurer(ui.fonts()));
    const DiagramView* found = diagram(ui, prose, entry, index);
    return found == nullptr ? layout.height : found->height(ui, layout, ui.available_width() - layout.indent);
}

bool Reader::collect_as_written(const Prose& prose) {
    if (!collected_ || sources_ == nullptr || (subject_ && subject_->key == prose.key)) return false;
    const BlockPlace place{row_, prose.part};
    if (collected_->contains(place)) return true;
    auto whole = as_written(prose.source);
    if (whole) collected_->emplace(place, &((*sources_)[place] = std::move(*whole)));
    return whole.has_value();
}

void Reader::prose(ui::Ui& ui, const Prose& prose) {
    if (collect_as_written(prose)) return;
    Entry& cached = entry(prose);
    Text& text = cached.text;
    const float width = ui.available_width();
    const std::size_t first = std::min(prose.first_block, text.blocks().size());
    const std::size_t end = first + std::min(prose.block_count, text.blocks().size() - first);

    if (collected_) {
        for (std::size_t index = first; index < end; ++index)
            collected_->emplace(BlockPlace{row_, prose.part, index}, &text.blocks()[index]);
        return;
    }

    text.set_format({.width = width, .prose = prose.scale, .shrinks_to_fit = prose.shrinks_to_fit});
    const FontMeasurer measurer(ui.fonts());
    float height = 0;
    if (const auto match = reveals_match_ ? finder_.current() : std::nullopt;
        match && match->place.row == row_ && match->place.part == prose.part)
        cached.folds.uncover(match->place.block);
    for (std::size_t index = first; index < end; ++index) {
        if (!cached.folds.hides(index)) height += text.gap_above(index) + height_of(ui, prose, cached, index);
    }
    ui::Rect rest = ui.place({width, height});
    if (ui.measuring()) return;

    // Blocks just out of sight are mirrored too, so that Tab and screen readers can walk on to them.
    const ui::Rect near = ui.paint().visible().inset(0, -list_.current_margin());
    std::vector<Placed> placed;
    const ui::Rect whole = rest;
    for (std::size_t index = first; index < end; ++index) {
        if (cached.folds.hides(index)) continue;
        rest.cut_top(text.gap_above(index));
        const ui::Rect box = rest.cut_top(height_of(ui, prose, cached, index));
        if (near.overlaps(box) || cached.focused_block == index) placed.push_back({index, box});
        const BlockPlace place{row_, prose.part, index};
        if (!first_in_sight_ && box.bottom() > box_.y) {
            first_in_sight_ = place;
            top_of_first_in_sight_ = box.y - box_.y;
        }
        if (const auto match = reveals_match_ ? current_match(text.blocks()[index], place) : std::nullopt) {
            reveals_match_ = false;
            scroll_to(ui, text.layout(index, measurer), match->begin, box.y);
        }
        if (revealed_ && revealed_->place == place) {
            scroll_to(ui, text.layout(index, measurer), revealed_->offset, box.y);
            revealed_sideways_ = std::exchange(revealed_, std::nullopt);
        }
    }
    // Focus stays where it is when the subject is edited.
    ui.node(subject_ && subject_->key == prose.key ? "subject" : prose.key, {.box = whole},
            [&] { show_blocks(ui, prose, cached, placed); });
}

void Reader::show_blocks(ui::Ui& ui, const Prose& prose, Entry& entry, const std::vector<Placed>& blocks) {
    const auto& all = entry.text.blocks();
    const auto in_list = [&](const Placed& placed) { return all[placed.index].nesting.in_list(); };
    for (auto first = blocks.begin(); first != blocks.end();) {
        if (!in_list(*first)) {
            show_placed(ui, prose, entry, *first++);
            continue;
        }
        const auto end = std::find_if_not(first, blocks.end(), in_list);
        std::size_t opening = first->index;
        while (opening > 0 && all[opening - 1].nesting.in_list()) --opening;
        ui::Rect box = first->box;
        box.height = (end - 1)->box.bottom() - box.y;
        ui.node("list " + std::to_string(opening), {.role = "list", .box = box}, [&] {
            for (auto item = first; item != end; ++item) {
                ui.node(std::to_string(item->index), item_node(all[item->index].nesting, item->box),
                        [&] { show_placed(ui, prose, entry, *item); });
            }
        });
        first = end;
    }
}

void Reader::show_placed(ui::Ui& ui, const Prose& prose, Entry& entry, const Placed& placed) {
    const auto& blocks = entry.text.blocks();
    const Block& block = blocks[placed.index];
    const BlockPlace place{row_, prose.part, placed.index};
    std::optional<std::string> followed;
    ShownBlock shown{.block = block,
                     .layout = entry.text.layout(placed.index, FontMeasurer(ui.fonts())),
                     .box = placed.box,
                     .color = ink_of(block, prose.color),
                     .selected = selection_.within(block, place),
                     .label = block.language.empty() ? prose.code_label : block.label(),
                     .matches = finder_.matches_in(place, block.text),
                     .current_match = current_match(block, place),
                     .diagram = diagram(ui, prose, entry, placed.index),
                     .insets = block.insets.empty() ? nullptr : &entry.inset_views[placed.index],
                     .home = prose.home,
                     .followed = &followed};
    if (shown.current_match && std::exchange(reveals_sideways_, false)) shown.revealed = shown.current_match->begin;
    if (revealed_sideways_ && revealed_sideways_->place == place) {
        shown.revealed = revealed_sideways_->offset;
        revealed_sideways_.reset();
    }
    shown.box.width -= shown.layout.indent;
    if (!shown.layout.starts_right) shown.box.x += shown.layout.indent;
    Highlighter* highlighter = ui.input().highlighter;
    if (highlighter != nullptr && block.kind == BlockKind::code && !block.is_diagram())
        shown.tokens =
            entry.token_caches[placed.index].tokens(block, is_growing(prose, entry.text, placed.index), *highlighter);
    const std::string key = std::to_string(placed.index);
    if (ui.focused(ui.id(key))) entry.focused_block = placed.index;
    paint_margin(ui, shown, placed.index == 0 ? nullptr : &blocks[placed.index - 1]);
    if (subject_ && subject_->key == prose.key) shown.marks = marks_in(shown, placed.index);
    const ui::Point origin = show_block(ui, key, shown);
    if (followed) presses_.link_target = find_anchor(blocks, *followed);
    if (prose.source.syntax == Syntax::page) show_page_controls(ui, shown, entry, placed.index, origin);
    place_marks(ui, shown, origin);
    hit_test_block(ui, shown, place, origin);
}

Finder::Blocks Reader::collect_blocks(ui::Ui& ui, const ui::ListRows& rows, std::size_t row) {
    collected_.emplace();
    (void)ui.measure(ui::VirtualList::column_in(box_).width, {}, [&] { rows.show(row); });
    return *std::exchange(collected_, std::nullopt);
}

}  // namespace stemma::markdown
