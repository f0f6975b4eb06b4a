#include "agent/tools/tool.hpp"
#include "chapters/plan.hpp"

namespace stemma {

Result<ToolFinish> run_tool(const ToolUse<WriteChapterTool>& use) {
    return [&use](AgentLog& log) {
        const std::size_t number = use.input.number;
        const ChapterPlan plan = chapter_plan(log.state(), log.reader());
        const bool is_next = number == 0 || (plan.next() == 0 && number == log.state().chapter_order.size() + 1);
        const WriteChapter write{{}, is_next ? 0 : plan.place_of(number), use.input.instructions};
        return log.stage(ModelAsksForChapter{{}, write}, use.actor()).transform([] {
            return std::string(
                "It is written as soon as this reply ends. Say so in one sentence, and do not write it here.");
        });
    };
}

}  // namespace stemma
