#pragma once

#include <cstddef>
#include <functional>

#include "ui/graph/layout.hpp"
#include "ui/graph/pan.hpp"
#include "ui/ui.hpp"

namespace stemma::ui::graph {

/// The rows from `first` up to, but without, `end`.
struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A window on a layout, which pans and zooms. It turns rows and lanes into places on the page.
class Canvas {
public:
    static constexpr float min_zoom = 0.125F;
    static constexpr float max_zoom = 1.75F;

    /// Call first in each pass.
    void place(Rect box, const Layout& layout);
    /// Applies the scrolling, dragging and pinching that node `id` has had.
    void follow_input(Ui& ui, NodeId id);
    /// Whether the last press went on to pan, so that the click which ends it means nothing.
    [[nodiscard]] bool dragged() const { return pan_.dragged(); }

    void zoom_by(float factor) { zoom_about(box_.center(), factor); }
    /// Zooms out as far as it takes, or as it can, to show every row.
    void fit();
    /// Scrolls no further than it takes to show `row`.
    void reveal(std::size_t row);

    [[nodiscard]] float zoom() const { return zoom_; }
    [[nodiscard]] Scroll scroll() const { return {content(), offset_}; }
    [[nodiscard]] RowRange visible_rows() const;
    [[nodiscard]] Rect row_box(std::size_t row) const;
    /// The part of a row that lies right of the lanes.
    [[nodiscard]] Rect label_box(std::size_t row) const;
    [[nodiscard]] Point position(std::size_t row, std::size_t lane) const;
    /// What marks and lines are multiplied by. They shrink more slowly than rows, to stay visible.
    [[nodiscard]] float mark_scale() const;

    /// Draws the links and stubs that are in sight. A source's link is dashed.
    void draw_links(Painter& paint, const Layout& layout, const std::function<Color(const Link&)>& color_of) const;

private:
    [[nodiscard]] float row_height() const;
    [[nodiscard]] float lane_width() const;
    [[nodiscard]] float gutter() const;
    [[nodiscard]] Size content() const;
    void scroll_to(Point offset);
    void zoom_about(Point center, float factor);
    void draw_link(Painter& paint, const Layout& layout, const Link& link, Color color) const;

    Rect box_;
    std::size_t rows_ = 0;
    std::size_t lanes_ = 0;
    float zoom_ = 1;
    Point offset_;
    Pan pan_;
};

}  // namespace stemma::ui::graph
