#include "http/tool_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include "api/access.hpp"

namespace stemma {

void add_tool_routes(httplib::Server& server, McpEndpoint& endpoint) {
    server.Post("/mcp", [&](const httplib::Request& request, httplib::Response& response) {
        const auto reply = endpoint.handle(bearer_token(request.get_header_value("Authorization")), request.body);
        response.status = reply.status;
        if (!reply.body.empty()) response.set_content(reply.body, "application/json");
    });
    server.Get("/mcp", [](const httplib::Request&, httplib::Response& response) { response.status = 405; });
}

ToolServer::ToolServer(McpEndpoint& endpoint)
    : server_(std::make_unique<httplib::Server>()), port_(server_->bind_to_any_port("127.0.0.1")) {
    if (port_ < 0) throw std::runtime_error("No port on 127.0.0.1 is free for the model's tools.");
    add_tool_routes(*server_, endpoint);
    listener_ = std::jthread([this] { server_->listen_after_bind(); });
    server_->wait_until_ready();
}

ToolServer::~ToolServer() { server_->stop(); }

std::string ToolServer::url() const { return fmt::format("http://127.0.0.1:{}/mcp", port_); }

}  // namespace stemma
