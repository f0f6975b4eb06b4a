#include <algorithm>

#include "ui/bidi_text.hpp"
#include "ui/widgets.hpp"

namespace stemma::ui {
namespace {

/// The browser draws a field's text, which would show through a dialog. So under one, the canvas stands in.
void paint_field_text(Ui& ui, Rect box, std::string_view value, const FieldOptions& options) {
    if (options.password) return;
    const std::string_view shown = value.empty() ? options.placeholder : value;
    const BidiText bidi(ui.fonts(), options.style, shown);
    for (const std::string_view line : ui.fonts().wrap(options.style, shown, box.width, options.max_lines)) {
        if (box.height < options.style.line_height) break;
        bidi.paint(ui.paint(), box.cut_top(options.style.line_height), value.empty() ? color::muted : color::text,
                   line);
    }
}

FieldResult editor(Ui& ui, std::string_view name, std::string& value, const FieldOptions& options) {
    FieldResult result{.id = ui.id(name)};
    result.changed = ui.events().edited == result.id;
    if (result.changed) value = ui.events().value;
    result.submitted = ui.key_pressed(result.id, "Enter") || ui.key_pressed(result.id, "Mod+Enter");
    if (ui.focused(result.id)) result.selection = ui.input().selection;

    const float width = ui.available_width();
    const float side = options.framed ? space::md : 0;
    const float end = options.framed ? std::max(6.F, (ui.control_height() - options.style.line_height) / 2) : 0;
    const std::size_t lines =
        std::max(options.min_lines, ui.fonts().wrap(options.style, value, width - 2 * side, options.max_lines).size());
    const Rect frame = ui.place({width, static_cast<float>(lines) * options.style.line_height + 2 * end});
    if (ui.measuring()) return result;

    const Rect box = frame.inset(side, end);
    if (options.framed) {
        const bool active = ui.focused(result.id);
        ui.paint().fill(frame, color::page, radius::control);
        ui.paint().stroke(frame, active ? color::accent : color::outline, radius::control, active ? 2 : 1);
    }
    const bool drawn = ui.covered() || (options.in_place && !ui.focused(result.id));
    if (drawn) paint_field_text(ui, box, value, options);
    const char* kind = options.max_lines > 1 ? "multiline" : options.password ? "password" : "text";
    ui.node(name,
            {.name = std::string(name),
             .box = box,
             .style = options.style,
             .keys = options.submits ? std::vector<std::string>{"Enter", "Mod+Enter"} : std::vector<std::string>{},
             .autofocus = options.autofocus,
             .editor = Editor{kind, value, std::string(options.placeholder), drawn}});
    if (options.framed && ui.events().presses > 0 && !ui.covered() && frame.contains(ui.input().pointer.position)) {
        ui.focus(result.id);
    }
    return result;
}

}  // namespace

FieldResult text_field(Ui& ui, std::string_view name, std::string& value, const FieldOptions& options) {
    if (!options.labelled) return editor(ui, name, value, options);
    FieldResult result;
    ui.column({.gap = 6}, [&] {
        // Drawn only: the field itself carries the name.
        const Rect label = ui.place({ui.available_width(), type::control.line_height});
        ui.paint().text({label.x, label.y}, type::control, color::text, name);
        result = editor(ui, name, value, options);
    });
    return result;
}

}  // namespace stemma::ui
