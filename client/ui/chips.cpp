#include "ui/chips.hpp"

#include <algorithm>
#include <cmath>

#include "ui/menu.hpp"

namespace stemma::ui {
namespace {

constexpr float chip_icon_size = 14;

/// Gives `node` its box.
NodeId chip_node(Ui& ui, std::string_view key, Node& node, std::string_view label, bool is_set, Icon icon) {
    constexpr float max_width = 220;
    const float icon_width = icon ? chip_icon_size + space::xs : 0;
    const float width =
        std::min(max_width, std::ceil(ui.fonts().measure(type::control, label)) + icon_width + 2 * space::md);
    node.box = ui.place({width, ui.control_height()});
    if (ui.measuring()) return 0;
    const Rect pill = node.box.inset(0, ui.input().touch ? space::xs : 2);
    const bool opens = node.expanded.has_value();
    const NodeId id = ui.node(key, node);
    const Color ink = is_set ? color::accent : color::text;
    if (is_set || ui.hovered(id)) ui.paint().fill(pill, is_set ? color::selected : color::hover, pill.height / 2);
    ui.paint().stroke(pill, is_set ? color::accent : color::divider, pill.height / 2);
    Rect inner = pill.inset(space::md, (pill.height - type::control.line_height) / 2);
    const Rect mark = opens ? inner.cut_right(icon_width) : inner.cut_left(icon_width);
    if (icon) {
        ui.paint().icon({mark.center().x + (opens ? 2.F : -2.F), mark.center().y}, icon, is_set ? ink : color::muted,
                        chip_icon_size);
    }
    ui.paint().text({inner.x, inner.y}, type::control, ink,
                    ui.fonts().ellipsize(type::control, label, inner.width + 1));
    return id;
}

}  // namespace

bool toggle_chip(Ui& ui, std::string_view label, bool checked, Icon icon) {
    Node node{.role = "checkbox", .name = std::string(label), .selected = checked};
    return ui.clicked(chip_node(ui, label, node, label, checked, icon));
}

std::optional<std::size_t> menu_chip(Ui& ui, const MenuChip& chip, const std::vector<std::string_view>& items) {
    const std::string popup_key = std::string(chip.name) + " popup";
    const NodeId popup = ui.id(popup_key);
    const std::string_view label = chip.label.empty() ? chip.name : chip.label;
    Node node{.role = "button",
              .name = label == chip.name ? std::string(label) : std::string(chip.name) + ": " + std::string(label),
              .expanded = ui.is_open(popup)};
    const NodeId id = chip_node(ui, chip.name, node, label, chip.is_set, Icon{"chevron-down"});
    if (ui.measuring() || (!ui.is_open(popup) && !ui.clicked(id))) return {};
    std::vector<MenuItem> menu;
    menu.reserve(items.size());
    for (const std::string_view item : items)
        menu.push_back({item, menu.size() == chip.current ? Icon{"check"} : Icon{}});
    return menu_popup(ui, popup_key, chip.name, node.box, menu);
}

}  // namespace stemma::ui
