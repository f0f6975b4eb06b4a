#include "ui/painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace stemma::ui {
namespace {

ImDrawList& draw_list() { return *ImGui::GetWindowDrawList(); }

/// One instruction in WebAssembly, where std::round is a call.
float nearest(float value) { return std::floor(value + 0.5F); }

/// An emoji is the same both ways, and a font may not join one that is made to run leftwards.
std::string to_draw(std::string_view cluster, bool leftwards) {
    const bool turns = leftwards && (cluster.size() <= 3 || may_run_leftwards(cluster));
    return std::string(turns ? leftward_override : "").append(cluster);
}

}  // namespace

void Painter::push_clip(Rect box, bool within_current) const {
    ImGui::PushClipRect({snap(box.x), snap(box.y)}, {snap(box.right()), snap(box.bottom())}, within_current);
}

Rect Painter::visible() const {
    const ImVec2 min = draw_list().GetClipRectMin();
    const ImVec2 max = draw_list().GetClipRectMax();
    return {min.x, min.y, max.x - min.x, max.y - min.y};
}

bool Painter::shows(Rect box) const { return !muted && visible().overlaps(box); }

float Painter::snap(float length) const { return nearest(length * input_.pixel_ratio) / input_.pixel_ratio; }

ImU32 Painter::resolve(Color color) const {
    const std::uint32_t rgb = input_.dark ? color.dark : color.light;
    return IM_COL32((rgb >> 16) & 0xFF, (rgb >> 8) & 0xFF, rgb & 0xFF, std::lround(color.opacity * 255));
}

void Painter::fill(Rect box, Color color, float radius) {
    if (!shows(box)) return;
    const ImVec2 min{snap(box.x), snap(box.y)};
    // A hairline keeps one thickness wherever it falls.
    const auto extent = [&](float start, float size) {
        return size <= 1 ? std::max(1.F, std::floor(size * input_.pixel_ratio)) / input_.pixel_ratio
                         : snap(start + size) - snap(start);
    };
    draw_list().AddRectFilled(min, min + ImVec2{extent(box.x, box.width), extent(box.y, box.height)}, resolve(color),
                              radius);
}

void Painter::stroke(Rect box, Color color, float radius, float thickness) {
    if (!shows(box)) return;
    const float width = std::max(1.F, std::floor(thickness * input_.pixel_ratio)) / input_.pixel_ratio;
    const ImVec2 half{width / 2, width / 2};
    draw_list().PathRect(ImVec2{snap(box.x), snap(box.y)} + half, ImVec2{snap(box.right()), snap(box.bottom())} - half,
                         radius - width / 2);
    draw_list().PathStroke(resolve(color), ImDrawFlags_Closed, width);
}

void Painter::circle(Point center, float radius, Color color, float thickness) {
    if (muted) return;
    const ImVec2 middle{snap(center.x), snap(center.y)};
    if (thickness == 0) return draw_list().AddCircleFilled(middle, radius, resolve(color));
    // AddCircle itself takes half a pixel off.
    draw_list().AddCircle(middle, radius + 0.5F - thickness / 2, resolve(color), 0, thickness);
}

void Painter::diamond(Point center, float radius, Color color) {
    if (!muted) draw_list().AddNgonFilled({snap(center.x), snap(center.y)}, radius, resolve(color), 4);
}

void Painter::connector(Point from, Point to, Color color, float thickness) {
    if (muted) return;
    const ImVec2 start{snap(from.x), snap(from.y)};
    const ImVec2 end{snap(to.x), snap(to.y)};
    const float middle = (start.y + end.y) / 2;
    draw_list().PathLineTo(start);
    if (start.x == end.x) {
        draw_list().PathLineTo(end);
    } else {
        draw_list().PathBezierCubicCurveTo({start.x, middle}, {end.x, middle}, end, 12);
    }
    draw_list().PathStroke(resolve(color), ImDrawFlags_None, thickness);
}

void Painter::wave(Point from, float width, Color color) {
    constexpr float height = 1.2F;
    constexpr float turn_per_pixel = 1.05F;
    if (!shows({from.x, from.y - height, width, 2 * height})) return;
    for (int step = 0; step <= static_cast<int>(std::ceil(width)); ++step) {
        const float x = from.x + std::min(static_cast<float>(step), width);
        draw_list().PathLineTo({x, from.y + height * std::sin(x * turn_per_pixel)});
    }
    draw_list().PathStroke(resolve(color));
}

void Painter::shadow(Rect box, float radius) {
    box.y += space::xs;
    for (const float spread : {12.F, 9.F, 6.F, 4.F, 2.F, 0.F})
        stroke(box.inset(-spread), color::shadow, radius + spread, spread + space::xs + 1);
}

void Painter::raised(Rect box, float radius) {
    shadow(box, radius);
    fill(box, color::raised, radius);
    stroke(box, color::divider, radius);
}

void Painter::arc(Point center, float radius, float turns, Color color) {
    if (muted) return;
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    draw_list().PathArcTo({center.x, center.y}, radius, turns * turn, (turns + 0.75F) * turn);
    draw_list().PathStroke(resolve(color), ImDrawFlags_None, 1.5F);
}

float Painter::text(Point top_left, const TextStyle& style, Color color, std::string_view text) {
    const BidiLevels directions = fonts_.directions(text);
    if (directions.all_rightwards()) return run(top_left, style, color, text, false);
    float width = 0;
    for (const BidiRun& stretch : directions.order(text, 0, text.size())) {
        width += run({top_left.x + width, top_left.y}, style, color,
                     text.substr(stretch.begin, stretch.end - stretch.begin), stretch.leftwards());
    }
    return width;
}

float Painter::run(Point top_left, const TextStyle& style, Color color, std::string_view text, bool leftwards) {
    const Rect seen = visible().inset(-2);
    if (muted || top_left.y >= seen.bottom() || top_left.y + style.line_height <= seen.y)
        return fonts_.measure(style, text);
    const float top = snap(top_left.y);
    const ImU32 ink = resolve(color);
    const float ratio = input_.pixel_ratio;
    float x = top_left.x;
    const auto draw = [&](std::string_view cluster, float advance) {
        const auto last_byte = static_cast<unsigned char>(cluster.back());
        if (last_byte > ' ' && x < seen.right() && seen.x < x + advance) {
            const float steps = advance < style.size ? GlyphAtlas::pen_positions : 1;
            const float pen = nearest(x * ratio * steps) / steps;
            const float pixel = std::floor(pen);
            const float position = nearest((pen - pixel) * steps);
            glyph(!leftwards && cluster.size() == 1 && last_byte < 0x80
                      ? glyphs_.find_letter(style, last_byte, static_cast<int>(position))
                      : glyphs_.find({.style = style, .text = to_draw(cluster, leftwards), .shift = position / steps}),
                  {pixel / ratio, top}, ink);
        }
        x += advance;
    };
    if (const auto advances = fonts_.letter_advances(style, text); !advances.empty() && !leftwards) {
        for (const char& letter : text) draw({&letter, 1}, advances[static_cast<unsigned char>(letter)]);
    } else {
        std::vector<Cluster> clusters = fonts_.clusters(style, text);
        if (leftwards) std::ranges::reverse(clusters);
        for (const Cluster& cluster : clusters) draw(cluster.text, cluster.advance);
    }
    return x - top_left.x;
}

void Painter::picture(Rect box, unsigned texture, Color tint) {
    if (!shows(box)) return;
    const ImVec2 corner{snap(box.x), snap(box.y)};
    draw_list().AddImage(ImTextureID{texture}, corner, corner + ImVec2{box.width, box.height}, {0, 0}, {1, 1},
                         resolve(tint));
}

void Painter::icon(Point center, Icon icon, Color color, float size) {
    const Rect box{center.x - size / 2, center.y - size / 2, size, size};
    if (!shows(box)) return;
    glyph(glyphs_.find({.style = {size, size}, .text = std::string(icon.name), .icon = true}),
          {snap(box.x), snap(box.y)}, resolve(color));
}

void Painter::glyph(const ImFontGlyph& found, Point at, ImU32 ink) const {
    if (!found.Visible) return;
    const ImVec2 origin{at.x, at.y};
    const float ratio = input_.pixel_ratio;
    ImDrawList& list = draw_list();
    list.PrimReserve(6, 4);
    list.PrimRectUV(origin + ImVec2{found.X0, found.Y0} / ratio, origin + ImVec2{found.X1, found.Y1} / ratio,
                    {found.U0, found.V0}, {found.U1, found.V1}, found.Colored ? ink | ~IM_COL32_A_MASK : ink);
}

}  // namespace stemma::ui
