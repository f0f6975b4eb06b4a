#include "drivers/tool_loop.hpp"

#include <set>

#include "drivers/provider_errors.hpp"
#include "drivers/tool_arguments.hpp"
#include "drivers/written_calls.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Providers and the log both require the ids of a conversation's tool calls to be distinct.
std::set<std::string> call_ids_in(const std::vector<ChatMessage>& history) {
    std::set<std::string> ids;
    for (const ChatMessage& message : history) {
        for (const Part& part : message.parts) {
            if (const auto* tool = std::get_if<ToolPart>(&part)) ids.insert(tool->call.id);
        }
    }
    return ids;
}

/// Gives the call a new id if it has none, or one that is taken.
void claim_id(ToolCall& call, std::set<std::string>& ids) {
    while (call.id.empty() || !ids.insert(call.id).second) call.id = "call_" + random_token().substr(0, 16);
}

/// Makes real calls of those that stand in the step's text, and takes their markup off the screen.
void take_written_calls(Step& step, std::span<const ToolSpec> tools, TurnListener& listener) {
    WrittenCalls written = find_written_calls(step.text, tools);
    if (written.calls.empty()) return;
    step.text = trim(written.text);
    // A server that has found the calls itself may have left their markup too.
    if (step.calls.empty()) step.calls = std::move(written.calls);
    show_afresh(step, listener);
}

}  // namespace

void show_afresh(const Step& step, TurnListener& listener) {
    listener.discard_text();
    if (!step.reasoning.empty()) listener.add_reasoning(step.reasoning);
    if (!step.text.empty()) listener.add_text(step.text);
}

Result<TurnEnd> run_tool_loop(const TurnRequest& request, TurnListener& listener, const std::stop_token& stop,
                              const CallModel& call_model) {
    // A copy of the history, which may be long, is made only once there is something to add to it.
    std::vector<ChatMessage> longer;
    std::set<std::string> ids = call_ids_in(request.history);
    for (std::size_t round = 0; round < request.max_tool_rounds; ++round) {
        const std::vector<ChatMessage>& history = longer.empty() ? request.history : longer;
        listener.start_step();
        Result<Step> step = call_model(history);
        if (stop.stop_requested()) return TurnEnd{};
        if (!step) return propagate(step);
        take_written_calls(*step, request.tools, listener);
        if (step->blocks) listener.keep_blocks(*step->blocks);
        if (step->calls.empty()) {
            // After a tool has run, a model may rightly have nothing to add.
            if (is_blank(step->text) && history.back().role == Role::user) return refuse(ErrorCode::empty_reply);
            return TurnEnd{};
        }

        ChatMessage reply{Role::assistant,
                          {StepStart{}, ReasoningPart{std::move(step->reasoning)}, TextPart{std::move(step->text)}}};
        if (step->blocks) reply.provider_blocks = {std::move(*step->blocks)};
        bool ends_turn = false;
        for (ToolCall& call : step->calls) {
            call = fit_call(std::move(call), request.tools);
            claim_id(call, ids);
            ToolResult result = listener.call_tool(call);
            if (stop.stop_requested()) return TurnEnd{};
            ends_turn = ends_turn || result.ends_turn;
            reply.parts.emplace_back(ToolPart{std::move(call), std::move(result.output)});
        }
        if (ends_turn) return TurnEnd{};
        if (longer.empty()) longer = request.history;
        longer.push_back(std::move(reply));
    }
    return failure::too_many_rounds(request.max_tool_rounds);
}

}  // namespace stemma
