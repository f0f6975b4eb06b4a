#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "comments/for_model.hpp"
#include "drivers/driver.hpp"
#include "memory/standing_decision.hpp"
#include "session/state.hpp"

namespace stemma {

/// The conversation as the model is to see it, from the log. Of the standing decisions that it was told, it
/// keeps those that are among `standing`.
[[nodiscard]] std::vector<ChatMessage> read_history(const SessionState& state, const EventReader& log, Names names,
                                                    const StandingDecisions& standing = {});

/// Drops a reply's words after its last tool. A retry goes on from there: the tool's effect stands, and the words are
/// written afresh.
void cut_after_last_tool(std::vector<Part>& parts);

/// Cuts each long text and tool result down to its opening. False if none was long.
bool shorten(std::span<Part> parts);

/// Empty if the conversation has never outgrown a context.
[[nodiscard]] std::string read_summary(const SessionState& state, const EventReader& log);

enum class Transcript {
    words_only,
    with_findings,  ///< Also each tool call, and the opening of its result.
};

/// What was said after the summary and before message number `end`, as plain text for a call that has no history.
[[nodiscard]] std::string read_transcript(const SessionState& state, const EventReader& log, std::size_t end,
                                          Names names, Transcript kind = Transcript::words_only);

}  // namespace stemma
