#include "ui/graph/pan.hpp"

#include <cmath>

namespace stemma::ui::graph {

Point Pan::follow(Ui& ui, NodeId id) {
    constexpr float drag_threshold = 4;
    Point total = ui.scrolled(id);
    const Pointer& pointer = ui.input().pointer;
    if (ui.events().presses > 0) {
        dragged_ = false;
        drag_from_ = ui.hovered(id) ? std::optional(pointer.position) : std::nullopt;
    }
    if (!drag_from_) return total;
    const Point moved{pointer.position.x - drag_from_->x, pointer.position.y - drag_from_->y};
    dragged_ |= std::hypot(moved.x, moved.y) > drag_threshold;
    if (dragged_) {
        total = {total.x - moved.x, total.y - moved.y};
        drag_from_ = pointer.position;
    }
    if (!pointer.down) drag_from_.reset();
    return total;
}

}  // namespace stemma::ui::graph
