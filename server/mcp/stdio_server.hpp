#pragma once

#include <functional>
#include <iosfwd>
#include <stop_token>
#include <string>

#include "mcp/protocol.hpp"

namespace stemma {

/// Who has sent a request.
struct McpCaller {
    std::string name;                  ///< What the client calls itself.
    std::stop_token stop;              ///< It no longer wants to wait.
    std::function<void()> keep_alive;  ///< Reports progress, at which some clients start their timeout anew.
};

/// Serves one client, a message to a line, until its input ends. Each tool call runs on a thread of its own, and must
/// not throw.
void serve_mcp(std::istream& input, std::ostream& output, const std::function<McpTools(const McpCaller&)>& tools_for);

}  // namespace stemma
