#pragma once

#include <string_view>

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "views/shell/desk.hpp"

namespace stemma::views {

/// The tab `state.tab`, under the row of tabs. Unless it stands `alone` on the page, its width can be changed.
void side_pane(ui::Ui& ui, ui::Rect box, bool alone, const app::State& state, Desk& desk, app::Actions& actions);

/// Opens the side pane on the tab that has most to show.
void side_pane_button(ui::Ui& ui, const app::State& state, app::Actions& actions);
void open_side_pane(const app::State& state, app::Actions& actions);

/// Takes the top of `pane` for a row of `items`.
void pane_header(ui::Ui& ui, ui::Rect& pane, const ui::Body& items);
/// What scrolls in a pane, as a `Ui::part`.
void pane_body(ui::Ui& ui, std::string_view name, const app::Actions& actions, ui::Body body);

}  // namespace stemma::views
