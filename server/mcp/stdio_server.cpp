#include "mcp/stdio_server.hpp"

#include <atomic>
#include <istream>
#include <list>
#include <mutex>
#include <optional>
#include <ostream>
#include <thread>

#include "text/plain.hpp"

namespace stemma {
namespace {

/// Nothing at the end of the input. A line that is too long is cut, and so is no JSON.
std::optional<std::string> next_message(std::istream& input) {
    constexpr std::size_t max_bytes = std::size_t{64} << 20U;
    std::string line;
    for (std::istreambuf_iterator<char> next(input), end; next != end;) {
        const char byte = *next++;
        if (byte == '\n') return line;
        if (line.size() < max_bytes) line += byte;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

class StdioServer {
public:
    StdioServer(std::ostream& output, const std::function<McpTools(const McpCaller&)>& tools_for)
        : output_(output), tools_for_(tools_for) {}

    void receive(std::string_view line) {
        const Result<Json> message = parse_json(line);
        if (!message) return send(rpc_error(nullptr, RpcError::parse_error, "Send one JSON-RPC message on each line."));
        if (!message->is_object()) return send(rpc_error(nullptr, RpcError::invalid_request, "Send one object."));
        const std::string method = text_member(*message, "method");
        const Json& params = member(*message, "params");
        if (method == "notifications/cancelled") cancel(member(params, "requestId"));
        if (member(*message, "id").is_null()) return;
        if (method == "tools/call") return start_call(*message);
        if (method == "initialize") client_ = text_member(member(params, "clientInfo"), "name");
        send(answer_mcp_request(tools_for_({client_}), *message));
    }

    /// Ends the waits. What has been asked for is still answered.
    void stop_calls() {
        for (Call& call : calls_) call.thread.request_stop();
    }

private:
    struct Call {
        Json request;
        std::atomic<bool> is_cancelled = false;
        std::atomic<bool> is_done = false;
        std::jthread thread;
    };

    void send(const std::string& message) {
        const std::scoped_lock lock(output_mutex_);
        output_ << message << '\n' << std::flush;
    }

    void cancel(const Json& id) {
        for (Call& call : calls_) {
            if (member(call.request, "id") != id) continue;
            call.is_cancelled = true;
            call.thread.request_stop();
        }
    }

    void start_call(const Json& request) {
        constexpr std::size_t max_calls = 64;
        calls_.remove_if([](const Call& call) { return call.is_done.load(); });
        if (calls_.size() == max_calls)
            return send(rpc_error(member(request, "id"), RpcError::busy, "Too many calls are running."));
        Call& call = calls_.emplace_back();
        call.request = request;
        call.thread = std::jthread([this, &call, client = client_](const std::stop_token& stop) {
            const Json& token = member(member(member(call.request, "params"), "_meta"), "progressToken");
            std::size_t progress = 0;
            const auto keep_alive = [&] {
                if (token.is_null() || call.is_cancelled) return;
                send(dump_json({{"jsonrpc", "2.0"},
                                {"method", "notifications/progress"},
                                {"params", {{"progressToken", token}, {"progress", ++progress}}}}));
            };
            const std::string response = answer_mcp_request(tools_for_({client, stop, keep_alive}), call.request);
            if (!call.is_cancelled) send(response);
            call.is_done = true;
        });
    }

    std::ostream& output_;
    const std::function<McpTools(const McpCaller&)>& tools_for_;
    std::mutex output_mutex_;
    std::string client_;
    std::list<Call> calls_;  ///< Last, so that the threads end before what they use.
};

}  // namespace

void serve_mcp(std::istream& input, std::ostream& output, const std::function<McpTools(const McpCaller&)>& tools_for) {
    StdioServer server(output, tools_for);
    while (const auto line = next_message(input)) {
        if (!is_blank(*line)) server.receive(*line);
    }
    server.stop_calls();
}

}  // namespace stemma
