#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "cli/claude_code_hook.hpp"

// What Codex's `Stop` hook is given, and what it answers. Codex has no event for a plan: this one ends every turn.
namespace stemma {

/// Its `plan` is empty if the turn made none. Codex leaves the plan out of the input, so this reads the transcript.
[[nodiscard]] Result<HookRequest> read_codex_request(std::string_view input);
/// The turn's last plan, unless a hook has answered it already.
[[nodiscard]] std::string plan_in_transcript(std::istream& transcript, const std::string& turn_id);
/// After an approval the turn ends, and Codex asks whether to implement the plan.
[[nodiscard]] Json codex_decision(const PlanFeedback& answer);
/// Lets the turn end too, and tells the person why. Codex refuses any key that it does not know.
[[nodiscard]] Json codex_fallback(const Error& error);

}  // namespace stemma
