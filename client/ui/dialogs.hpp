#pragma once

#include <functional>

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
[[nodiscard]] Confirmation confirm_dialog(Ui& ui, std::string_view title, const ConfirmOptions& options,
                                          const BodyRef& body = {});
/// Its buttons, for a question that is asked in place.
[[nodiscard]] Confirmation confirm_buttons(Ui& ui, const ConfirmOptions& options);

/// A form's last row: Cancel, and `submit`.
[[nodiscard]] Confirmation form_buttons(Ui& ui, std::string_view submit, bool disabled = false);
/// A dialog that asks for one line, which must not be blank, nor one that `accepts` refuses.
[[nodiscard]] Confirmation prompt_dialog(Ui& ui, std::string_view title, std::string_view field, std::string& value,
                                         const std::function<bool(std::string_view)>& accepts = {});

/// Takes the place in a dialog for a list that is as tall as its rows, up to `tallest`. The list has margins of its
/// own, which take the place of the dialog's.
[[nodiscard]] Rect place_list(Ui& ui, std::size_t count, float tallest, const std::function<void(std::size_t)>& row);

}  // namespace stemma::ui
