#pragma once

#include "app/action.hpp"
#include "ui/ui.hpp"

// The screens that come before any project.
namespace stemma::views {

void sign_in_screen(ui::Ui& ui, const app::State& state, app::Actions& actions);
/// Where an invitation or a reset link leads.
void password_screen(ui::Ui& ui, const app::State& state, app::Actions& actions);
void no_project_screen(ui::Ui& ui, const app::State& state, const ui::Body& buttons);

}  // namespace stemma::views
