#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "references/progress.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// How much of each design in the list of handoffs is built, and what has gone stale.
namespace stemma::app {

struct HandoffState;

struct ProgressState {
    std::map<HandoffId, HandoffProgress> counts;
    std::map<HandoffId, HandoffProgress> details;  ///< Of those that have been opened.
    std::map<HandoffId, Standing> opened;
    std::optional<std::size_t> asked_for;  ///< How many handoffs had succeeded by then.
    bool is_asking = false;
};

/// Without a standing, it closes the list.
struct ShowProgress {
    HandoffId handoff_id;
    std::optional<Standing> standing;
};

void update_progress(HandoffState& state, UpdateContext& ctx, const Action& action);

/// For the column of a handoff's card. It shows nothing while there is nothing to tell.
void handoff_progress(ui::Ui& ui, const ProgressState& state, const HandoffSummary& record, Actions& actions);

}  // namespace stemma::app
