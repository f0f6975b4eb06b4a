#pragma once

#include "agent/memory_log.hpp"
#include "eval/cases.hpp"

namespace stemma::eval {

/// Sends a command as the case's author. Throws, with a message for a person, if it is refused.
void submit_for(const Case& of, MemoryLog& log, CommandPayload request);

/// Makes an empty log a session with the case's decisions, cards and chapters. Its last document has `text`.
void lay_out(const Case& of, const std::string& text, MemoryLog& log);

}  // namespace stemma::eval
