#include "agent/turns/turn_guard.hpp"

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "drivers/provider_errors.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t warned_at_call = 3;
constexpr std::size_t ended_at_call = 5;

}  // namespace

void TurnGuard::start_round() {
    settled_bytes_ = bytes_;
    calls_ = 0;
    seen_in_round_.clear();
}

std::string_view TurnGuard::admit_text(std::string_view text) {
    if (violation_) return {};
    if (const std::size_t room = limits_.reply_bytes() - bytes_; text.size() > room) {
        text = whole_characters(text, room);
        violation_ = failure::too_large(limits_.reply_bytes()).error();
    }
    bytes_ += text.size();
    return text;
}

bool TurnGuard::admit_call() {
    settled_bytes_ = bytes_;
    if (!violation_ && ++calls_ > limits_.tool_calls_per_round) {
        violation_ =
            Error{ErrorCode::too_many_tool_calls,
                  fmt::format("The model asked for more than the limit of {} tool calls at once "
                              "(limits.tool_calls_per_round), and the rest were not run. Retry to let it go on.",
                              limits_.tool_calls_per_round)};
    }
    return !violation_;
}

void TurnGuard::note(const ToolCall& call, ToolOutput& output) {
    const std::size_t hash = std::hash<std::string>{}(call.name + dump_json(call.input) + output.text);
    // Within a round, the model has had no chance to read a warning.
    if (!seen_in_round_.insert(hash).second) return;
    if (seen_.insert(hash).second) return repeats_.clear();
    const std::size_t times = ++repeats_[hash] + 1;
    if (times >= warned_at_call) output.text.append("\n\n").append(trim(prompt("repeated_call.md")));
    if (times < ended_at_call) return;
    violation_ = Error{ErrorCode::repeated_tool_call,
                       fmt::format("The model repeated the same tool call, with the same result, up to the limit of {} "
                                   "times. Tell it what to do next, or use another model.",
                                   ended_at_call)};
}

}  // namespace stemma
