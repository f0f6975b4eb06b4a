#include "mcp/protocol.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/model_json.hpp"

namespace stemma {
namespace {

// Stemma caps its tools' results itself. Without this the Claude CLI swaps a long one for the path of a file.
constexpr int max_result_characters = 500'000;

Json introduce(const McpTools& tools, const Json& params) {
    // They do not differ in what is used here.
    constexpr std::array<std::string_view, 4> versions{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"};
    const std::string asked = text_member(params, "protocolVersion");
    Json about{{"protocolVersion", std::ranges::contains(versions, asked) ? asked : std::string(versions.back())},
               {"capabilities", {{"tools", Json::object()}}},
               {"serverInfo", {{"name", "stemma"}, {"version", "1"}}}};
    if (!tools.instructions.empty()) about["instructions"] = tools.instructions;
    return about;
}

Json list_tools(const McpTools& tools) {
    Json list = Json::array();
    for (const ToolSpec& spec : tools.specs) {
        list.push_back({{"name", spec.name},
                        {"description", spec.description},
                        {"inputSchema", spec.input_schema},
                        {"_meta", {{"anthropic/maxResultSizeChars", max_result_characters}}}});
        if (!tools.has_hints) continue;
        list.back()["annotations"] = {
            {"readOnlyHint", spec.read_only}, {"destructiveHint", false}, {"openWorldHint", false}};
    }
    return {{"tools", std::move(list)}};
}

Json call_tool(const McpTools& tools, const Json& params) {
    const ToolResult result = tools.call({.id = text_member(member(params, "_meta"), "claudecode/toolUseId"),
                                          .name = text_member(params, "name"),
                                          .input = member(params, "arguments")});
    Json reply{{"content", Json::array({{{"type", "text"}, {"text", result.output.text}}})},
               {"isError", result.output.is_error}};
    if (result.ends_turn) reply["_meta"]["claude/endTurn"] = true;
    return reply;
}

}  // namespace

std::string rpc_error(const Json& id, RpcError code, std::string_view message) {
    return dump_json(
        {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", std::to_underlying(code)}, {"message", message}}}});
}

std::string answer_mcp_request(const McpTools& tools, const Json& request) {
    const Json& id = member(request, "id");
    const auto answer = [&](Json result) {
        return dump_in_schema_order({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
    };
    const std::string method = text_member(request, "method");
    if (method == "initialize") return answer(introduce(tools, member(request, "params")));
    if (method == "ping") return answer(Json::object());
    if (method == "tools/list") return answer(list_tools(tools));
    if (method == "tools/call") return answer(call_tool(tools, member(request, "params")));
    return rpc_error(id, RpcError::method_not_found, "This server offers only tools.");
}

}  // namespace stemma
