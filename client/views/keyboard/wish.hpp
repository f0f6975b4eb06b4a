#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "ui/ui.hpp"

namespace stemma::views {

/// What a key or a command asks of a view that keeps the matter to itself, such as where focus is.
enum class Wish : std::uint8_t { none, message, search, generate_ideas, add_idea, export_session, closing };

/// The shell asks for it in every pass, so a wish waits until its view is shown.
[[nodiscard]] inline Wish& pending_wish(ui::Ui& ui) { return ui.local<Wish>(std::hash<std::string_view>{}("wish")); }

/// Whether `wish` is pending. If so, the caller sees to it.
[[nodiscard]] inline bool take_wish(ui::Ui& ui, Wish wish) {
    if (ui.measuring() || pending_wish(ui) != wish) return false;
    pending_wish(ui) = Wish::none;
    return true;
}

}  // namespace stemma::views
