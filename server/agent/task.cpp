#include "agent/task.hpp"

#include <spdlog/spdlog.h>

#include "agent/mandate.hpp"
#include "agent/playbook.hpp"
#include "agent/spec_answer.hpp"
#include "agent/task_request.hpp"
#include "lineage/model_answer.hpp"
#include "relay/session.hpp"
#include "store/disk_trouble.hpp"

namespace stemma {
namespace {

// Each broadcast holds all the text, so they grow rarer as it grows.
constexpr std::size_t broadcasts_per_doubling = 128;

class TaskRun {
public:
    TaskRun(Session& session, Task task, Mandate model, const std::stop_token& stop)
        : session_(session), task_(std::move(task)), model_(std::move(model)), stop_(stop) {}

    EndTask perform() {
        CompletionRequest request = session_.read([&](const Ledger& ledger) {
            // An edit that waited its turn still starts from the head. A passage belongs to its version.
            const Artifact* edited =
                task_.kind == TaskKind::edit ? ledger.state().find_artifact(task_.inputs.front().artifact_id) : nullptr;
            if (edited != nullptr && !task_.passage) base_ = task_.inputs.front().version_id = edited->graph.head().id;
            return task_request(ledger, task_, model_.playbook);
        });
        request.on_progress = [this](std::string_view so_far) { report(so_far); };
        request.observer = observe_calls(session_, model_, task_.message_id);
        EndTask end = ask(request);
        const auto lock = broken_lock_in(end);
        if (!lock) return end;

        request.prompt += fill(prompt("keep_locked.md"), {{"text", *lock}});
        EndTask second = ask(request);
        return second.answers.empty() ? end : second;
    }

private:
    EndTask ask(const CompletionRequest& request) {
        reported_bytes_ = 0;
        EndTask end{.task_id = task_.id, .model = model_.name, .base = base_};
        const auto reply = model_.driver->complete(request, stop_);
        if (reply && task_.kind == TaskKind::expand) {
            const std::string markdown = document_in(*reply);
            end.answers = {{document_title(markdown, task_.requirements), markdown}};
        } else if (reply && task_.kind == TaskKind::draft_spec) {
            end.spec = read_spec(*reply);
        } else if (reply) {
            end.answers = read_ideas(*reply);
            if (task_.kind != TaskKind::generate && end.answers.size() > 1) end.answers = {end.answers.back()};
        } else {
            end.error = Failure{reply.error().code, reply.error().message};
        }
        // Of a list that broke off, all but the last idea are whole.
        if (end.answers.empty() && task_.kind == TaskKind::generate && drafts_.size() > 1) {
            end.answers.assign(drafts_.begin(), drafts_.end() - 1);
        }
        return end;
    }

    void report(std::string_view so_far) {
        const bool grew_little = so_far.size() - reported_bytes_ < reported_bytes_ / broadcasts_per_doubling;
        if (grew_little || task_.kind == TaskKind::draft_spec) return;
        auto drafts = task_.kind == TaskKind::expand ? std::vector<Content>{{"", std::string(so_far)}}
                                                     : read_unfinished_ideas(so_far);
        if (drafts.empty() || drafts == drafts_) return;
        reported_bytes_ = so_far.size();
        drafts_ = std::move(drafts);
        session_.change([&](Ledger& ledger) { ledger.stream(TaskProgress{task_.id, drafts_}); });
    }

    [[nodiscard]] std::optional<std::string> broken_lock_in(const EndTask& end) const {
        if (task_.kind != TaskKind::edit || end.answers.empty()) return std::nullopt;
        return session_.read([&](const Ledger& ledger) -> std::optional<std::string> {
            const Artifact* artifact = ledger.state().find_artifact(task_.inputs.front().artifact_id);
            if (artifact == nullptr) return std::nullopt;
            const Content base = ledger.content_of(*artifact, task_.inputs.front().version_id);
            return broken_lock(artifact->locks, base,
                               apply_model_edit(base, task_.passage, end.answers.front()).value_or(base));
        });
    }

    Session& session_;
    Task task_;
    Mandate model_;
    const std::stop_token& stop_;
    Id base_;
    std::vector<Content> drafts_;
    std::size_t reported_bytes_ = 0;
};

}  // namespace

EndTask perform_task(Session& session, const Id& task_id, const std::stop_token& stop) {
    const auto task = session.read([&](const Ledger& ledger) {
        const TaskState* running = ledger.state().find_task(task_id);
        return running == nullptr || running->stopping ? std::nullopt : std::optional(running->task);
    });
    const auto model = mandate_for(session, task_id);
    EndTask failed{.task_id = task_id,
                   .error = Failure{"internal", "The relay failed during this call; its log says why."}};
    if (!model) failed.error = Failure{model.error().code, model.error().message};
    if (!model || !task) return failed;
    try {
        return TaskRun(session, *task, *model, stop).perform();
    } catch (const std::exception& failure) {
        spdlog::error("task {} failed: {}", task_id, failure.what());
        if (const auto trouble = disk_trouble(failure)) failed.error = Failure{trouble->code, trouble->message};
        return failed;
    }
}

void run_task(Session& session, const Id& task_id, const std::stop_token& stop) {
    session.conclude(perform_task(session, task_id, stop));
}

}  // namespace stemma
