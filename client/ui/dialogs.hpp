#pragma once

#include "ui/widgets.hpp"
#include "ui/words.hpp"

namespace stemma::ui {

enum class Confirmation { pending, confirmed, cancelled };

struct ConfirmOptions {
    std::string_view confirm;  ///< The label of the button that goes ahead.
    ButtonKind kind = ButtonKind::danger;
    std::string_view cancel = words<CommonWords>().cancel;
};

/// A dialog that asks before something is done. Focus starts on the button that cancels.
[[nodiscard]] inline Confirmation confirm_dialog(
    Ui& ui, std::string_view title, const ConfirmOptions& options, const BodyRef& body = [] {}) {
    Confirmation answer = Confirmation::pending;
    const bool dismissed = dialog(ui, title, {.close_button = false}, [&] {
        body();
        dialog_buttons(ui, [&] {
            if (button(ui, options.cancel, {.autofocus = true})) answer = Confirmation::cancelled;
            if (button(ui, options.confirm, {.kind = options.kind})) answer = Confirmation::confirmed;
        });
    });
    return dismissed ? Confirmation::cancelled : answer;
}

}  // namespace stemma::ui
