#pragma once

#include <optional>
#include <string>
#include <vector>

#include "context/calls.hpp"
#include "memory/standing_decision.hpp"
#include "sync/update_context.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

struct GivenState {
    Seq seq = 0;  ///< Of the record that the dialog shows; 0 while it is closed.
    std::optional<CallOrTaskKind> kind;
    std::vector<std::size_t> unfolded;  ///< The long lists that are shown whole.
    /// The log holds only their ids, so their words come from the relay, as far as the reader may see them.
    StandingDecisions standing;
    bool awaits_standing = false;
};

struct ShowGiven {
    Seq seq = 0;
};

void update(GivenState& state, UpdateContext& ctx, const Action& action);

/// An icon that opens the record at `seq`. Nothing if that is 0.
void given_button(ui::Ui& ui, const SyncState& sync, Seq seq, Actions& actions);

void given_dialog(ui::Ui& ui, const SyncState& sync, GivenState& state, Actions& actions);

}  // namespace stemma::app
