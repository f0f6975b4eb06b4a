#pragma once

#include <optional>
#include <string>

#include "sync/state.hpp"
#include "ui/theme.hpp"

// Where a document stands with its readers, in a few words.
namespace stemma::app {

struct Standing {
    std::string text;
    ui::Icon icon;
    ui::Color color = ui::color::muted;
};

/// The one thing that matters most. Missing if nobody has said or asked for anything.
[[nodiscard]] std::optional<Standing> standing_of(const SyncState& sync, const Document& document);

/// None in a session that ends in no handoff.
[[nodiscard]] std::size_t required_approvals(const SyncState& sync);
[[nodiscard]] const SignedOff& event_of(const SyncState& sync, const SignOffRef& sign_off);

}  // namespace stemma::app
