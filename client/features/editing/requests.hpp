#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/widgets.hpp"

// Asking the model for something, and waiting for it.
namespace stemma::app {

struct RequestForm {
    std::string_view field;  ///< The field's name and placeholder.
    std::string_view submit;
    std::string_view scope;  ///< What the request applies to, if that needs saying.
    bool may_be_blank = false;
    std::string_view problem;  ///< Why it was refused, if it was.
    ui::BodyRef lead;          ///< A control at the start of the buttons' row.
    ui::BodyRef extras;        ///< Controls under the field.
};
enum class FormResult { open, submitted, cancelled };

/// A panel that takes the person's requirements. Enter submits it and Escape cancels.
[[nodiscard]] FormResult request_form(ui::Ui& ui, const RequestForm& form, std::string& requirements);

/// A spinner with `label`, and Stop.
void task_progress(ui::Ui& ui, std::string_view label, const TaskState& task, Actions& actions);

/// Why what a person typed was refused, with Retry and Discard, after any `controls`.
void refusal_banner(ui::Ui& ui, const Outgoing& refused, Actions& actions, const ui::BodyRef& controls = {});

/// Whether a task's failure is worth telling: the person who stopped it knows.
[[nodiscard]] bool has_failed(const TaskState& task);

/// The titles of `sources` as they were then, each in quotes.
[[nodiscard]] std::string source_titles(const SessionState& session, const std::vector<VersionRef>& sources);

/// Why a task did not do what was asked, with the request, Retry, and whatever the model wrote that was not used.
/// Returns whether the person is done with it.
[[nodiscard]] bool task_failure(ui::Ui& ui, const SyncState& sync, const TaskState& failed, Actions& actions);

}  // namespace stemma::app
