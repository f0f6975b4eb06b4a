// What becomes of a task's answer. An answer that fails a check ends the task with the reason, and changes nothing.

#include <algorithm>

#include <fmt/format.h>

#include "comments/for_model.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

class TaskResult {
public:
    TaskResult(const DecideContext& ctx, const Task& task, const EndTask& end)
        : ctx_(ctx), task_(task), end_(end), ended_{.task_id = task.id, .error = end.error, .model = end.model} {}

    EventPayloads payloads() && {
        // Proposals are logged as they are found.
        const bool has_answer =
            !end_.answers.empty() || end_.spec || !end_.cells.empty() || task_.kind == TaskKind::propose_cards;
        auto made = !has_answer ? refuse(ErrorCode::unreadable_reply) : apply();
        if (!made && !ended_.error) ended_.error = made.error();
        const bool said_nothing_new =
            !made && (made.error().code == ErrorCode::unchanged || made.error().code == ErrorCode::empty_edit);
        if ((!made || is_used_in_part_) && !said_nothing_new && !is_blank(end_.reply))
            ended_.unused = whole_characters(end_.reply, ctx_.context.limits.document_bytes);
        EventPayloads payloads = made.value_or(EventPayloads{});
        payloads.emplace_back(std::move(ended_));
        return payloads;
    }

private:
    Result<EventPayloads> apply() {
        switch (task_.kind) {
            case TaskKind::generate: return add_ideas("llm_generate_ideas");
            case TaskKind::combine: return add_ideas("llm_combine_ideas");
            case TaskKind::edit: return edit();
            case TaskKind::expand: return expand();
            case TaskKind::draft_spec: return keep_spec();
            case TaskKind::check_implementation: return refuse(ErrorCode::unreadable_reply);
            case TaskKind::compare: return fill_comparison(ctx_, task_, end_.cells);
            case TaskKind::propose_cards: return EventPayloads{};
            case TaskKind::propose_merge: break;
        }
        return check_proposal(ctx_, task_, answer()).transform([&](CheckedEdit checked) {
            ended_.proposal = std::move(checked.content);
            report(checked.defect);
            return EventPayloads{};
        });
    }

    [[nodiscard]] ModelEdit answer() const {
        return {.answer = end_.answers.front(),
                .replacements = end_.replacements,
                .passage = task_.passage,
                .is_cut_short = end_.is_cut_short,
                .scope = {task_.requirements + '\n' + task_.instructions}};
    }

    /// A stop or a lost connection is the cause of whatever else is wrong.
    void report(const std::optional<Error>& defect) {
        if (defect && (!ended_.error || ended_.error->code == ErrorCode::reply_cut_off)) ended_.error = defect;
    }

    /// For something new, which is made all the same.
    [[nodiscard]] std::optional<Error> defect_of(const Content& made) const {
        return end_.is_cut_short ? Error{ErrorCode::cut_short} : defect_in_new(ctx_, task_.inputs, made);
    }

    Result<EventPayloads> keep_spec() {
        ended_.spec = end_.spec.and_then(tidy_spec);
        return ended_.spec ? Result<EventPayloads>() : refuse(ErrorCode::unreadable_reply);
    }

    [[nodiscard]] Transform transform(std::string name) const {
        ExecutionContext context{.edit_requirements = task_.requirements, .agent_instructions = task_.instructions};
        if (!task_.inputs.empty()) context.source_artifact_id = task_.inputs.front().artifact_id;
        if (const Idea* idea = ctx_.state.find_idea(context.source_artifact_id)) context.idea_index = idea->index;
        return {Author::llm, std::move(name), task_.message_id, false, end_.model, std::move(context)};
    }

    Result<EventPayloads> add_ideas(std::string transform_name) {
        std::vector<Content> ideas = end_.answers;
        const std::size_t unfit = std::erase_if(
            ideas, [&](const Content& idea) { return is_blank(idea.body) || !ctx_.context.limits.check_idea(idea); });
        if (ideas.empty()) return refuse(ErrorCode::unreadable_reply);
        Transform made_by = transform(std::move(transform_name));
        const bool is_list = task_.kind == TaskKind::generate;
        is_used_in_part_ = unfit > 0 || ideas.size() != task_.count;
        if (!is_list) report(made_by.defect = defect_of(ideas.front()));
        if (is_list && ideas.size() < task_.count && !ended_.error) {
            ended_.error = {ErrorCode::too_few,
                            fmt::format("Only {} of the {} ideas could be read from the model's reply.", ideas.size(),
                                        task_.count)};
        }
        ideas.resize(std::min(ideas.size(), task_.count));
        return create_ideas(ctx_, {collection_id_of(task_.id), Author::llm, task_.requirements, task_.message_id},
                            ideas, made_by, task_.inputs, {.kind = task_.card_kind});
    }

    Result<EventPayloads> edit() {
        const VersionRef& input = task_.inputs.front();
        const Artifact& artifact = *ctx_.state.find_artifact(input.artifact_id);
        const bool is_idea = ctx_.state.find_idea(artifact.id) != nullptr;
        const Version& base = artifact.graph.at(end_.base.empty() ? input.version_id : end_.base);
        const CommentBatch batch(ctx_.state, task_, base, ctx_.context.log);
        ModelEdit written = answer();
        batch.widen(written.scope);
        auto revision = revise_by_model(
            ctx_, artifact, base, std::move(written),
            {VersionId(task_.id), {}, transform(is_idea ? "llm_edit_brainstorm_idea" : "llm_edit_document")});
        if (!revision) return propagate(revision);
        report(revision->defect);
        if (!revision->defect && revision->change.head.empty()) ended_.error = Error{ErrorCode::conflict};
        const bool is_in_head = !revision->change.head.empty();
        EventPayloads payloads = payloads_of(artifact, std::move(revision->change));
        if (is_in_head)
            std::ranges::move(batch.answers({VersionId(task_.id), revision->written}), std::back_inserter(payloads));
        return payloads;
    }

    Result<EventPayloads> expand() {
        const Content& written = end_.answers.front();
        NewVersion draft{
            VersionId(task_.id), {written.title, normalize_text(written.body)}, transform("llm_expand_idea")};
        draft.transform.defect = defect_of(draft.content);
        auto payloads =
            create_document(ctx_, {.doc_type = task_.doc_type, .path = end_.path, .sources = task_.inputs}, draft);
        if (payloads) report(draft.transform.defect);
        return payloads;
    }

    const DecideContext& ctx_;
    const Task& task_;
    const EndTask& end_;
    TaskEnded ended_;
    bool is_used_in_part_ = false;
};

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const EndTask& end) {
    const TaskState* running = ctx.state.find_task(end.task_id);
    if (running == nullptr) return EventPayloads{};
    if (!running->stopping) return TaskResult(ctx, running->task, end).payloads();

    // What was whole at the stop is kept, as a stopped reply's words are; but nothing follows a Yes or a No.
    EndTask stopped = end;
    stopped.spec.reset();
    stopped.cells.clear();
    if (ctx.state.completion) stopped.answers.clear();
    if (stopped.error || stopped.answers.empty()) stopped.error = {ErrorCode::stopped, "Stopped on request."};
    return TaskResult(ctx, running->task, stopped).payloads();
}

}  // namespace stemma::rules
