#include "agent/tools/tool.hpp"
#include "memory/relevant_decisions.hpp"

namespace stemma {

Result<ToolFinish> run_tool(const ToolUse<SearchDecisionsTool>& use) {
    constexpr std::size_t max_bytes = 6'000;
    const StandingDecisions all = use.session.standing_decisions();
    if (all.empty()) return answer("The project has no decisions besides this session's.");
    const StandingDecisions found = decisions_matching(all, use.input.query, max_bytes);
    if (found.empty()) return answer("No earlier decision has any of these words. Try others, or no query.");
    return answer(list_standing_decisions(found) +
                  fmt::format("[{} of the project's {} decisions, the best match first.]", found.size(), all.size()));
}

}  // namespace stemma
