#include "mcp/endpoint.hpp"

#include "system/random.hpp"

namespace stemma {

McpEndpoint::Reply McpEndpoint::handle(std::string_view bearer_token, std::string_view body) {
    const auto tools = find(bearer_token);
    if (!tools) {
        return {401,
                dump_json({{"error", {{"code", "unauthorized"}, {"message", "No running turn has this token."}}}})};
    }
    const Result<Json> request = parse_json(body);
    if (!request || !request->is_object())
        return {400, rpc_error(nullptr, RpcError::parse_error, "Send one JSON-RPC request.")};
    if (member(*request, "id").is_null()) return {202, ""};  // A notification.
    return {200, answer_mcp_request(*tools, *request)};
}

std::shared_ptr<const McpEndpoint::Tools> McpEndpoint::find(std::string_view token) {
    const std::lock_guard lock(mutex_);
    const auto found = granted_.find(token);
    return found == granted_.end() ? nullptr : found->second;
}

McpEndpoint::Grant::Grant(McpEndpoint& endpoint, Tools tools) : endpoint_(endpoint), token_(random_token()) {
    const std::lock_guard lock(endpoint_.mutex_);
    endpoint_.granted_.emplace(token_, std::make_shared<const Tools>(std::move(tools)));
}

McpEndpoint::Grant::~Grant() {
    const std::lock_guard lock(endpoint_.mutex_);
    endpoint_.granted_.erase(token_);
}

}  // namespace stemma
