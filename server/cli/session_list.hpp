#pragma once

#include <string>

#include "cli/agent_client.hpp"

// The commands that find the way back to a session. Each throws, with a message for a person, if it cannot.
namespace stemma {

void list_project_sessions(const AgentFlags& flags, bool as_json);

/// `wanted` is a file, a session's id or the start of one, or an address. Empty for the project.
void open_in_app(const AgentFlags& flags, const std::string& wanted);

}  // namespace stemma
