// The widgets that float over the page.
#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/menu.hpp"
#include "ui/widgets.hpp"
#include "ui/words.hpp"

namespace stemma::ui {
namespace {

/// Adds a popup with `surface` on it. Returns whether Escape or a click beside the surface dismissed it.
bool dismissible_popup(Ui& ui, std::string_view key, Node backdrop, const BodyRef& surface) {
    backdrop.keys = {"Escape"};
    const NodeId id = ui.popup(key, std::move(backdrop), surface);
    return ui.clicked(id) || ui.key_pressed(id, "Escape");
}

/// Under `anchor` if there is room, otherwise above it, and in any case on the page.
Rect menu_box(Ui& ui, Rect anchor, const std::vector<MenuItem>& items) {
    constexpr float min_width = 184;
    constexpr float max_width = 320;
    const Rect page = ui.page().inset(space::sm);
    float width = min_width;
    for (const MenuItem& item : items)
        width = std::max(width, std::ceil(ui.fonts().measure(type::small, item.label)) + space::xxl + space::xl);
    width = std::min({width, max_width, page.width});
    const float height = std::min(page.height, static_cast<float>(items.size()) * ui.control_height() + 2 * space::xs);
    const bool fits = anchor.bottom() + height + space::md <= ui.page().height;
    return {std::max(page.x, anchor.right() - width),
            std::max(page.y, fits ? anchor.bottom() + space::xs : anchor.y - height - space::xs), width, height};
}

bool menu_item(Ui& ui, Rect box, const MenuItem& item) {
    const NodeId id = ui.node(item.label, {.role = "menuitem", .text = std::string(item.label), .box = box});
    if (ui.hovered(id)) ui.paint().fill(box, color::hover, radius::control);
    const Point mark = box.cut_left(space::xxl).center();
    if (item.icon) ui.paint().icon(mark, item.icon, item.danger ? color::danger : color::muted);
    ui.paint().text({box.x, mark.y - type::small.line_height / 2}, type::small,
                    item.danger ? color::danger : color::text,
                    ui.fonts().ellipsize(type::small, item.label, box.width));
    return ui.clicked(id);
}

}  // namespace

bool dialog(Ui& ui, std::string_view title, const DialogOptions& options, const BodyRef& body) {
    bool closed = false;
    const Body contents = [&] {
        ui.row({}, [&] {
            ui.stretch([&] { heading(ui, title); });
            if (options.close_button && icon_button(ui, words<CommonWords>().close, Icon{"x"})) closed = true;
        });
        body();
    };
    const bool dismissed = dismissible_popup(ui, title, {}, [&] {
        const ScrollOptions inside{.padding = space::xl, .gap = space::lg, .max_width = options.width};
        Rect box = ui.page().inset(space::md).narrowed(options.width);
        const float width = box.width - 2 * inside.padding;
        const float footer_height = options.footer ? ui.measure(width, {}, options.footer) + 2 * space::md : 0;
        const float height = ui.measure(width, {.gap = inside.gap}, contents) + footer_height;
        box = box.inset(0, std::max(0.F, box.height - height - 2 * inside.padding) / 2);

        ui.paint().fill(ui.page(), color::scrim);
        ui.paint().raised(box, radius::dialog);
        ui.node("dialog", {.role = "dialog", .name = std::string(title), .box = box}, [&] {
            const Rect footer = box.cut_bottom(footer_height);
            scroll_area(ui, "contents", box, inside, contents);
            if (!options.footer) return;
            ui.paint().fill(Rect(footer).cut_top(1), color::divider);
            ui.column_at(footer.inset(inside.padding, space::md), {}, options.footer);
        });
    });
    return dismissed || closed;
}

void dialog_buttons(Ui& ui, const BodyRef& buttons) {
    ui.row({}, [&] {
        ui.stretch();
        buttons();
    });
}

std::optional<std::size_t> menu_button(Ui& ui, std::string_view name, const std::vector<MenuItem>& items, bool quiet) {
    const Rect anchor = ui.place({ui.control_height(), ui.control_height()});
    if (ui.measuring()) return {};
    const NodeId popup = ui.id("popup");
    const NodeId id =
        ui.node("menu", {.role = "button", .name = std::string(name), .box = anchor, .expanded = ui.is_open(popup)});
    const bool open = ui.is_open(popup) || ui.clicked(id);
    if (open || ui.hovered(id)) ui.paint().fill(anchor.inset(2), color::muted.faded(0.12F), radius::control);
    if (open || !quiet || ui.focused(id)) ui.paint().icon(anchor.center(), Icon{"ellipsis"}, color::muted);
    return open ? menu_popup(ui, "popup", name, anchor, items) : std::nullopt;
}

std::optional<std::size_t> menu_popup(Ui& ui, std::string_view key, std::string_view name, Rect anchor,
                                      const std::vector<MenuItem>& items) {
    const NodeId popup = ui.id(key);
    std::optional<std::size_t> picked;
    const bool dismissed = dismissible_popup(ui, key, {.role = "region", .name = std::string(name)}, [&] {
        const Rect box = menu_box(ui, anchor, items);
        ui.paint().raised(box, radius::card);
        Node menu{.role = "menu", .name = std::string(name), .box = box};
        const float height = static_cast<float>(items.size()) * ui.control_height() + 2 * space::xs;
        float& offset = ui.local<float>(ui.id("menu"));
        offset = std::clamp(offset + ui.scrolled(ui.id("menu")).y, 0.F, std::max(0.F, height - box.height));
        if (height > box.height) menu.scroll = Scroll{{box.width, height}, {0, offset}};
        ui.node("menu", std::move(menu), [&] {
            Rect rest = box.inset(space::xs);
            rest.y -= offset;
            for (std::size_t index = 0; index < items.size(); ++index) {
                if (menu_item(ui, rest.cut_top(ui.control_height()), items[index])) picked = index;
            }
        });
    });
    if (dismissed || picked) ui.close(popup);
    return picked;
}

}  // namespace stemma::ui
