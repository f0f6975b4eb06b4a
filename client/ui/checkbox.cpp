#include "ui/widgets.hpp"

namespace stemma::ui {

bool checkbox(Ui& ui, std::string_view label, bool checked) {
    constexpr float side = 18;
    constexpr TextStyle style = type::small;
    Rect box = ui.place({side + space::lg + space::sm + ui.fonts().measure(style, label), ui.control_height()});
    if (ui.measuring()) return false;
    const NodeId id = ui.node(label, {.role = "checkbox", .name = std::string(label), .box = box, .selected = checked});
    const Rect tick = box.cut_left(side).inset(0, (box.height - side) / 2);
    if (checked) {
        ui.paint().fill(tick, color::accent, radius::code);
        ui.paint().icon(tick.center(), Icon{"check"}, color::on_fill, 14);
    } else {
        ui.paint().stroke(tick, ui.hovered(id) ? color::accent : color::outline, radius::code);
    }
    ui.paint().text({box.x + space::sm, box.center().y - style.line_height / 2}, style, color::text, label);
    return ui.clicked(id);
}

}  // namespace stemma::ui
