#pragma once

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "views/shell/desk.hpp"

namespace stemma::views {

/// Takes the keys that work anywhere, and shows the palette or the shortcut sheet. Call it in every pass, last.
void keyboard(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions);

/// For a row: opens the palette, and names its key.
void palette_button(ui::Ui& ui, const app::State& state, app::Actions& actions);

void palette(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions);
void shortcut_sheet(ui::Ui& ui, const app::State& state, app::Actions& actions);

}  // namespace stemma::views
