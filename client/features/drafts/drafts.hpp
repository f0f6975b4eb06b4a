#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// Text that only this browser has.
namespace stemma::app {

/// What has been typed in forms and not yet sent. It is kept in localStorage, so it outlasts the form and the page.
using FormDrafts = std::map<std::string, std::string>;

/// The text of one field. `owner` is the id of the session, artifact or version that the form is about.
[[nodiscard]] inline std::string& form_draft(FormDrafts& drafts, std::string_view owner, std::string_view field) {
    return drafts[fmt::format("{}/{}", owner, field)];
}

/// The question before the only copy of something is destroyed.
struct AskToDiscard {
    std::string text;  ///< Shown, to say what would go.
    Action discard;    ///< Follows if the person agrees.
};

/// Erases one of the `FormDrafts`.
struct DiscardDraft {
    std::string key;
};

/// One that holds no words goes at once.
[[nodiscard]] Action ask_to_discard(const Outgoing& outgoing);

struct DraftsState {
    FormDrafts forms;
    std::optional<AskToDiscard> question;
    bool is_double_click = false;
};

void update(DraftsState& state, UpdateContext& ctx, const Action& action);
void discard_dialog(ui::Ui& ui, DraftsState& state, Actions& actions);

}  // namespace stemma::app
