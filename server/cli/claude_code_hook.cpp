#include "cli/claude_code_hook.hpp"

#include "text/plain.hpp"

namespace stemma {

Result<HookRequest> read_hook_request(std::string_view input) {
    const auto not_understood = [](const std::string& why) {
        return refuse(ErrorCode::invalid_field, "The hook's input was not understood: " + why);
    };
    const auto json = parse_json(input);
    if (!json || !json->is_object()) return not_understood("it is no JSON object.");
    // Otherwise a hook that was set up too widely would allow some other tool.
    const std::string event = text_member(*json, "hook_event_name");
    if (text_member(*json, "tool_name") != "ExitPlanMode" || (!event.empty() && event != "PermissionRequest"))
        return not_understood("it is no PermissionRequest for ExitPlanMode.");
    const Json& tool_input = member(*json, "tool_input");
    HookRequest request{text_member(*json, "session_id"), text_member(*json, "cwd"), text_member(tool_input, "plan"),
                        tool_input};
    if (is_blank(request.plan)) return not_understood("it holds no plan.");
    return request;
}

Json hook_decision(const HookRequest& request, const PlanFeedback& answer) {
    Json decision{{"behavior", "deny"}, {"message", answer.feedback}};
    if (answer.status == PlanStatus::approved) {
        // Claude Code ignores an `allow` that has no `updatedInput`.
        decision = {{"behavior", "allow"}, {"updatedInput", request.tool_input}};
        if (answer.is_edited) decision["updatedInput"]["plan"] = answer.text;
    }
    return {{"hookSpecificOutput", {{"hookEventName", "PermissionRequest"}, {"decision", std::move(decision)}}}};
}

Json hook_fallback(const Error& error) {
    const std::string message =
        "Stemma has no answer for this plan, so decide in Claude Code. " + one_line(error.message);
    // Claude Code shows no `systemMessage` beside its prompt for a plan. OSC 9 has the terminal show a notification.
    return {{"systemMessage", message}, {"terminalSequence", "\x1b]9;" + message + '\a'}};
}

}  // namespace stemma
