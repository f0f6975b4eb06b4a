// Draws a row of the graph. A person's version is a disc and a model's a diamond, so colour is never the only sign.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "features/lineage/row.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

namespace color = ui::color;
namespace space = ui::space;

constexpr float min_zoom_for_one_line = 0.36F;
constexpr float min_zoom_for_two_lines = 0.85F;

/// In whole pixels, so that a pinch asks for few sizes of glyph. Text does not shrink below a caption's size.
ui::TextStyle zoomed(ui::TextStyle style, float zoom) {
    style.size = std::max(ui::type::caption.size, std::round(style.size * zoom));
    style.line_height = std::round(style.size * 4 / 3);
    return style;
}

void draw_tag(ui::Ui& ui, ui::Rect& box, const ui::TextStyle& style, const RowLook::Tag& tag) {
    const float height = std::min(box.height, style.line_height + space::xs);
    const float width = std::ceil(ui.fonts().measure(style, tag.label)) + 2 * space::sm;
    const ui::Rect pill = box.cut_right(width).inset(0, (box.height - height) / 2);
    box.cut_right(space::xs);
    const ui::Color ink = ui::tone_color(tag.tone);
    ui.paint().fill(pill, ink.faded(0.12F), height / 2);
    ui.paint().text({pill.x + space::sm, pill.center().y - style.line_height / 2}, style, ink, tag.label);
}

void draw_toggle(ui::Painter& paint, ui::Point center, float scale, const RowLook& look) {
    const float half = 8 * scale;
    const ui::Rect box{center.x - half, center.y - half, 2 * half, 2 * half};
    const bool is_run = look.mark == RowLook::Mark::run;
    const float radius = is_run ? half : half / 2;
    paint.fill(box, is_run ? color::raised : color::muted, radius);
    if (is_run) paint.stroke(box, color::outline, radius);
    if (scale < 0.6F) return;
    paint.icon(center, look.open ? ui::Icon{"chevron-down"} : ui::Icon{"chevron-right"},
               is_run ? color::text : color::on_fill, 2 * std::round(6 * scale));
}

}  // namespace

void draw_mark(ui::Painter& paint, ui::Point center, float scale, const RowLook& look) {
    if (look.head) {
        paint.circle(center, 10.5F * scale, color::page);
        paint.circle(center, 10.5F * scale, color::accent, std::max(1.F, 1.5F * scale));
    }
    switch (look.mark) {
        case RowLook::Mark::person:
            return paint.circle(center, 5.5F * scale, look.dimmed ? color::outline : color::teal);
        case RowLook::Mark::model: return paint.diamond(center, 7 * scale, look.dimmed ? color::outline : color::plum);
        case RowLook::Mark::automatic:
            paint.circle(center, 5 * scale, color::page);
            return paint.circle(center, 5 * scale, color::muted, std::max(1.F, 1.5F * scale));
        case RowLook::Mark::collection:
        case RowLook::Mark::run: return draw_toggle(paint, center, scale, look);
    }
}

void draw_label(ui::Ui& ui, ui::Rect box, float zoom, const RowLook& look) {
    if (zoom < min_zoom_for_one_line) return;
    const ui::TextStyle heading = zoomed(ui::type::control, zoom);
    const ui::TextStyle caption = zoomed(ui::type::caption, zoom);
    for (const RowLook::Tag& tag : look.tags | std::views::reverse) draw_tag(ui, box, caption.with_weight(500), tag);

    const bool two_lines = zoom >= min_zoom_for_two_lines && !look.detail.empty();
    ui::Rect below = box.inset(0, (box.height - heading.line_height - caption.line_height) / 2);
    ui::Rect line = two_lines ? below.cut_top(heading.line_height) : box;
    ui::write_fitted(ui, line, heading, look.dimmed ? color::muted : color::text, look.heading);
    ui::write_fitted(ui, line, heading.with_weight(400), color::muted, look.aside);
    ui::write_fitted(ui, two_lines ? below : line, caption, color::muted, look.detail);
}

}  // namespace stemma::app
