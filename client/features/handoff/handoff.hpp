#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/handoff/preview_pane.hpp"
#include "features/handoff/progress.hpp"
#include "features/implementation/implementation.hpp"
#include "sync/update_context.hpp"

namespace stemma::app {

/// What has been typed and chosen in the handoff dialog. It outlasts the dialog, so a stray Escape loses nothing.
struct HandoffForm {
    VersionId version_id;  ///< The one that it was filled in from.
    HandoffIssue issue;
    std::string target;
    HandoffIssue suggested;  ///< What `issue` began as.
    bool updates_other_feature = false;
};

/// The dialog that follows a Yes. Its previews come from the relay, one request at a time.
struct HandoffDialog {
    ArtifactId artifact_id;
    VersionId version_id;  ///< What the person said Yes to.

    struct Question {
        std::string request;  ///< A `HandOff` as JSON.
        Seq seq = 0;          ///< Of the session when it was asked.
        bool operator==(const Question&) const = default;
    };
    Question wanted;
    Question answered;
    std::string request_id;  ///< Of the one in flight.
    Result<HandoffPreview> preview;

    std::optional<double> opened_at_ms;
    PreviewPane preview_pane;
    bool wants_download = false;  ///< It waits for the pictures.
    std::optional<std::size_t> coding_agent;
    std::string other_feature;
    std::optional<std::string> prefilled_for;  ///< The folder whose earlier issue the form has been given.
};

/// The Workflows screen, which stands in for a session.
struct HandoffList {
    bool loaded = false;
    std::vector<HandoffSummary> records;  ///< Of this project, the newest first.
    ProgressState progress;
    ui::VirtualList rows;
    std::set<HandoffId> opened;
    ImplementationState implementation;
    std::optional<std::size_t> coding_agent;
};

struct HandoffState {
    std::optional<HandoffDialog> dialog;
    HandoffForm form;
    std::optional<HandoffList> list;
};

/// The person's Yes, or a look at its result. An empty id closes the dialog.
struct ShowHandoff {
    ArtifactId artifact_id;
};

struct PreviewHandoff {
    HandoffDialog::Question question;
};

struct ShowHandoffList {};

void update(HandoffState& state, UpdateContext& ctx, const Action& action);
/// What follows a Yes: the issue, the target and a preview; the workflow mode, which hands off; then the result.
void handoff_dialog(ui::Ui& ui, const SyncState& sync, HandoffState& state, Actions& actions);
void handoff_list_view(ui::Ui& ui, ui::Rect box, const SyncState& sync, HandoffList& list, Actions& actions);

}  // namespace stemma::app
