#include "agent/tools/tool.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "mcp/arguments.hpp"
#include "text/comma_list.hpp"

namespace stemma {
namespace {

template <typename Tool>
Result<ToolFinish> parse_and_run(const Json& input, const ToolContext& context) {
    auto parsed = parse_arguments<Tool>(input);
    if (!parsed) return propagate(parsed);
    const auto use = std::make_shared<const ToolUse<Tool>>(ToolUse<Tool>{context, std::move(*parsed)});
    return run_tool(*use).transform([&](ToolFinish finish) -> ToolFinish {
        return [use, finish = std::move(finish)](AgentLog& log) { return finish(log); };
    });
}

struct KnownTool : ToolSpec {
    Result<ToolFinish> (*start)(const Json&, const ToolContext&);
};

template <typename... Tools>
const std::vector<KnownTool>& known_tools(ToolList<Tools...> /*all*/) {
    static const std::vector<KnownTool> known{{{std::string(Tools::info.name), std::string(Tools::info.description),
                                                argument_schema<Tools>(), Tools::info.effect == ToolEffect::none},
                                               parse_and_run<Tools>}...};
    return known;
}

Result<> check_call(const ToolCall& call, const std::vector<ToolSpec>& offered) {
    if (!std::ranges::contains(offered, call.name, &ToolSpec::name)) {
        return refuse(ErrorCode::unknown_tool,
                      fmt::format("There is no such tool. The tools are: {}.", comma_list(offered, &ToolSpec::name)));
    }
    if (!call.input.is_object()) return refuse(ErrorCode::invalid_arguments);
    return {};
}

}  // namespace

std::vector<ToolSpec> tool_specs(const std::vector<std::string>& names) {
    std::vector<ToolSpec> specs;
    for (const ToolSpec& spec : known_tools(AllTools())) {
        if (std::ranges::contains(names, spec.name)) specs.push_back(spec);
    }
    return specs;
}

Result<ToolFinish> start_tool(const ToolCall& call, const std::vector<ToolSpec>& offered, const ToolContext& context) {
    if (const auto known = check_call(call, offered); !known) return propagate(known);
    return std::ranges::find(known_tools(AllTools()), call.name, &ToolSpec::name)->start(call.input, context);
}

std::vector<ToolSpec> reading_tool_specs(std::vector<std::string> names) {
    constexpr std::array reading{ReadFileTool::info.name, ListFilesTool::info.name, SearchFilesTool::info.name,
                                 GitHistoryTool::info.name};
    std::erase_if(names, [&](const std::string& name) { return !std::ranges::contains(reading, name); });
    return tool_specs(names);
}

Result<std::string> read_project(const ToolCall& call, const std::vector<ToolSpec>& offered, const ProjectFiles& files,
                                 const std::stop_token& stop) {
    if (const auto known = check_call(call, offered); !known) return propagate(known);
    if (call.name == ReadFileTool::info.name) {
        return parse_arguments<ReadFileTool>(call.input).and_then([&](const ReadFileTool& input) {
            return files.read(input.path, input.first_line, input.line_count);
        });
    }
    if (call.name == ListFilesTool::info.name) {
        return parse_arguments<ListFilesTool>(call.input).and_then([&](const ListFilesTool& input) {
            return files.list(input.path, input.glob, input.page);
        });
    }
    if (call.name == SearchFilesTool::info.name) {
        return parse_arguments<SearchFilesTool>(call.input).and_then([&](const SearchFilesTool& input) {
            return files.search(input.pattern, input.path, input.glob, input.page, stop);
        });
    }
    return parse_arguments<GitHistoryTool>(call.input).and_then([&](const GitHistoryTool& input) {
        return files.history(history_query(input), stop);
    });
}

}  // namespace stemma
