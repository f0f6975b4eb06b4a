#pragma once

#include <string>

#include "cli/agent_client.hpp"
#include "provenance/code_name.hpp"

// From a file or a symbol to the designs and decisions that name it. Each throws, with a message, if it cannot.
namespace stemma {

/// The relay's answer, with an `address` for whatever a session has.
[[nodiscard]] Json ask_code_mentions(AgentClient& relay, const CodeName& name);

/// `stemma why`
void print_code_mentions(const AgentFlags& flags, const std::string& asked, bool as_json);

}  // namespace stemma
