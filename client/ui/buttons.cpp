#include <algorithm>
#include <cmath>

#include "ui/widgets.hpp"

namespace stemma::ui {
namespace {

constexpr float icon_room = icon_size + 6;

/// Draws a button's background and returns the colour for its label.
Color paint_background(Painter& paint, Rect box, const ButtonOptions& options, bool hovered) {
    const bool filled = options.kind == ButtonKind::primary || options.kind == ButtonKind::danger;
    if (options.disabled) {
        if (options.kind != ButtonKind::ghost) paint.fill(box, color::muted.faded(0.12F), radius::control);
        return color::outline;
    }
    if (filled) {
        paint.fill(box, options.kind == ButtonKind::danger ? color::danger : color::accent, radius::control);
        if (hovered) paint.fill(box, color::text.faded(0.16F), radius::control);
        return color::on_fill;
    }
    if (options.kind == ButtonKind::ghost) {
        if (hovered) paint.fill(box, color::muted.faded(0.12F), radius::control);
        return hovered ? color::text : color::muted;
    }
    paint.fill(box, hovered ? color::hover : color::raised, radius::control);
    paint.stroke(box, color::outline.faded(0.45F), radius::control);
    return color::text;
}

}  // namespace

bool button(Ui& ui, std::string_view label, const ButtonOptions& options) {
    const TextStyle style = options.small ? type::caption : type::control;
    const float height = ui.control_height() - (options.small ? space::sm : 0);
    const float padding = options.small ? space::sm : space::md;
    const float mark = options.small ? style.size : icon_size;
    const float lead = options.icon ? icon_room - icon_size + mark : 0;
    const float natural = std::ceil(ui.fonts().measure(style, label)) + lead + 2 * padding;
    const float room = ui.available_width();
    const Rect box = ui.place({options.icon_only ? height : options.wide ? room : std::min(natural, room), height});
    if (ui.measuring()) return false;

    const NodeId id = ui.node(options.key.empty() ? label : options.key,
                              {.role = "button",
                               .name = std::string(options.icon_only ? label : options.name),
                               .text = std::string(options.icon_only ? "" : label),
                               .box = box,
                               .style = style,
                               .tooltip = std::string(options.icon_only ? label : options.name),
                               .expanded = options.expanded,
                               .disabled = options.disabled,
                               .autofocus = options.autofocus,
                               .clips = true});
    if (options.quiet && !ui.hovered(id) && !ui.focused(id)) return ui.clicked(id);
    const Color ink = paint_background(ui.paint(), box, options, ui.hovered(id));
    if (options.icon_only) {
        ui.paint().icon(box.center(), options.icon, ink, mark);
    } else {
        Rect inner = box.inset(padding, (height - style.line_height) / 2);
        if (options.icon) ui.paint().icon({inner.x + mark / 2, box.center().y}, options.icon, ink, mark);
        inner.cut_left(lead);
        ui.paint().text({inner.x, inner.y}, style, ink, ui.fonts().ellipsize(style, label, inner.width + 1));
    }
    return ui.clicked(id);
}

bool icon_button(Ui& ui, std::string_view name, Icon icon, bool disabled) {
    return button(ui, name, {.kind = ButtonKind::ghost, .icon = icon, .icon_only = true, .disabled = disabled});
}

bool disclosure(Ui& ui, std::string_view label, bool open, const DisclosureOptions& options) {
    const float lead = options.icon ? 2 * icon_room : icon_room;
    const float detail = options.detail.empty() ? 0 : space::sm + ui.fonts().measure(type::small, options.detail);
    const float natural = std::ceil(lead + ui.fonts().measure(type::control, label) + detail) + space::md;
    const Rect box = ui.place({std::min(natural, ui.available_width()), ui.control_height() - space::xs});
    if (ui.measuring()) return false;

    const NodeId id =
        ui.node(options.key.empty() ? label : options.key,
                {.role = "button", .text = std::string(label), .box = box, .expanded = open, .clips = true});
    Painter& paint = ui.paint();
    const Color ink = ui.hovered(id) ? color::text : color::muted;
    Rect rest = box.inset(0, (box.height - type::control.line_height) / 2);
    paint.icon(rest.cut_left(icon_size).center(), open ? Icon{"chevron-down"} : Icon{"chevron-right"}, ink);
    if (options.icon) paint.icon(rest.cut_left(icon_room).center(), options.icon, ink, 14);
    rest.cut_left(space::xs);
    const auto write = [&](const TextStyle& style, Color tint, std::string_view words) {
        const std::string fitted = ui.fonts().ellipsize(style, words, rest.width);
        rest.cut_left(paint.text({rest.x, rest.y}, style, tint, fitted) + space::sm);
    };
    write(type::control, ink, label);
    if (rest.width > icon_size) write(type::small, color::muted, options.detail);
    return ui.clicked(id);
}

}  // namespace stemma::ui
