#pragma once

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "views/shell/desk.hpp"

namespace stemma::views {

/// The members, the audit trail, one's own account or the code for a phone: whichever is open.
void team_dialog(ui::Ui& ui, const app::State& state, const Desk& desk, app::Actions& actions);

/// For a row. In a shared project, the session's author can hide it from the others.
void privacy_button(ui::Ui& ui, const app::State& state, app::Actions& actions);

/// Stands in for the message box when that has gone: says why, and keeps what was being typed within reach.
void closed_composer(ui::Ui& ui, const app::State& state, const Desk& desk);

/// Names whoever made the head by hand, if that was someone else.
void last_editor(ui::Ui& ui, const app::State& state, const Artifact& artifact);

}  // namespace stemma::views
