#include "ui/dialogs.hpp"

#include <algorithm>

#include "text/plain.hpp"
#include "ui/virtual_list.hpp"

namespace stemma::ui {
namespace {

Confirmation cancel_or(Ui& ui, const ConfirmOptions& options, bool starts_on_cancel, bool disabled) {
    Confirmation answer = Confirmation::pending;
    dialog_buttons(ui, [&] {
        if (button(ui, options.cancel, {.autofocus = starts_on_cancel})) answer = Confirmation::cancelled;
        if (button(ui, options.confirm, {.kind = options.kind, .disabled = disabled})) answer = Confirmation::confirmed;
    });
    return answer;
}

}  // namespace

Confirmation confirm_dialog(Ui& ui, std::string_view title, const ConfirmOptions& options, const BodyRef& body) {
    Confirmation answer = Confirmation::pending;
    const bool dismissed = dialog(ui, title, {.close_button = false}, [&] {
        if (body) body();
        if (const Confirmation given = confirm_buttons(ui, options); given != Confirmation::pending) answer = given;
    });
    return dismissed ? Confirmation::cancelled : answer;
}

Confirmation confirm_buttons(Ui& ui, const ConfirmOptions& options) { return cancel_or(ui, options, true, false); }

Confirmation form_buttons(Ui& ui, std::string_view submit, bool disabled) {
    return cancel_or(ui, {submit, ButtonKind::primary}, false, disabled);
}

Confirmation prompt_dialog(Ui& ui, std::string_view title, std::string_view field, std::string& value,
                           const std::function<bool(std::string_view)>& accepts) {
    Confirmation answer = Confirmation::pending;
    const bool dismissed = dialog(ui, title, {}, [&] {
        const bool submitted = text_field(ui, field, value, {.autofocus = true}).submitted;
        const bool is_valid = !is_blank(value) && (!accepts || accepts(value));
        if (submitted && is_valid) answer = Confirmation::confirmed;
        const Confirmation given = form_buttons(ui, words<CommonWords>().save, !is_valid);
        if (given != Confirmation::pending) answer = given;
    });
    return dismissed ? Confirmation::cancelled : answer;
}

Rect place_list(Ui& ui, std::size_t count, float tallest, const std::function<void(std::size_t)>& row) {
    const float width = VirtualList::column_in({.width = ui.available_width() + 2 * space::xl}).width;
    float height = 0;
    for (std::size_t index = 0; index < count && height < tallest; ++index)
        height += ui.measure(width, {.gap = 0}, [&] { row(index); });
    return ui.place({ui.available_width(), std::min(height, tallest)}).inset(-space::xl, 0);
}

}  // namespace stemma::ui
