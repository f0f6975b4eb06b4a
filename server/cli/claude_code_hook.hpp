#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "protocol/plan_replies.hpp"

// What Claude Code's `PermissionRequest` hook for `ExitPlanMode` is given, and what it answers.
namespace stemma {

struct HookRequest {
    std::string session_id;
    std::string folder;
    std::string plan;
    Json tool_input;
};

[[nodiscard]] Result<HookRequest> read_hook_request(std::string_view input);
/// Only an approval allows.
[[nodiscard]] Json hook_decision(const HookRequest& request, const PlanFeedback& answer);
/// Decides nothing, so that Claude Code asks by itself, and tells the person why.
[[nodiscard]] Json hook_fallback(const Error& error);

}  // namespace stemma
