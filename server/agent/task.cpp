#include "agent/task.hpp"

#include <spdlog/spdlog.h>

#include "agent/model_call_context.hpp"
#include "agent/playbook.hpp"
#include "agent/task_request.hpp"
#include "lineage/model_answer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// Each broadcast holds all the text, so they grow rarer as it grows.
constexpr std::size_t broadcasts_per_doubling = 128;

class TaskRun {
public:
    TaskRun(AgentSession& session, Task task, ModelCallContext model, const std::stop_token& stop)
        : session_(session), task_(std::move(task)), model_(std::move(model)), stop_(stop) {}

    EndTask perform() {
        CompletionRequest request = session_.read([&](const AgentLog& log) {
            // An edit that waited its turn still starts from the head. A passage belongs to its version.
            const Artifact* edited =
                task_.kind == TaskKind::edit ? log.state().find_artifact(task_.inputs.front().artifact_id) : nullptr;
            if (edited != nullptr && !task_.passage) base_ = task_.inputs.front().version_id = edited->graph.head().id;
            return task_request(log, task_, model_.playbook, names_in(session_.workspace()));
        });
        request.on_progress = [this](std::string_view so_far) { report(so_far); };
        request.observer = observe_calls(session_, model_, task_.message_id);
        EndTask end = ask(request);
        const Outcome first = dry_run(end);
        if (!deserves_another_try(first)) return end;

        request.prompt += format_prompt(prompt("ask_again.md"), {{"problem", first.error->message}});
        EndTask second = ask(request);
        return dry_run(second).has_result || !first.has_result ? second : end;
    }

private:
    struct Outcome {
        std::optional<Error> error;
        bool has_result = false;  ///< A version, a card, a document or a proposal, in doubt or not.
    };

    /// What the rules would make of this end.
    [[nodiscard]] Outcome dry_run(const EndTask& end) const {
        const auto payloads = session_.read([&](const AgentLog& log) {
            return decide(log.state(), {CommandId(task_.id), end}, {the_relay, log.limits(), log.reader()});
        });
        if (!payloads || payloads->empty()) return {};
        const auto& ended = std::get<TaskEnded>(payloads->back());
        return {ended.error, payloads->size() > 1 || ended.proposal};
    }

    /// What was too long to write would be so again, but an edit can be made by replacement.
    [[nodiscard]] bool deserves_another_try(const Outcome& outcome) const {
        if (!outcome.error || !is_defect(outcome.error->code)) return false;
        return outcome.error->code != ErrorCode::cut_short || task_.kind == TaskKind::edit;
    }

    EndTask ask(const CompletionRequest& request) {
        reported_bytes_ = 0;
        so_far_.clear();
        previews_.clear();
        const auto reply = model_.driver->complete(request, stop_);
        EndTask end{.task_id = task_.id, .model = model_.name, .base = base_, .reply = reply.value_or(so_far_)};
        if (!reply) end.error = reply.error();
        if (reply) read_whole(end);
        if (end.answers.empty() && task_.kind != TaskKind::draft_spec) read_broken_off(end);
        return end;
    }

    [[nodiscard]] std::vector<Content> read_outline(std::string_view reply) const {
        const std::string markdown = read_document(reply);
        if (is_blank(markdown)) return {};
        return {{document_title(markdown, task_.requirements), markdown}};
    }

    void read_whole(EndTask& end) const {
        if (task_.kind == TaskKind::draft_spec) {
            end.spec = read_spec(end.reply);
        } else {
            end.answers = task_.kind == TaskKind::expand ? read_outline(end.reply) : read_ideas(end.reply);
        }
        if (task_.kind != TaskKind::generate && end.answers.size() > 1) end.answers = {end.answers.back()};
        if (task_.kind == TaskKind::edit) end.replacements = read_replacements(end.reply);
    }

    void read_broken_off(EndTask& end) const {
        const bool is_list = task_.kind == TaskKind::generate;
        if (stop_.stop_requested() && !is_list) return;
        end.is_cut_short = true;
        end.answers = task_.kind == TaskKind::expand ? read_outline(end.reply) : read_unfinished_ideas(end.reply);
        if (end.answers.empty() && is_list) end.answers = previews_;
        // Of a list, all but the last idea are whole.
        if (!end.answers.empty() && (is_list || is_blank(end.answers.back().body))) end.answers.pop_back();
    }

    void report(std::string_view so_far) {
        if (so_far.size() < so_far_.size()) so_far_.clear();
        so_far_ += so_far.substr(so_far_.size());
        const bool grew_little = so_far.size() - reported_bytes_ < reported_bytes_ / broadcasts_per_doubling;
        if (grew_little || task_.kind == TaskKind::draft_spec) return;
        auto previews = task_.kind == TaskKind::expand ? std::vector<Content>{{"", std::string(so_far)}}
                                                       : read_unfinished_ideas(so_far);
        if (previews.empty() || previews == previews_) return;
        reported_bytes_ = so_far.size();
        previews_ = std::move(previews);
        session_.change([&](AgentLog& log) { log.stream(TaskProgress{task_.id, previews_}); });
    }

    AgentSession& session_;
    Task task_;
    ModelCallContext model_;
    const std::stop_token& stop_;
    VersionId base_;
    std::string so_far_;
    std::vector<Content> previews_;
    std::size_t reported_bytes_ = 0;
};

}  // namespace

EndTask perform_task(AgentSession& session, const TaskId& task_id, const std::stop_token& stop) {
    const auto task = session.read([&](const AgentLog& log) {
        const TaskState* running = log.state().find_task(task_id);
        return running == nullptr || running->stopping ? std::nullopt : std::optional(running->task);
    });
    const auto model = model_call_context(session, task_id);
    EndTask failed{.task_id = task_id, .error = Error{ErrorCode::internal}};
    if (!model) failed.error = model.error();
    if (!model || !task) return failed;
    try {
        return TaskRun(session, *task, *model, stop).perform();
    } catch (const std::exception& failure) {
        spdlog::error("task {} failed: {}", task_id, failure.what());
        if (const auto trouble = session.storage_error(failure)) failed.error = *trouble;
        return failed;
    }
}

void run_task(AgentSession& session, const TaskId& task_id, const std::stop_token& stop) {
    session.end_job(perform_task(session, task_id, stop));
}

}  // namespace stemma
