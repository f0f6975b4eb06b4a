#pragma once

#include <algorithm>

// Every length in the client is in CSS pixels, measured from the page's top left corner.
namespace stemma::ui {

struct Point {
    float x = 0;
    float y = 0;

    bool operator==(const Point&) const = default;
};

struct Size {
    float width = 0;
    float height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] float right() const { return x + width; }
    [[nodiscard]] float bottom() const { return y + height; }
    [[nodiscard]] Point center() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    /// The smallest that holds both.
    [[nodiscard]] Rect joined(const Rect& other) const {
        const float left = std::min(x, other.x);
        const float top = std::min(y, other.y);
        return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
    }
    [[nodiscard]] Rect inset(float all) const { return inset(all, all); }
    [[nodiscard]] Rect inset(float sides, float ends) const {
        return {x + sides, y + ends, std::max(0.F, width - 2 * sides), std::max(0.F, height - 2 * ends)};
    }
    /// The middle of this rectangle, at most `max_width` wide.
    [[nodiscard]] Rect narrowed(float max_width) const { return inset(std::max(0.F, width - max_width) / 2, 0); }

    // Each removes a strip from this rectangle and returns the strip.
    Rect cut_top(float size) {
        y += size;
        height -= size;
        return {x, y - size, width, size};
    }
    Rect cut_bottom(float size) {
        height -= size;
        return {x, bottom(), width, size};
    }
    Rect cut_left(float size) {
        x += size;
        width -= size;
        return {x - size, y, size, height};
    }
    Rect cut_right(float size) {
        width -= size;
        return {right(), y, size, height};
    }

    bool operator==(const Rect&) const = default;
};

}  // namespace stemma::ui
