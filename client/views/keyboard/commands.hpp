#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "ui/words.hpp"
#include "views/keyboard/wish.hpp"
#include "views/shell/desk.hpp"

namespace stemma::views {

/// Something that the palette offers, or that a key does.
struct AppCommand {
    std::string label;
    ui::Icon icon;
    app::Actions actions;
    Wish wish = Wish::none;
    std::string_view theme;
    std::string_view key;
    std::string detail;  ///< What kind of place it leads to.
};

void run_command(ui::Ui& ui, const AppCommand& command, Desk& desk, app::Actions& actions);

/// A key that works wherever focus is.
struct Shortcut {
    std::string_view key;  ///< As `Node::keys` has it.
    ui::Phrase label;
    ui::Icon icon;
    AppCommand (*command)(const app::State&);  ///< Without its label and icon.
    bool writes = false;                       ///< So a viewer does not have it.
};

inline constexpr std::string_view palette_key = "Mod+k";

[[nodiscard]] std::vector<Shortcut> shortcuts();

/// Such as "Ctrl+K", or "⌘K" on a Mac.
[[nodiscard]] std::string spell_key(std::string_view key, const app::State& state);

/// All that can be done now, and then all the places that there are to go.
[[nodiscard]] std::vector<AppCommand> palette_commands(const app::State& state);

}  // namespace stemma::views
