#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mcp/tool.hpp"

// The Model Context Protocol's messages, whatever carries them.
namespace stemma {

struct McpTools {
    std::vector<ToolSpec> specs;
    std::function<ToolResult(const ToolCall&)> call;
    std::string instructions;  ///< For the client to put in its model's prompt.
    bool has_hints = false;    ///< Tells the client which tools only read, and that none destroys anything.
};

enum class RpcError { parse_error = -32700, invalid_request = -32600, method_not_found = -32601, busy = -32000 };

[[nodiscard]] std::string rpc_error(const Json& id, RpcError code, std::string_view message);

/// The response to a request that has an id. A tool call blocks for as long as its tool runs.
[[nodiscard]] std::string answer_mcp_request(const McpTools& tools, const Json& request);

}  // namespace stemma
