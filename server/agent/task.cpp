#include "agent/task.hpp"

#include <spdlog/spdlog.h>

#include "agent/board_answers.hpp"
#include "agent/card_proposer.hpp"
#include "agent/given.hpp"
#include "agent/model_call_context.hpp"
#include "agent/playbook.hpp"
#include "agent/task_request.hpp"
#include "agent/wrong_references.hpp"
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
        const ContextRequest wanted = session_.read([&](const AgentLog& log) {
            // An edit that waited its turn still starts from the head. A passage belongs to its version.
            const Artifact* edited =
                task_.kind == TaskKind::edit ? log.state().find_artifact(task_.inputs.front().artifact_id) : nullptr;
            if (edited != nullptr && !task_.passage) base_ = task_.inputs.front().version_id = edited->graph.head().id;
            return log.state().seq == 0 ? ContextRequest{} : context_request(log.state(), task_, log.reader());
        });
        ContextGiver giver(session_, model_, task_.id);
        CompletionRequest request;
        EndTask end;
        do {
            auto written = request_with(giver.give(wanted));
            if (!written) return {.task_id = task_.id, .error = written.error()};
            request = std::move(*written);
            end = ask(request);
        } while (end.error && end.error->code == ErrorCode::context_full && giver.shrink());
        const Outcome first = dry_run(end);
        if (first.has_result && !first.error) return with_mended_references(std::move(request), end).value_or(end);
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

    Result<CompletionRequest> request_with(const CallContext& context) {
        auto request = session_.read([&](const AgentLog& log) -> Result<CompletionRequest> {
            if (log.state().seq == 0) return no_such_session();
            return task_request(log, task_, model_.playbook, names_in(session_.workspace()), context);
        });
        if (!request) return request;
        request->on_progress = [this](std::string_view so_far) { report(so_far); };
        request->observer = observe_calls(session_, model_, task_.message_id);
        return request;
    }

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

    /// The document that an edit or an expansion makes of `before`. Nothing if the answer cannot be used.
    [[nodiscard]] std::optional<std::string> document_after(const Content& before, const EndTask& end) const {
        if (end.error || end.is_cut_short || end.answers.empty()) return std::nullopt;
        if (task_.kind == TaskKind::expand) return end.answers.front().body;
        const auto edited = check_model_edit(before, {.answer = {"", end.answers.front().body},
                                                      .replacements = end.replacements,
                                                      .passage = task_.passage,
                                                      .is_document = true});
        return edited ? std::optional(edited->content.body) : std::nullopt;
    }

    /// `end`, in the form that it had, as it would be had it made `text`.
    [[nodiscard]] EndTask making(const std::string& text, const Content& before, EndTask end) const {
        if (!end.replacements.empty()) end.replacements = {{before.body, text}};
        const Passage passage = task_.passage.value_or(Passage{0, before.body.size()});
        const std::size_t around = before.body.size() - (passage.end - passage.begin);
        if (end.replacements.empty() && around < text.size())
            end.answers.front().body = text.substr(passage.begin, text.size() - around);
        return end;
    }

    std::optional<EndTask> with_mended_references(CompletionRequest request, const EndTask& end) {
        Content before;
        const std::string path = session_.read([&](const AgentLog& log) -> std::string {
            if (task_.kind == TaskKind::expand) return session_.workspace().path_for(log.state(), task_.doc_type, "");
            const Document* document =
                task_.kind == TaskKind::edit ? log.state().find_document(task_.inputs.front().artifact_id) : nullptr;
            if (document == nullptr) return "";
            before = log.content_of(*document, task_.inputs.front().version_id);
            return document->path;
        });
        const auto text = path.empty() ? std::nullopt : document_after(before, end);
        if (!text) return std::nullopt;
        const auto ask_again = [&](const std::string& problem) {
            request.prompt += problem;
            return document_after(before, ask(request));
        };
        const auto mended =
            ReferenceProofreader(session_, model_.playbook, path, stop_).mend(before.body, *text, end.reply, ask_again);
        if (!mended) return std::nullopt;
        EndTask second = making(*mended, before, end);
        const Outcome outcome = dry_run(second);
        if (outcome.error || !outcome.has_result || document_after(before, second) != mended) return std::nullopt;
        return second;
    }

    EndTask ask(const CompletionRequest& request) {
        reported_bytes_ = 0;
        so_far_.clear();
        previews_.clear();
        const auto reply = model_.driver->complete(request, stop_);
        EndTask end{.task_id = task_.id, .model = model_.name, .base = base_, .reply = reply.value_or(so_far_)};
        if (!reply) end.error = reply.error();
        if (task_.kind == TaskKind::compare) return with_cells(std::move(end));
        if (reply) read_whole(end);
        if (end.answers.empty() && task_.kind != TaskKind::draft_spec) read_broken_off(end);
        return end;
    }

    [[nodiscard]] EndTask with_cells(EndTask end) const {
        std::vector<std::string> titles;
        session_.read([&](const AgentLog& log) {
            for (const VersionRef& input : task_.inputs) {
                if (const Idea* option = log.state().find_idea(input.artifact_id))
                    titles.push_back(option->graph.at(input.version_id).title);
            }
        });
        auto [cells, is_whole] = read_cells(end.reply, titles);
        if (!is_whole && !cells.empty() && !end.error) end.error = Error{ErrorCode::cut_short};
        end.cells = std::move(cells);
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
        if (grew_little || task_.kind == TaskKind::draft_spec || task_.kind == TaskKind::compare) return;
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
        if (task->kind == TaskKind::propose_cards) return propose_cards(session, *task, *model, stop);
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
