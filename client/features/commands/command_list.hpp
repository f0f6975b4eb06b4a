#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/ui.hpp"
#include "ui/words.hpp"

namespace stemma::app {

/// Something that the palette offers, or that a key does.
struct AppCommand {
    std::string label;
    ui::Icon icon;
    Actions actions;
    std::string_view key;
    std::string detail;  ///< What kind of place it leads to.
};

/// A key that works wherever focus is.
struct Shortcut {
    std::string_view key;  ///< As `Node::keys` has it.
    Phrase label;
    ui::Icon icon;
    Actions actions;
    bool writes = false;  ///< So a viewer does not have it.
};

inline constexpr std::string_view palette_key = "Mod+k";
inline constexpr std::string_view whole_window_key = "Mod+j";

[[nodiscard]] std::vector<Shortcut> shortcuts();

/// Such as "Ctrl+K", or "⌘K" on a Mac.
[[nodiscard]] std::string format_key(std::string_view key, const SyncState& sync);

/// All that can be done now, and then all the places that there are to go.
[[nodiscard]] std::vector<AppCommand> palette_commands(const SyncState& sync);

}  // namespace stemma::app
