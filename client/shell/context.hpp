#pragma once

#include <string_view>

#include "shell/app.hpp"

namespace stemma::app {

/// What the shell lays the page out with. It hands each feature's views only their own part.
struct ShellContext : PaneContext {
    AppState& app;
    Timestamp now = 0;
};

/// The project and its sessions. When it stands `alone` on the page, it offers the way back.
void sidebar(const ShellContext& ctx, ui::Rect box, bool alone);
/// The open tab, under the row of tabs. Unless it stands `alone` on the page, its width can be changed. `finds` if
/// Ctrl+F is for this pane.
void side_pane(const ShellContext& ctx, ui::Rect box, bool alone, bool finds);

/// Takes the top of `pane` for a row of `items`.
void pane_header(ui::Ui& ui, ui::Rect& pane, const ui::BodyRef& items);
/// What scrolls in a pane, as a `Ui::part`.
void pane_body(ui::Ui& ui, std::string_view name, const Actions& actions, ui::Body body);

}  // namespace stemma::app
