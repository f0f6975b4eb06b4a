#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "mcp/protocol.hpp"

namespace stemma {

/// Serves the tools of running turns to child processes, as a Model Context Protocol server. Thread-safe.
class McpEndpoint {
public:
    /// `body` is JSON, or empty.
    struct Reply {
        int status;
        std::string body;
    };

    /// Answers one POST. A tool call blocks for as long as its tool runs.
    [[nodiscard]] Reply handle(std::string_view bearer_token, std::string_view body);

    /// A call runs on the thread of the request, and may outlast the grant.
    using Tools = McpTools;

    /// Offers tools under a fresh token for as long as it lives.
    class Grant {
    public:
        Grant(McpEndpoint& endpoint, Tools tools);
        ~Grant();
        Grant(const Grant&) = delete;
        Grant& operator=(const Grant&) = delete;

        [[nodiscard]] const std::string& token() const { return token_; }

    private:
        McpEndpoint& endpoint_;
        std::string token_;
    };

private:
    [[nodiscard]] std::shared_ptr<const Tools> find(std::string_view token);

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const Tools>, std::less<>> granted_;
};

}  // namespace stemma
