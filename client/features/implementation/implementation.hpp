#pragma once

#include <set>
#include <string>

#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

struct ImplementationState {
    DeviationId answering;  ///< The one whose form is open.
    DeviationState answer = DeviationState::accepted;
    std::string text;
    std::set<ArtifactId> showing_settled;
};

/// A document that has been handed off, in the open session or in the list of workflows.
struct BuiltDocument {
    SessionId session_id;
    ArtifactId artifact_id;
    const Implementation& implementation;
};

/// For a column: Check the implementation, what the last check found, and what can be done about each deviation.
void implementation_view(ui::Ui& ui, const SyncState& sync, const BuiltDocument& built, ImplementationState& state,
                         Actions& actions);

}  // namespace stemma::app
