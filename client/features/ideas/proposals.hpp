#pragma once

#include <cstddef>
#include <optional>

#include "features/navigation/pane_context.hpp"

// Cards that the model proposes for the bible.
namespace stemma::app {

struct ProposalsState {
    std::size_t listed = 0;          ///< How many the dialog shows at most; 0 while it is closed.
    std::optional<TaskId> answered;  ///< The last task whose end needs no more telling.
};

/// Whether `proposals_notice` has something to show.
[[nodiscard]] bool has_proposals_notice(const SessionState& session, ProposalsState& state);
/// For a column: the model's progress, how it ended, and the way to what it has found.
void proposals_notice(const PaneContext& ctx, ProposalsState& state);
/// Asks for cards from the whole manuscript. It shows only if there is something to read.
void propose_button(const PaneContext& ctx);
void proposals_dialog(const PaneContext& ctx, ProposalsState& state);

}  // namespace stemma::app
