#pragma once

#include <functional>
#include <set>

#include "agent/model_call_context.hpp"
#include "tools/tools.hpp"

namespace stemma {

// What the tools do. shared/tools/tools.hpp declares them.

struct ToolContext {
    AgentSession& session;
    const ModelCallContext& model;
    const std::stop_token& stop;
    const CallObserver& observer;
    std::set<std::string>& asked_again;      ///< The documents whose last write in this turn was sent back as doubtful.
    std::set<std::string>& told_references;  ///< The wrong ones that this turn has heard of.

    [[nodiscard]] const Workspace& workspace() const { return session.workspace(); }
    [[nodiscard]] Actor actor() const { return {ActorKind::model, model.name}; }
};

/// The end of a call. It runs under the session's lock, and what it stages is committed together with its result: the
/// text for the model, or why the call was refused.
using ToolFinish = std::function<Result<std::string>(AgentLog&)>;

/// One call of a tool. It lives until its `ToolFinish` is dropped.
template <typename Tool>
struct ToolUse : ToolContext {
    Tool input;

    /// Each tool defines its own. It does the part of the call that may take long, outside the lock.
    friend Result<ToolFinish> run_tool(const ToolUse& use);
};

/// The end of a tool that changes nothing.
[[nodiscard]] inline ToolFinish answer(std::string text) {
    return [text = std::move(text)](AgentLog& /*log*/) { return text; };
}

[[nodiscard]] std::vector<ToolSpec> tool_specs(const std::vector<std::string>& names);
/// Parses the call's arguments, and runs its tool if that is one of `offered`.
[[nodiscard]] Result<ToolFinish> start_tool(const ToolCall& call, const std::vector<ToolSpec>& offered,
                                            const ToolContext& context);

/// Those of `names` that only read the project, and so need no session.
[[nodiscard]] std::vector<ToolSpec> reading_tool_specs(std::vector<std::string> names);
/// Runs a call of one of them, if that is `offered`.
[[nodiscard]] Result<std::string> read_project(const ToolCall& call, const std::vector<ToolSpec>& offered,
                                               const ProjectFiles& files, const std::stop_token& stop);

[[nodiscard]] HistoryQuery history_query(const GitHistoryTool& input);

}  // namespace stemma
