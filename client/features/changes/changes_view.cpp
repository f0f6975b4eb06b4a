// ChangesView's bar, and what it draws over the page.
#include "features/changes/changes_view.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "features/changes/words.hpp"

namespace stemma::app {
namespace {

constexpr std::string_view next_change_key = "Alt+ArrowDown";
constexpr std::string_view previous_change_key = "Alt+ArrowUp";

std::size_t change_of(const std::string& mark_key) {
    constexpr int decimal = 10;
    return std::strtoul(mark_key.c_str(), nullptr, decimal);
}

/// For the pointer only: the bar has the same buttons for everyone else.
bool pointer_button(ui::Ui& ui, ui::Rect box, Phrase label) {
    const ui::NodeId id = ui.node(label, {.box = box, .cursor = "pointer", .decorative = true});
    if (ui.hovered(id)) ui.paint().fill(box.inset(2), ui::color::hover, ui::radius::code);
    const float top = box.center().y - ui::type::control.line_height / 2;
    ui.paint().text({box.x + ui::space::md, top}, ui::type::control, ui::color::accent, label);
    return ui.clicked(id);
}

}  // namespace

void ChangesView::bar(ui::Rect& box, bool takes_keys) {
    if (!has_bar()) return;
    takes_keys &= has_changes();
    if (ui_.scrolled(reader_.node()).y != 0) shown_.is_chosen = false;
    if (takes_keys && ui_.shortcut(next_change_key)) step(true);
    if (takes_keys && ui_.shortcut(previous_change_key)) step(false);
    const ui::Rect column = ui::VirtualList::column_in(box);
    const auto contents = [&] { bar_contents(); };
    const ui::Rect bar = box.cut_top(ui_.measure(column.width, {.gap = 2}, contents) + 2 * ui::space::xs);
    box.cut_top(ui::space::sm);
    ui_.paint().fill(bar, ui::color::accent.faded(0.07F));
    ui_.node("changes", {.role = "group", .name = std::string(ui::words<ChangeWords>().changes), .box = bar},
             [&] { ui_.column_at({column.x, bar.y + ui::space::xs, column.width, bar.height}, {.gap = 2}, contents); });
    if (!has_bar()) ui_.focus(reader_.node());
}

// During a comparison the bar keeps its place and its buttons their focus, but they do nothing.
void ChangesView::bar_contents() {
    const auto& words = ui::words<ChangeWords>();
    const bool is_ready = has_changes();
    const std::size_t index = shown_.current;
    const std::size_t count = shown_.redline.changes.size();
    const std::string position =
        is_ready ? ui::format(words.position, {index + 1, count, shown_.makers[index]}) : std::string(words.comparing);
    bool keeps_all = false;
    bool keeps = false;
    ui_.row({.gap = 0}, [&] {
        ui_.stretch([&] { ui::text(ui_, position, ui::muted_line); });
        if (ui::icon_button(ui_, words.previous, ui::Icon{"chevron-up"}) && is_ready) step(false);
        if (ui::icon_button(ui_, words.next, ui::Icon{"chevron-down"}) && is_ready) step(true);
        keeps_all |= ui::button(ui_, words.keep_all, {.kind = ui::ButtonKind::ghost}) && is_ready;
    });
    ui_.row({.gap = ui::space::xs}, [&] {
        ui_.stretch([&] { ui::text(ui_, is_ready ? describe(index) : "", {.single_line = true}); });
        keeps |= ui::button(ui_, words.keep) && is_ready;
        if (!ctx_.sync.read_only && ui::button(ui_, words.undo) && is_ready) undo(index);
    });
    if (keeps) keep(index);
    if (keeps_all) keep_all();
    shown_.reveals |= keeps;
}

void ChangesView::step(bool forwards) {
    const std::size_t count = shown_.redline.changes.size();
    // The first step leads to the current one, if that is out of sight.
    if (shown_.is_chosen || std::ranges::any_of(shown_.marks.placed, [&](const markdown::PlacedMark& placed) {
            return change_of(shown_.marks.marks()[placed.index].key) == shown_.current &&
                   placed.first.overlaps(ui_.page());
        }))
        shown_.current = (shown_.current + (forwards ? 1 : count - 1)) % count;
    shown_.is_chosen = shown_.reveals = true;
    const auto& words = ui::words<ChangeWords>();
    const std::string position = ui::format(words.position, {shown_.current + 1, count, shown_.makers[shown_.current]});
    ui_.announce(ui::format(words.named, {position, describe(shown_.current)}));
    ui_.request_frame();
}

void ChangesView::keep(std::size_t index) {
    shown_.accepted = keep_hunk(shown_.accepted, body_, shown_.redline.changes[index].hunk);
    shown_.current = index;
    shown_.is_chosen = true;
    shown_.settle(index, with_change_kept(shown_.redline, index, body_));
    store(accept_text(reading(), shown_.accepted, body_, shown_.redline.changes));
    ui_.announce(std::string(ui::words<ChangeWords>().kept));
    ui_.request_frame();
}

void ChangesView::keep_all() {
    shown_.accepted = body_;
    store(accept_text(reading(), body_));
    compare();
    ui_.announce(std::string(ui::words<ChangeWords>().kept));
    ui_.request_frame();
}

void ChangesView::undo(std::size_t index) {
    shown_.current = index;
    shown_.is_chosen = true;
    ctx_.actions.push_back(UndoChange{document_.id, shown_.head, shown_.redline.changes[index].hunk, index});
    ui_.announce(std::string(ui::words<ChangeWords>().undone));
}

// The current change is one that is in sight, if any is.
void ChangesView::follow_reader() {
    const ui::Rect visible = ui_.paint().visible();
    std::optional<std::size_t> first;
    for (const markdown::PlacedMark& placed : shown_.marks.placed) {
        if (placed.last.bottom() <= visible.y || placed.first.y >= visible.bottom()) continue;
        const std::size_t index = change_of(shown_.marks.marks()[placed.index].key);
        if (index == shown_.current) return;
        first = first.value_or(index);
    }
    if (!first || shown_.is_chosen) return;
    shown_.current = *first;
    ui_.request_frame();
}

void ChangesView::over(float text_left) {
    const markdown::MarkSet& marks = shown_.marks;
    const ui::Pointer& pointer = ui_.input().pointer;
    const bool is_on_buttons = shown_.pointed && shown_.buttons.inset(-ui::space::sm).contains(pointer.position);
    if (marks.pressed) {
        shown_.pointed = shown_.current = change_of(*marks.pressed);
        shown_.is_chosen = true;
        ui_.request_frame();
    } else if (!is_on_buttons && (pointer.hovers || pointer.down)) {
        shown_.pointed = pointer.down ? std::nullopt : marks.hovered.transform(change_of);
    }
    follow_reader();

    const markdown::PlacedMark* pointed = nullptr;
    const float gutter = std::max(ui_.paint().visible().x + ui::space::xs, text_left - ui::space::lg);
    std::vector<ui::Rect> current_bars;
    for (const markdown::PlacedMark& placed : marks.placed) {
        const markdown::Mark& mark = marks.marks()[placed.index];
        const std::size_t index = change_of(mark.key);
        const ui::Color ink = ui::tone_color(mark.look.tone);
        // These show even a change that has no text, or that lies in a picture.
        const ui::Rect bar{gutter, placed.first.y, 3, placed.last.bottom() - placed.first.y};
        ui_.paint().fill(bar, ui::color::outline);
        if (index == shown_.current) current_bars.push_back(bar);
        if (placed.first.width == 0)
            ui_.paint().fill({placed.first.x - 1, placed.first.y, 2, placed.first.height}, ink);
        if (placed.first.height > ui::type::title.line_height * 2)
            ui_.paint().stroke(placed.first, ink, ui::radius::card, 2);
        if (index == shown_.pointed) pointed = &placed;
    }
    for (const ui::Rect bar : current_bars) ui_.paint().fill(bar, ui::color::accent);  // Others may share its line.
    if (pointed != nullptr && !ui_.covered()) pointed_buttons(*pointed);
}

void ChangesView::pointed_buttons(const markdown::PlacedMark& placed) {
    const auto& words = ui::words<ChangeWords>();
    const std::size_t index = change_of(shown_.marks.marks()[placed.index].key);
    const auto width_of = [&](std::string_view label) {
        return std::ceil(ui_.fonts().measure(ui::type::control, label)) + 2 * ui::space::md;
    };
    constexpr float widest_name = 140;
    const std::string maker = ui_.fonts().ellipsize(ui::type::caption, shown_.makers[index], widest_name);
    const float lead = ui_.fonts().measure(ui::type::caption, maker) + ui::space::md + ui::space::xs;
    const float width = lead + width_of(words.keep) + (ctx_.sync.read_only ? 0 : width_of(words.undo));
    const ui::Rect room = ui_.paint().visible().inset(ui::space::md, ui::space::xs);
    ui::Rect box = shown_.buttons = {std::max(room.x, std::min(placed.last.x, room.right() - width)),
                                     std::min(placed.last.bottom(), room.bottom() - ui_.control_height()), width,
                                     ui_.control_height()};
    ui_.paint().raised(box, ui::radius::control);
    ui_.paint().text({box.x + ui::space::md, box.center().y - ui::type::caption.line_height / 2}, ui::type::caption,
                     ui::color::muted, maker);
    box.cut_left(lead);
    keeps_pointed_ =
        pointer_button(ui_, box.cut_left(width_of(words.keep)), words.keep) ? std::optional(index) : std::nullopt;
    if (!ctx_.sync.read_only && pointer_button(ui_, box, words.undo)) undo(index);
}

}  // namespace stemma::app
