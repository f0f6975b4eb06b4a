#pragma once

#include <string_view>

#include <imgui.h>

#include "ui/fonts.hpp"
#include "ui/geometry.hpp"
#include "ui/glyph_atlas.hpp"
#include "ui/input.hpp"
#include "ui/theme.hpp"

namespace stemma::ui {

/// Draws into the current ImGui window, in the theme's colours and with every edge on a device pixel.
class Painter {
public:
    Painter(Fonts& fonts, GlyphAtlas& glyphs, const Input& input) : fonts_(fonts), glyphs_(glyphs), input_(input) {}

    void fill(Rect box, Color color, float radius = 0);
    /// A border just inside `box`.
    void stroke(Rect box, Color color, float radius = 0, float thickness = 1);
    /// Filled, or with a `thickness`, a ring just inside `radius`.
    void circle(Point center, float radius, Color color, float thickness = 0);
    /// A square that stands on a corner, `radius` from its centre.
    void diamond(Point center, float radius, Color color);
    /// Leaves `from` and reaches `to` heading straight down: a line, or an S if they are not above one another.
    void connector(Point from, Point to, Color color, float thickness);
    /// A wavy line rightwards from `from`. Those that meet make one.
    void wave(Point from, float width, Color color);
    /// Only what shows around `box`, which the caller fills.
    void shadow(Rect box, float radius);
    /// A surface that floats over the page, with its border and shadow.
    void raised(Rect box, float radius);
    /// Three quarters of a circle, turned by `turns`.
    void arc(Point center, float radius, float turns, Color color);
    /// One line of text whose line box, `style.line_height` high, starts at `top_left`. Returns its width.
    float text(Point top_left, const TextStyle& style, Color color, std::string_view text);
    /// The same for text that is known to run one way.
    float run(Point top_left, const TextStyle& style, Color color, std::string_view text, bool leftwards);
    /// `texture` is the renderer's name for it. With a `tint`, its colours are multiplied by that.
    void picture(Rect box, unsigned texture, Color tint = color::paper);
    void icon(Point center, Icon icon, Color color, float size = icon_size);

    /// What can be seen at the moment: the page, cut down by the enclosing nodes that clip or scroll.
    [[nodiscard]] Rect visible() const;
    /// Until `ImGui::PopClipRect`.
    void push_clip(Rect box, bool within_current) const;
    [[nodiscard]] ImU32 resolve(Color color) const;

    bool muted = false;  ///< Nothing is drawn while a layout is only being measured.

private:
    [[nodiscard]] bool shows(Rect box) const;
    [[nodiscard]] float snap(float length) const;
    void glyph(const ImFontGlyph& found, Point at, ImU32 ink) const;

    Fonts& fonts_;
    GlyphAtlas& glyphs_;
    const Input& input_;
};

}  // namespace stemma::ui
