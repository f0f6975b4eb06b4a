#include <algorithm>
#include <atomic>
#include <thread>

#include <fmt/format.h>

#include "agent/task.hpp"
#include "agent/tools/tool.hpp"
#include "context/describe_card.hpp"

namespace stemma {
namespace {

// Starts the request's tasks and makes their calls. They end only with the tool's result, so that a crash
// leaves either both or neither.
Result<std::vector<EndTask>> run_tasks(const ToolContext& use, const CommandPayload& request) {
    Result<> started;
    std::vector<TaskId> task_ids;
    use.session.change([&](AgentLog& log) {
        const std::vector<TaskState>& tasks = log.state().tasks;
        const std::size_t earlier = tasks.size();
        started = log.stage(request, use.actor());
        for (std::size_t i = earlier; i < tasks.size(); ++i) task_ids.push_back(tasks[i].task.id);
    });
    if (!started) return propagate(started);
    std::vector<EndTask> ends(task_ids.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = 0; (i = next++) < ends.size();) {
            std::stop_source stop = use.session.stop_source_of(task_ids[i]);
            const std::stop_callback with_the_turn(use.stop, [&] { stop.request_stop(); });
            ends[i] = perform_task(use.session, task_ids[i], stop.get_token());
        }
    };
    {
        std::vector<std::jthread> workers;
        while (workers.size() < std::min(parallel_tasks, ends.size())) workers.emplace_back(work);
    }
    return ends;
}

std::size_t number_of(const SessionState& state, const ArtifactId& idea_id) {
    return static_cast<std::size_t>(std::ranges::find(state.numbering, idea_id) - state.numbering.begin()) + 1;
}

Result<std::string> finish_generating(const EndTask& end, AgentLog& log) {
    if (const auto staged = log.stage(end); !staged) return propagate(staged);
    const SessionState& state = log.state();
    const auto& error = state.last_generation.value().error;
    const Collection* collection = state.find_collection(collection_id_of(end.task_id));
    if (collection == nullptr) return std::unexpected(error.value());

    std::string report =
        fmt::format("{} new cards are on the person's screen, so do not list them again.\n", collection->size);
    for (const Idea& idea : std::span(state.ideas).subspan(collection->first_idea, collection->size)) {
        report += describe_idea(idea, number_of(state, idea.id), log.reader());
    }
    return error ? report + "The rest failed: " + error->message : report;
}

Result<std::string> finish_editing(const std::vector<EndTask>& ends, AgentLog& log) {
    const SessionState& state = log.state();
    std::string report;
    bool any_changed = false;
    for (const EndTask& end : ends) {
        const TaskState* task = state.find_task(end.task_id);
        if (task == nullptr) return no_such_session();
        const Idea& idea = *state.find_idea(task->task.inputs.front().artifact_id);
        log.stage(end).value();
        const std::size_t number = number_of(state, idea.id);
        const auto& error = idea.last_task.value().error;
        report += error ? fmt::format("Idea {} stays as it was. {}\n", number, error->message)
                        : describe_idea(idea, number, log.reader());
        any_changed = any_changed || !error;
    }
    if (any_changed) return report;
    return refuse(ErrorCode::edit_failed, report);
}

}  // namespace

Result<ToolFinish> run_tool(const ToolUse<GenerateIdeasTool>& use) {
    const auto ends = run_tasks(use, ModelGeneratesIdeas{{}, {{}, use.input.brief, use.input.count, use.input.kind}});
    if (!ends) return propagate(ends);
    return std::bind_front(finish_generating, ends->front());
}

Result<ToolFinish> run_tool(const ToolUse<EditIdeaTool>& use) {
    const auto& [numbers, requirements, instructions] = use.input;
    const auto ends = run_tasks(use, ModelEditsIdeas{{}, numbers, requirements, instructions});
    if (!ends) return propagate(ends);
    return std::bind_front(finish_editing, *ends);
}

}  // namespace stemma
