#include "ui/markdown/selection_handles.hpp"

#include <algorithm>
#include <cmath>

#include "ui/markdown/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::markdown {
namespace {

constexpr float knob_radius = 6;
constexpr float handle_size = 44;

}  // namespace

SelectionHandles::Result SelectionHandles::show(ui::Ui& ui, const Options& options) {
    Result result;
    shown_.clear();
    for (std::size_t end = 0; end < carets.size(); ++end) {
        std::optional<ui::Rect>& caret = carets.at(end);
        if (caret && !options.box.contains(caret->center())) caret.reset();
        if (caret && options.is_by_touch && handle(ui, end, *caret)) result.grabbed = end;
    }
    const bool has_actions = !options.actions.empty() && (carets[0] || carets[1] || options.takes_focus);
    if (!options.is_dragging && (options.is_by_touch || has_actions)) bar(ui, options, result);
    return result;
}

bool SelectionHandles::covers(ui::Point point) const {
    return std::ranges::any_of(shown_, [&](ui::Rect box) { return box.contains(point); });
}

// One knob is above its line and the other below, so that they stay apart around a short word.
bool SelectionHandles::handle(ui::Ui& ui, std::size_t end, ui::Rect caret) {
    const float middle = caret.center().y;
    ui.paint().fill({caret.x - 1, caret.y, 2, caret.height}, ui::color::accent);
    ui.paint().circle({caret.x, end == 0 ? caret.y + 2 - knob_radius : caret.bottom() - 2 + knob_radius}, knob_radius,
                      ui::color::accent);
    shown_.push_back({caret.x - handle_size / 2, end == 0 ? middle - handle_size : middle, handle_size, handle_size});
    const ui::NodeId id = ui.node(end == 0 ? "start handle" : "end handle",
                                  {.box = shown_.back(), .keys = {std::string(ui::gesture::grab)}, .decorative = true});
    return ui.key_pressed(id, ui::gesture::grab);
}

ui::Rect SelectionHandles::place_bar(const Options& options, ui::Size size) const {
    ui::Rect bar = options.box.inset(ui::space::sm);
    const auto& [start, end] = carets;
    // Above the selection, or else below it, or else at the top of the list.
    const float clearance = options.is_by_touch ? handle_size / 2 : ui::space::xs;
    if (start && start->y - clearance - size.height >= bar.y) {
        bar.y = start->y - clearance - size.height;
    } else if (end && end->bottom() + clearance + size.height <= bar.bottom()) {
        bar.y = end->bottom() + clearance;
    }
    const float middle = start && end ? (start->x + end->x) / 2 : options.box.center().x;
    return {std::max(bar.x, std::min(middle - size.width / 2, bar.right() - size.width)), bar.y, size.width,
            size.height};
}

void SelectionHandles::bar(ui::Ui& ui, const Options& options, Result& result) {
    const auto& words = ui::words<ReaderWords>();
    const auto width_of = [&](std::string_view label) {
        return std::ceil(ui.fonts().measure(ui::type::control, label)) + 2 * ui::space::md;
    };
    float own = 2 * ui::space::xs + 1;
    if (options.is_by_touch) own += width_of(words.copy) + width_of(words.select_all);
    float labelled = own;
    for (const SelectionAction& action : options.actions) labelled += width_of(action.label) + ui::space::xl;
    const bool has_labels = labelled <= options.box.width - 2 * ui::space::sm;
    const float width = has_labels ? labelled : own + static_cast<float>(options.actions.size()) * ui.control_height();
    const ui::Rect bar = place_bar(options, {width, ui.control_height()});
    shown_.push_back(bar);

    const auto buttons = [&] {
        for (std::size_t index = 0; index < options.actions.size(); ++index) {
            const SelectionAction& action = options.actions[index];
            if (index == 0 && options.takes_focus && !ui.measuring()) ui.focus(ui.id(action.label));
            if (ui::button(ui, action.label,
                           {.kind = ui::ButtonKind::ghost, .icon = action.icon, .icon_only = !has_labels}))
                result.action = index;
        }
        if (!options.is_by_touch) return;
        result.copy |= ui::button(ui, words.copy, {.kind = ui::ButtonKind::ghost});
        result.select_all |= ui::button(ui, words.select_all, {.kind = ui::ButtonKind::ghost});
    };
    ui.paint().raised(bar, ui::radius::card);
    const ui::NodeId id = ui.node(
        "selection bar", {.role = "toolbar", .name = std::string(words.selection), .box = bar, .keys = {"Escape"}},
        [&] { ui.column_at(bar.inset(ui::space::xs, 0), {}, [&] { ui.row({.gap = 0}, buttons); }); });
    result.is_left = ui.key_pressed(id, "Escape");
}

}  // namespace stemma::markdown
