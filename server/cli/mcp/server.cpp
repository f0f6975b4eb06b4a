#include "cli/mcp/server.hpp"

#include <iostream>

#include "cli/mcp/tools.hpp"
#include "handoff/coding_agents.hpp"
#include "mcp/arguments.hpp"
#include "system/or_throw.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

using agent_tools::Context;

struct AgentTool : ToolSpec {
    Json (*run)(const Json& input, const Context& context);
};

template <typename Tool>
AgentTool offer() {
    return {
        {std::string(Tool::info.name), std::string(Tool::info.description), argument_schema<Tool>(),
         Tool::info.read_only},
        [](const Json& input, const Context& context) { return or_throw(parse_arguments<Tool>(input)).run(context); }};
}

const std::vector<AgentTool>& all_agent_tools() {
    using namespace agent_tools;
    static const std::vector all{
        offer<ListDesigns>(), offer<GetDesign>(),   offer<SearchDecisions>(), offer<CheckDocument>(),
        offer<SendPlan>(),    offer<GetFeedback>(), offer<ReplyToComment>(),  offer<agent_tools::ReportDeviation>(),
        offer<WhyCode>()};
    return all;
}

ToolResult run_agent_tool(const ToolCall& call, const Context& context) try {
    const auto tool = std::ranges::find(all_agent_tools(), call.name, &ToolSpec::name);
    if (tool == all_agent_tools().end()) throw std::runtime_error("There is no such tool.");
    return {{.text = dump_json(tool->run(call.input, context))}};
} catch (const std::exception& failure) {
    return {{.text = failure.what(), .is_error = true}};
}

std::string name_for_people(const std::string& client) {
    const auto* known =
        std::ranges::find_if(coding_agents, [&](const CodingAgent& each) { return client.starts_with(each.id); });
    return known == coding_agents.end() ? client : std::string(known->name);
}

std::string instructions_for(std::string_view agent) {
    const std::string common =
        "Stemma holds this project's reviewed designs and the team's decisions. Before you implement a feature that "
        "was "
        "designed there, read it with get_design. While you plan, use search_decisions, and check your plan with "
        "check_document. If you must depart from a design, use report_deviation. ";
    // The others have a hook, which would show the plan a second time.
    const bool has_hook = agent == claude_code.name || agent == codex.name;
    return common + (has_hook ? "A plan that you finish in plan mode is sent for review by itself. Use submit_plan "
                                "only when asked to."
                              : "When you are in plan mode or were asked for a plan, send the finished plan with "
                                "submit_plan, and wait with get_feedback until it is approved. These two change no "
                                "file, so plan mode allows them.");
}

}  // namespace

AgentClient Context::connect() const { return or_throw(AgentClient::connect(flags)); }

void run_mcp_server(AgentFlags flags) {
    flags.local.folder = flags.local.project_folder();
    const std::vector off_limits = flags.local.private_paths({});
    const ReferenceResolver resolver(flags.local.folder, off_limits);
    const std::string process_id = random_uuid();
    serve_mcp(std::cin, std::cout, [&](const McpCaller& caller) {
        Context context{flags, caller, resolver, off_limits, process_id};
        if (flags.name.empty()) context.flags.name = name_for_people(caller.name);
        return McpTools{.specs = {all_agent_tools().begin(), all_agent_tools().end()},
                        .call = [context](const ToolCall& call) { return run_agent_tool(call, context); },
                        .instructions = instructions_for(name_for_people(caller.name)),
                        .has_hints = true};
    });
}

}  // namespace stemma
