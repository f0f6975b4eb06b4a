#include <fmt/format.h>

#include "agent/tools/tool.hpp"

namespace stemma {

Result<ToolFinish> run_tool(const ToolUse<AskQuestionTool>& /*use*/) {
    return answer("The question is on the person's screen. Their answer will be the next message.");
}

Result<ToolFinish> run_tool(const ToolUse<SetPhaseTool>& use) {
    return [&use](AgentLog& log) {
        return log.stage(SetPhase{{}, use.input.phase}, use.actor()).transform([&] {
            return fmt::format("The phase is now {}.", name_of(use.input.phase));
        });
    };
}

Result<ToolFinish> run_tool(const ToolUse<RecordDecisionTool>& use) {
    return [&use](AgentLog& log) {
        return log.stage(RecordDecision{{}, use.input.kind, use.input.text}, use.actor()).transform([] {
            return std::string("It is on the list of decisions.");
        });
    };
}

}  // namespace stemma
