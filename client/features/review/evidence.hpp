#pragma once

#include <string>
#include <string_view>

#include "features/navigation/pane_context.hpp"
#include "gate/gate.hpp"
#include "sync/action.hpp"
#include "sync/state.hpp"
#include "ui/widgets.hpp"

// What a review rests on: its quotes, what it checked, and what it is reading.
namespace stemma::app {

/// A quote under the name of its source, marked if it was not found there. `source` is by default its file and line.
void quoted_evidence(ui::Ui& ui, const Evidence& evidence, std::string_view source = {});

/// The same for a finding about `reviewed`. The name of a card or a chapter leads there.
void finding_evidence(const PaneContext& ctx, const Evidence& evidence, const Document& reviewed);

/// Says which of the verdict's cards have changed since. Empty if none has.
[[nodiscard]] std::string changed_sources(const SessionState& session, const Gate& gate);

/// "Reviewed against a1b2c3d: 14 references, 1 wrong", or "Code not checked". Empty where there is no verdict.
[[nodiscard]] std::string what_was_checked(const SyncState& sync, const Gate& gate);

/// The first few, with commas between, and how many more there are.
[[nodiscard]] std::string name_list(const std::vector<std::string>& names);

/// A line that names the files of which the reviewer was shown something. Nothing if there are none.
void files_read(ui::Ui& ui, const std::vector<std::string>& files);

/// A review, or a check of an implementation, that is running.
struct RunningJudge {
    AnyId job_id;
    std::string_view label;
    std::string_view stop;
    SessionId session_id;  ///< Empty for the open session.
};
/// A spinner, what the reviewer is reading, and a button that stops it, before any other `controls`.
void review_progress(ui::Ui& ui, const SyncState& sync, const RunningJudge& judge, Actions& actions,
                     const ui::BodyRef& controls = {});

}  // namespace stemma::app
