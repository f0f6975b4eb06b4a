#pragma once

#include <optional>

#include "features/decisions/project_decisions.hpp"
#include "features/drafts/submission.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// The list of what has been decided in the open session, and in the project.
namespace stemma::app {

struct DecisionForm {
    std::optional<Decision> draft;  ///< Without an id, it is a new one.
    Submission submission;
};

struct DecisionsState {
    bool is_open = false;
    bool of_project = false;
    DecisionForm form;
};

struct ShowDecisions {
    bool open = true;
    bool of_project = false;
};

void update(DecisionsState& state, UpdateContext& ctx, const Action& action);
/// For a row. Draws nothing until a session is open.
void decisions_button(ui::Ui& ui, const SyncState& sync, Actions& actions);

/// Call in every pass, open or not, since a decision may be saved after the dialog has closed.
void decisions_dialog(ui::Ui& ui, const SyncState& sync, DecisionsState& state, ProjectDecisions& project,
                      Actions& actions);

/// Until its first message, a session on a feature says how many decisions it starts with.
void feature_decisions_notice(ui::Ui& ui, const SyncState& sync, const ProjectDecisions& project, Actions& actions);

}  // namespace stemma::app
