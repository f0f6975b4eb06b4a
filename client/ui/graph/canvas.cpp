#include "ui/graph/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace stemma::ui::graph {
namespace {

constexpr float natural_row_height = 44;
constexpr float natural_lane_width = 18;
constexpr float min_label_width = 220;
constexpr float margin = space::sm;
/// Room that is always kept, so that a first branch does not push the labels aside.
constexpr std::size_t reserved_lanes = 3;

float as_float(std::size_t count) { return static_cast<float>(count); }

}  // namespace

void Canvas::place(Rect box, const Layout& layout) {
    box_ = box;
    rows_ = layout.rows.size();
    lanes_ = std::max(layout.lanes, reserved_lanes);
    scroll_to(offset_);
}

void Canvas::follow_input(Ui& ui, NodeId id) {
    const Point moved = pan_.follow(ui, id);
    scroll_to({offset_.x + moved.x, offset_.y + moved.y});
    if (const Zoom& pinch = ui.events().zoom; pinch.target == id) zoom_about(pinch.center, pinch.factor);
}

void Canvas::fit() {
    const float height = std::floor((box_.height - 2 * margin) / as_float(rows_));
    zoom_by(std::min(1.F, height / natural_row_height) / zoom_);
    scroll_to({0, offset_.y});
}

void Canvas::reveal(std::size_t row) {
    const float top = as_float(row) * row_height();
    const float lowest = top + row_height() + 2 * margin - box_.height;
    scroll_to({offset_.x, std::min(top, std::max(offset_.y, lowest))});
}

RowRange Canvas::visible_rows() const {
    const auto row_at = [&](float y) { return static_cast<std::size_t>(std::max(0.F, y - margin) / row_height()); };
    return {row_at(offset_.y), std::min(rows_, row_at(offset_.y + box_.height) + 1)};
}

Rect Canvas::row_box(std::size_t row) const {
    return {box_.x + margin - offset_.x, box_.y + margin + (as_float(row) * row_height() - offset_.y),
            content().width - 2 * margin, row_height()};
}

Rect Canvas::label_box(std::size_t row) const {
    Rect box = row_box(row);
    box.cut_left(gutter());
    box.cut_right(space::sm);
    return box;
}

Point Canvas::position(std::size_t row, std::size_t lane) const {
    const Rect box = row_box(row);
    return {box.x + space::sm + (as_float(lane) + 0.5F) * lane_width(), box.center().y};
}

float Canvas::mark_scale() const { return std::min(std::sqrt(zoom_), 3 * zoom_); }

void Canvas::draw_links(Painter& paint, const Layout& layout, const std::function<Color(const Link&)>& color_of) const {
    const auto [first, end] = visible_rows();
    for (auto link = std::ranges::lower_bound(layout.links, first, {}, &Link::to); link != layout.links.end(); ++link) {
        if (link->top < end) draw_link(paint, layout, *link, color_of(*link));
    }
    for (std::size_t row = first; row < end; ++row) {
        if (!layout.rows[row].has_stub) continue;
        const Point mark = position(row, layout.rows[row].lane);
        paint.connector({mark.x - lane_width() / 2, mark.y - row_height() / 2}, mark, color::outline, 1);
    }
}

void Canvas::draw_link(Painter& paint, const Layout& layout, const Link& link, Color color) const {
    const float thickness = link.kind == EdgeKind::source ? 1.25F : std::max(1.F, 2 * mark_scale());
    const auto [first, end] = visible_rows();
    const auto point_at = [&](std::size_t row) {
        return position(row, row == link.from || row == link.to ? layout.rows[row].lane : link.lane);
    };
    // Row by row, so that a link thousands of rows long costs no more than the rows in sight.
    for (std::size_t row = std::max(link.top + 1, first); row <= std::min(link.to, end); ++row) {
        const Point above = point_at(row - 1);
        const Point below = point_at(row);
        if (link.kind != EdgeKind::source || above.x != below.x) {
            paint.connector(above, below, color, thickness);
            continue;
        }
        const int dashes = std::max(1, static_cast<int>(row_height() / space::sm));
        const float step = row_height() / static_cast<float>(dashes);
        for (int dash = 0; dash < dashes; ++dash) {
            const float y = above.y + (static_cast<float>(dash) + 0.25F) * step;
            paint.connector({above.x, y}, {above.x, y + step / 2}, color, thickness);
        }
    }
}

// Whole pixels keep the rows' boxes in the mirror from changing as they scroll.
float Canvas::row_height() const { return std::round(natural_row_height * zoom_); }

float Canvas::lane_width() const { return std::round(natural_lane_width * mark_scale()); }

float Canvas::gutter() const { return as_float(lanes_) * lane_width() + space::md; }

Size Canvas::content() const {
    return {std::max(box_.width, gutter() + std::round(min_label_width * zoom_) + 2 * margin),
            as_float(rows_) * row_height() + 2 * margin};
}

void Canvas::scroll_to(Point offset) {
    const Size size = content();
    offset_ = {std::clamp(offset.x, 0.F, size.width - box_.width),
               std::clamp(offset.y, 0.F, std::max(0.F, size.height - box_.height))};
}

void Canvas::zoom_about(Point center, float factor) {
    const float depth = center.y - box_.y - margin;
    const float rows_above = (offset_.y + depth) / row_height();
    zoom_ = std::clamp(zoom_ * factor, min_zoom, max_zoom);
    scroll_to({offset_.x, std::round(rows_above * row_height() - depth)});
}

}  // namespace stemma::ui::graph
