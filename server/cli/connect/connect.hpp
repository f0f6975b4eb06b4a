#pragma once

#include <string>

#include "cli/agent_client.hpp"

namespace stemma {

struct ConnectFlags {
    std::string agent;  ///< The id of one of the `coding_agents`.
    bool remove = false;
    AgentFlags passed_on;  ///< For the commands that the agent is to run.
};

/// `stemma connect`. It writes nothing until it knows that every file can take its change, and throws, with a message
/// for a person, if one cannot.
void run_connect(const ConnectFlags& flags);

}  // namespace stemma
