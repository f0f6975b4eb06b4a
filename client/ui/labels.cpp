// The widgets that only show something.
#include <algorithm>
#include <cmath>

#include "ui/bidi_text.hpp"
#include "ui/widgets.hpp"

namespace stemma::ui {

void text(Ui& ui, std::string_view content, const TextOptions& options) {
    const TextStyle& style = options.style;
    const float room = ui.available_width();
    const std::string shortened = options.single_line ? ui.fonts().ellipsize(style, content, room) : "";
    const auto lines =
        options.single_line ? std::vector<std::string_view>{shortened} : ui.fonts().wrap(style, content, room);

    float width = 0;
    for (const std::string_view line : lines) width = std::max(width, ui.fonts().measure(style, line));
    const BidiText bidi(ui.fonts(), style, options.single_line ? shortened : content);
    // Text that starts at the right takes the whole width of a column.
    if (bidi.starts_right() && !ui.in_row() && !ui.centered()) width = std::floor(room);
    const Rect box = ui.place({std::ceil(width), static_cast<float>(lines.size()) * style.line_height});
    if (ui.measuring()) return;

    Rect rest = box;
    for (const std::string_view line : lines) {
        const Rect strip = rest.cut_top(style.line_height);
        bidi.paint(ui.paint(), ui.centered() ? strip.narrowed(ui.fonts().measure(style, line)) : strip, options.color,
                   line);
        if (!options.struck) continue;
        Rect stroke = strip;
        stroke.cut_top(std::floor(style.line_height / 2));
        stroke = stroke.cut_top(1);
        const float length = ui.fonts().measure(style, line);
        ui.paint().fill(bidi.starts_right() ? stroke.cut_right(length) : stroke.cut_left(length), options.color);
    }
    ui.node("text", {.role = options.heading_level > 0 ? "heading" : "",
                     .text = std::string(content),
                     .box = box,
                     .style = style,
                     .level = options.heading_level,
                     .clips = true});
}

void write_fitted(Ui& ui, Rect& line, const TextStyle& style, Color ink, std::string_view text) {
    if (text.empty() || line.width < 2 * style.size) return;
    const Point at{line.x, line.center().y - style.line_height / 2};
    line.cut_left(ui.paint().text(at, style, ink, ui.fonts().ellipsize(style, text, line.width)) + 6);
}

void heading(Ui& ui, std::string_view content, int level) {
    const TextStyle style = level == 1 ? type::title : level == 2 ? type::heading : type::small.with_weight(600);
    text(ui, content, {.style = style, .heading_level = level});
}

void icon(Ui& ui, Icon icon, Color color, float size) {
    ui.paint().icon(ui.place({size, std::max(size, type::small.line_height)}).center(), icon, color, size);
}

void divider(Ui& ui) { ui.paint().fill(ui.place({ui.available_width(), 1}), color::divider); }

void gap(Ui& ui, float height) { ui.place({0, height}); }

Color tone_color(Tone tone) {
    switch (tone) {
        case Tone::accent: return color::accent;
        case Tone::success: return color::success;
        case Tone::warning: return color::warning;
        case Tone::danger: return color::danger;
        case Tone::neutral: break;
    }
    return color::muted;
}

void badge(Ui& ui, std::string_view label, Tone tone, Icon icon) {
    constexpr TextStyle style = type::caption.with_weight(500);
    constexpr float height = 22;
    const float lead = icon ? style.size + space::xs : 0;
    const Rect box = ui.place({std::ceil(ui.fonts().measure(style, label)) + lead + 2 * space::sm, height});
    const Color ink = tone_color(tone);
    Rect inner = box.inset(space::sm, (height - style.line_height) / 2);
    ui.paint().fill(box, ink.faded(0.1F), height / 2);
    if (icon) ui.paint().icon({inner.x + style.size / 2, box.center().y}, icon, ink, style.size);
    inner.cut_left(lead);
    ui.paint().text({inner.x, inner.y}, style, ink, label);
    ui.node("badge", {.text = std::string(label), .box = inner, .style = style, .clips = true});
}

void spinner(Ui& ui, std::string_view label) {
    constexpr double turn_ms = 1200;
    constexpr double step_ms = turn_ms / 12;
    ui.row({}, [&] {
        const Rect box = ui.place({icon_size, icon_size});
        const bool turning = !ui.input().reduced_motion && ui.paint().visible().overlaps(box);
        const double turns = turning ? std::fmod(ui.input().time_ms, turn_ms) / turn_ms : 0;
        ui.paint().arc(box.center(), 6, static_cast<float>(turns), color::accent);
        if (turning) ui.request_frame(step_ms);
        if (!label.empty()) text(ui, label, {.color = color::muted});
    });
}

void progress_bar(Ui& ui, std::string_view name, float share_done) {
    constexpr float height = 6;
    Rect bar = ui.place({ui.available_width(), height});
    ui.node("progress", {.role = "progressbar", .name = std::string(name), .box = bar});
    ui.paint().fill(bar, color::divider, height / 2);
    ui.paint().fill(bar.cut_left(std::max(height, bar.width * std::min(share_done, 1.F))), color::accent, height / 2);
}

}  // namespace stemma::ui
