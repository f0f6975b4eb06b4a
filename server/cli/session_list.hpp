#pragma once

#include <string>

#include "cli/agent_client.hpp"

// The commands that find the way back to a session. Each throws, with a message for a person, if it cannot.
namespace stemma {

void list_project_sessions(const AgentFlags& flags, bool as_json);

/// The project that is named; or else the one that has this session, or the nearest around the current folder. Nothing
/// if the data folder knows of none.
[[nodiscard]] std::optional<std::filesystem::path> known_project(const ServeFlags& flags,
                                                                 const SessionId& session_id = {});

/// `wanted` is a file, a session's id or the start of one, or an address. Empty for the project.
void open_in_app(const AgentFlags& flags, const std::string& wanted);

}  // namespace stemma
