#pragma once

#include <memory>
#include <string>
#include <thread>

#include "mcp/endpoint.hpp"

namespace httplib {
class Server;
}

namespace stemma {

/// The endpoint checks tokens of its own.
void add_tool_routes(httplib::Server& server, McpEndpoint& endpoint);

/// Serves an endpoint alone, on loopback, for a command that runs the Claude CLI without a relay.
class ToolServer {
public:
    /// Throws, with a message for a person, if it cannot listen.
    explicit ToolServer(McpEndpoint& endpoint);
    ~ToolServer();
    ToolServer(const ToolServer&) = delete;
    ToolServer& operator=(const ToolServer&) = delete;

    [[nodiscard]] std::string url() const;

private:
    std::unique_ptr<httplib::Server> server_;
    int port_ = 0;
    std::jthread listener_;
};

}  // namespace stemma
