#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "ui/fonts.hpp"
#include "ui/geometry.hpp"
#include "ui/theme.hpp"

struct ImDrawData;
struct ImDrawList;
struct ImFontGlyph;

namespace stemma::ui {

/// Draws into Dear ImGui's draw list, with every edge on a device pixel.
class Painter {
public:
    Painter(Fonts& fonts, GlyphSource& glyphs);
    ~Painter();

    void fill(Rect box, Color color, float radius = 0);
    /// A border just inside `box`.
    void stroke(Rect box, Color color, float radius = 0, float thickness = 1);
    /// Filled, or with a `thickness`, a ring just inside `radius`.
    void circle(Point center, float radius, Color color, float thickness = 0);
    /// A square that stands on a corner, `radius` from its centre.
    void diamond(Point center, float radius, Color color);
    /// Leaves `from` and reaches `to` heading straight down: a line, or an S if they are not above one another.
    void connector(Point from, Point to, Color color, float thickness);
    /// Only what shows around `box`, which the caller fills.
    void shadow(Rect box, float radius);
    /// Three quarters of a circle, turned by `turns`.
    void arc(Point center, float radius, float turns, Color color);
    /// One line of text whose line box, `style.line_height` high, starts at `top_left`. Returns its width.
    float text(Point top_left, const TextStyle& style, Color color, std::string_view text);
    /// The same for text that is known to run one way.
    float run(Point top_left, const TextStyle& style, Color color, std::string_view text, bool leftwards);
    /// `texture` is the renderer's name for it.
    void picture(Rect box, unsigned texture);
    void icon(Point center, Icon icon, Color color, float size = icon_size);

    /// What can be seen at the moment: the page, cut down by the enclosing nodes that clip or scroll.
    [[nodiscard]] Rect visible() const;
    /// For the renderer: the lists that the last pass has drawn anew.
    [[nodiscard]] const ImDrawData& draw_data() const;
    /// What the page is cleared to, as 0xAABBGGRR. Without a GPU, drawing it would be most of a frame.
    [[nodiscard]] unsigned background() const { return resolve(color::page); }
    /// The whole page. A command with a callback stands for a part, whose own list is its data.
    [[nodiscard]] const ImDrawList& page_list() const;

private:
    friend class Ui;
    struct Surface;

    void begin(Size page, float pixel_ratio, bool dark);
    void end();
    /// Begins a pass that draws only parts.
    void resume();
    void leave_room_for_part(std::size_t index);
    void begin_part(std::size_t index, Rect clip);
    void end_part();
    /// Whether the glyphs are still where they were when the page was begun.
    [[nodiscard]] bool has_same_atlas() const;
    void open_list(ImDrawList& list, Rect clip);
    void push_clip(Rect box, bool within_current);
    void pop_clip();
    void set_layer(int layer);

    [[nodiscard]] bool shows(Rect box) const;
    [[nodiscard]] float snap(float length) const;
    [[nodiscard]] unsigned resolve(Color color) const;
    void glyph(const ImFontGlyph& found, Point at, unsigned ink);

    Fonts& fonts_;
    std::unique_ptr<Surface> surface_;
    ImDrawList* list_ = nullptr;
    ImDrawList* ground_ = nullptr;  ///< The list for what is in no layer: the page's, or a part's.
    int atlas_id_ = 0;
    float ratio_ = 1;
    bool dark_ = false;
    bool muted_ = false;  ///< While a layout is only being measured.
};

}  // namespace stemma::ui
