#pragma once

#include "cli/agent_client.hpp"

namespace stemma {

/// `stemma mcp`: serves a coding agent on standard input and output, until the input ends.
void run_mcp_server(AgentFlags flags);

}  // namespace stemma
