#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/state.hpp"
#include "sync/action.hpp"
#include "ui/ui.hpp"

// What the dialog, the conversation, the Workflows screen and Settings share.
namespace stemma::app {

[[nodiscard]] std::string_view label_of(const TargetInfo& target);

/// `session_id` is empty for the open session.
void running_handoff(ui::Ui& ui, const Handoff& handoff, const SessionId& session_id, Actions& actions);

/// The target's output, the prompt and the command, each ready to copy. `agent` is the one that was picked, if any.
void delivery_details(ui::Ui& ui, const Handoff& handoff, const Delivery& delivery, std::optional<std::size_t>& agent);

/// Opens the dialog on the result of the session's last handoff.
void handoff_result_button(ui::Ui& ui, const SessionState& state, Actions& actions);

/// The place of the target called `name`; the first if the relay no longer has it.
[[nodiscard]] std::size_t index_of(const std::vector<TargetInfo>& targets, std::string_view name);

void target_choice(ui::Ui& ui, std::string_view label, const std::vector<TargetInfo>& targets, std::string& chosen);

}  // namespace stemma::app
