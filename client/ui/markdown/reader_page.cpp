// What can be pressed on a page: a summary, a task's box, a footnote's number, and the link to a heading.
#include <algorithm>
#include <utility>

#include "markdown/page.hpp"
#include "text/plain.hpp"
#include "ui/markdown/faces.hpp"
#include "ui/markdown/reader.hpp"
#include "ui/markdown/shown_block.hpp"
#include "ui/markdown/words.hpp"

namespace stemma::markdown {
namespace {

constexpr float control_side = 24;

/// Where a list's marker stands.
ui::Rect marker_box(const ShownBlock& shown) {
    constexpr float gap = 3;
    return {shown.layout.starts_right ? shown.box.right() + gap : shown.box.x - gap - control_side,
            shown.box.y + marker_drop(shown), control_side, control_side};
}

/// Returns whether it was pressed.
bool marker_control(ui::Ui& ui, const ShownBlock& shown, ui::Node node) {
    node.box = marker_box(shown);
    if (is_numbered_task_done(shown.block).has_value()) {
        constexpr float into_text = 23;
        node.box.x += shown.layout.starts_right ? -into_text : into_text;
    }
    const ui::NodeId id = ui.node(node.role, node);
    if (ui.hovered(id)) ui.paint().fill(node.box, ui::color::muted.faded(0.14F), ui::radius::control);
    return ui.clicked(id);
}

void heading_link(ui::Ui& ui, const ShownBlock& shown, const PageHome& home, bool is_pointed_at) {
    const auto& words = ui::words<ReaderWords>();
    const Fragment& last = shown.layout.fragments.back();
    const float x = shown.layout.starts_right ? last.x - control_side - 2 : last.x + last.width + 2;
    const ui::Rect box{std::clamp(shown.box.x + x, shown.box.x - ui::space::lg, shown.box.right() - ui::space::sm),
                       shown.box.y + last.y + (style_of(last.face).line_height - control_side) / 2, control_side,
                       control_side};
    const ui::NodeId id =
        ui.node("link to " + shown.block.anchor, {.role = "button",
                                                  .name = ui::format(words.copy_link_to, {shown.block.text}),
                                                  .box = box,
                                                  .tooltip = std::string(words.copy_link)});
    constexpr double tick_ms = 1500;
    auto& tick_until = ui.local<double>(id);
    if (ui.clicked(id)) {
        ui.copy(home.origin + "/" + home.address_of(shown.block.anchor));
        ui.announce(std::string(words.copied));
        tick_until = ui.input().time_ms + tick_ms;
    }
    const double left = tick_until - ui.input().time_ms;
    if (left > 0) ui.request_frame(left);
    if (left > 0 || is_pointed_at || ui.hovered(id) || ui.focused(id) || ui.input().touch)
        ui.paint().icon(box.center(), left > 0 ? ui::Icon{"check"} : ui::Icon{"link"}, ui::color::outline, 14);
}

/// A picture that did not come keeps its description, in a frame.
void frame_missing_pictures(ui::Ui& ui, const ShownBlock& shown, ui::Point origin) {
    for (std::size_t index = 0; shown.insets != nullptr && index < shown.block.insets.size(); ++index) {
        const Inset& inset = shown.block.insets[index];
        if (inset.kind != Inset::Kind::picture || !shown.insets->has_failed(index)) continue;
        const std::string why = ui::format(ui::words<ReaderWords>().picture_missing, {inset.source});
        bool is_first = true;
        for (const ui::Rect line : line_boxes(ui, shown, origin, inset.range, ui.page())) {
            if (!shown.box.contains(line.center())) continue;
            ui.paint().stroke(line.inset(-2, 1), ui::color::outline.faded(0.6F), ui::radius::code);
            ui.node("missing", {.role = "img",
                                .name = why,
                                .box = line,
                                .tooltip = why,
                                .decorative = !std::exchange(is_first, false)});
        }
    }
}

std::optional<std::size_t> block_citing(const std::vector<Block>& blocks, const Block& footnote) {
    const auto found = std::ranges::find_if(blocks, [&](const Block& block) {
        return std::ranges::contains(block.links, '#' + footnote.anchor, &Link::address);
    });
    return found == blocks.end() ? std::nullopt : std::optional<std::size_t>(found - blocks.begin());
}

}  // namespace

void Reader::show_page_controls(ui::Ui& ui, const ShownBlock& shown, Entry& entry, std::size_t index,
                                ui::Point origin) {
    const Block& block = shown.block;
    const PageHome* home = shown.home;
    frame_missing_pictures(ui, shown, origin);
    if (block.purpose == Purpose::summary || block.purpose == Purpose::open_summary) {
        const ui::NodeId id =
            ui.node("fold " + std::to_string(index),
                    {.role = "button", .name = block.text, .box = shown.box, .expanded = entry.folds.is_open(index)});
        if (ui.clicked(id) && selection_.empty()) entry.folds.toggle(index);
        ui.paint().icon(lead_icon_center(shown),
                        entry.folds.is_open(index) ? ui::Icon{"chevron-down"} : ui::Icon{"chevron-right"},
                        ui.hovered(id) ? ui::color::text : ui::color::muted);
    }
    if (home == nullptr) return;
    const std::optional<bool> numbered = is_numbered_task_done(block);
    const bool is_done = numbered.value_or(block.nesting.marker == Marker::done_task);
    if (home->may_tick && (numbered.has_value() || is_done || block.nesting.marker == Marker::open_task)) {
        const std::string_view text = trim(std::string_view(block.text).substr(numbered ? numbered_box.end : 0));
        const std::string name(text.empty() ? std::string_view(ui::words<ReaderWords>().open_task) : text);
        if (marker_control(ui, shown, {.role = "checkbox", .name = name, .selected = is_done})) presses_.task = index;
    }
    if (block.purpose == Purpose::footnote && !block.anchor.empty()) {
        const std::string name =
            ui::format(ui::words<ReaderWords>().back_from_note, {std::to_string(block.nesting.number)});
        if (marker_control(ui, shown, {.role = "button", .name = name, .tooltip = name}))
            presses_.link_target = block_citing(entry.text.blocks(), block);
    }
    const ui::Pointer& pointer = ui.input().pointer;
    if (block.kind == BlockKind::heading && !block.anchor.empty() && !home->origin.empty())
        heading_link(ui, shown, *home, pointer.hovers && shown.box.contains(pointer.position) && !ui.covered());
}

void Reader::uncover(std::size_t block) {
    const auto found = subject_ ? entries_.find(subject_->key) : entries_.end();
    if (found != entries_.end()) found->second.folds.uncover(block);
}

}  // namespace stemma::markdown
