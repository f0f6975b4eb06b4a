#include <algorithm>

#include "ui/widgets.hpp"
#include "ui/words.hpp"

namespace stemma::ui {
namespace {

void panel(Ui& ui, std::string_view role, const CardOptions& options, const BodyRef& body) {
    const float width = ui.available_width();
    const ColumnOptions column{.gap = options.gap};
    const Rect box = ui.place({width, ui.measure(width - 2 * options.padding, column, body) + 2 * options.padding});
    if (ui.measuring()) return;

    ui.paint().fill(box, options.fill, options.radius);
    if (options.border) ui.paint().stroke(box, *options.border, options.radius);
    ui.node(options.name.empty() ? role : options.name,
            {.role = std::string(role), .name = std::string(options.name), .box = box},
            [&] { ui.column_at(box.inset(options.padding), column, body); });
}

Icon tone_icon(Tone tone) {
    switch (tone) {
        case Tone::success: return Icon{"circle-check"};
        case Tone::warning: return Icon{"triangle-alert"};
        case Tone::danger: return Icon{"circle-alert"};
        case Tone::neutral:
        case Tone::accent: break;
    }
    return Icon{"info"};
}

}  // namespace

void card(Ui& ui, const CardOptions& options, const BodyRef& body) {
    panel(ui, options.name.empty() ? "" : "group", options, body);
}

NodeId region(Ui& ui, std::string_view key, Node node, const BodyRef& body) {
    const float width = ui.available_width();
    node.box = ui.place({width, ui.measure(width, {}, body)});
    return ui.measuring() ? 0 : ui.node(key, node, [&] { ui.column_at(node.box, {}, body); });
}

void group(Ui& ui, std::string_view name, const BodyRef& body) {
    region(ui, name, {.role = "group", .name = std::string(name)}, body);
}

void problem_banner(Ui& ui, std::string_view problem) {
    if (!problem.empty()) banner(ui, Tone::danger, problem);
}

void banner(Ui& ui, Tone tone, std::string_view message, const BodyRef& actions) {
    const Color ink = tone_color(tone);
    const CardOptions look{.fill = ink.faded(0.08F), .border = ink.faded(0.25F), .padding = space::sm};
    panel(ui, tone == Tone::danger ? "alert" : "status", look, [&] {
        ui.row({.min_height = type::body.line_height}, [&] {
            ui.paint().icon(ui.place({space::xl, icon_size}).center(), tone_icon(tone), ink);
            ui.stretch([&] { text(ui, message); });
            if (actions) actions();
        });
    });
}

bool dismissible_banner(Ui& ui, Tone tone, std::string_view message, const BodyRef& actions) {
    bool dismissed = false;
    banner(ui, tone, message, [&] {
        if (actions) actions();
        dismissed |= icon_button(ui, words<CommonWords>().dismiss, Icon{"x"});
    });
    return dismissed;
}

void empty_state(Ui& ui, Rect box, Icon icon, std::string_view title, std::string_view sentence,
                 const BodyRef& action) {
    constexpr float disc = 48;
    scroll_area(ui, "empty", box, {.padding = space::xl, .max_width = 380, .middle = true}, [&] {
        ui.column({.centered = true}, [&] {
            const Rect mark = ui.place({disc, disc});
            ui.paint().circle(mark.center(), disc / 2, color::selected);
            ui.paint().icon(mark.center(), icon, color::accent, disc / 2);
            gap(ui, 0);
            heading(ui, title);
            text(ui, sentence, {.color = color::muted});
            if (!action) return;
            gap(ui, 0);
            action();
        });
    });
}

void scroll_area(Ui& ui, std::string_view key, Rect box, const ScrollOptions& options, const BodyRef& body) {
    const NodeId id = ui.id(key);
    float& offset = ui.local<float>(id);
    if (ui.measuring()) return;

    const ColumnOptions column{.gap = options.gap};
    Rect content = box.inset(options.padding).narrowed(options.max_width);
    const float height = ui.measure(content.width, column, body) + 2 * options.padding;
    offset = std::clamp(offset + ui.scrolled(id).y, 0.F, std::max(0.F, height - box.height));
    content.y += (options.middle ? std::max(0.F, box.height - height) / 2 : 0) - offset;
    ui.node(key, {.box = box, .scroll = Scroll{{box.width, height}, {0, offset}}},
            [&] { ui.column_at(content, column, body); });
}

}  // namespace stemma::ui
