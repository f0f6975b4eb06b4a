#pragma once

#include <string>

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "views/shell/desk.hpp"

// The screens that come before the work, and Settings.
namespace stemma::views {

void first_run_screen(ui::Ui& ui, const app::State& state, app::Actions& actions);
void settings_dialog(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions);

/// Asks first, if anything is unsent.
void sign_out_button(ui::Ui& ui, Desk& desk, app::Actions& actions);

}  // namespace stemma::views
