#include "cli/codex_hook.hpp"

#include <fstream>

namespace stemma {

Result<HookRequest> read_codex_request(std::string_view input) {
    const Json json = parse_json(input).value_or(Json());
    const std::string turn_id = text_member(json, "turn_id");
    if (text_member(json, "hook_event_name") != "Stop" || turn_id.empty())
        return refuse(ErrorCode::invalid_field, "The hook's input was not understood: it is no Stop event of a turn.");
    // A session that is not saved has no transcript.
    std::ifstream transcript(text_member(json, "transcript_path"));
    return HookRequest{text_member(json, "session_id"), text_member(json, "cwd"),
                       plan_in_transcript(transcript, turn_id)};
}

std::string plan_in_transcript(std::istream& transcript, const std::string& turn_id) {
    std::string plan;
    for (std::string line; std::getline(transcript, line);) {
        if (!line.contains(turn_id)) continue;
        const Json entry = parse_json(line).value_or(Json());
        const Json& event = member(entry, "payload");
        if (text_member(event, "type") != "item_completed" || text_member(event, "turn_id") != turn_id) continue;
        const Json& item = member(event, "item");
        if (text_member(item, "type") == "Plan") plan = text_member(item, "text");
        if (text_member(item, "type") == "HookPrompt") plan.clear();
    }
    return plan;
}

Json codex_decision(const PlanFeedback& answer) {
    if (answer.status == PlanStatus::approved) return {{"systemMessage", answer.feedback}};
    return {{"decision", "block"}, {"reason", answer.feedback}};
}

Json codex_fallback(const Error& error) {
    return {{"systemMessage", "Stemma has no answer for this plan, so decide in Codex. " + error.message}};
}

}  // namespace stemma
