// Starting tasks. A button and the conversation's tools go through the same rules.

#include <algorithm>

#include <fmt/format.h>

#include "comments/thread.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

constexpr std::size_t max_running_tasks = 100;

Result<std::vector<VersionRef>> heads_of(const SessionState& state, const std::vector<ArtifactId>& artifact_ids) {
    if (artifact_ids.empty() || artifact_ids.size() > max_ideas_at_once) {
        return refuse(ErrorCode::invalid_field, fmt::format("Name from 1 to {} ideas.", max_ideas_at_once));
    }
    std::vector<VersionRef> heads;
    for (const ArtifactId& id : artifact_ids) {
        const auto artifact = require_artifact(state, id);
        if (!artifact) return propagate(artifact);
        if (!std::ranges::contains(heads, id, &VersionRef::artifact_id))
            heads.push_back({id, (*artifact)->graph.head().id});
    }
    return heads;
}

std::unexpected<Error> no_requirements() {
    return refuse(ErrorCode::blank_text, "The `requirements` are empty. Say what is wanted.");
}

}  // namespace

Result<EventPayloads> start_edits(const DecideContext& ctx, const AiEdit& edit, const std::string& instructions) {
    const auto heads = heads_of(ctx.state, edit.artifact_ids);
    if (!heads) return propagate(heads);
    if (is_blank(edit.requirements)) return no_requirements();
    std::vector<Task> tasks;
    for (const VersionRef& head : *heads) {
        tasks.push_back({.kind = TaskKind::edit,
                         .inputs = {head},
                         .requirements = edit.requirements,
                         .instructions = instructions});
        if (edit.selection.empty()) continue;
        const auto passage = require_passage(ctx, *ctx.state.find_artifact(head.artifact_id),
                                             {edit.selection, edit.selection_start, edit.selection_version_id});
        if (!passage) return propagate(passage);
        tasks.back().passage = *passage;
    }
    return start_tasks(ctx, std::move(tasks));
}

Result<EventPayloads> start_tasks(const DecideContext& ctx, std::vector<Task> tasks) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    if (ctx.state.tasks.size() + tasks.size() > max_running_tasks) {
        return refuse(ErrorCode::too_many_tasks,
                      fmt::format("At most {} AI edits can run at once. Wait for some to end.", max_running_tasks));
    }
    EventPayloads payloads;
    for (Task& task : tasks) {
        const auto fits =
            ctx.context.limits.check_message(task.requirements + task.instructions, Limits::Blank::allowed);
        if (!fits) return propagate(fits);
        task.id = derive_id(ctx.command_id, fmt::format("task {}", payloads.size()));
        if (ctx.context.actor.kind == ActorKind::model) task.message_id = ctx.state.running_turn()->message_id;
        payloads.emplace_back(TaskStarted{std::move(task)});
    }
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const GenerateIdeas& generate) {
    if (generate.count == 0 || generate.count > max_ideas_at_once) {
        return refuse(ErrorCode::invalid_field, fmt::format("`count` must be from 1 to {}.", max_ideas_at_once));
    }
    const std::string brief(trim(is_blank(generate.brief) ? ctx.state.topic : generate.brief));
    if (brief.empty()) return refuse(ErrorCode::blank_text, "The `brief` is empty. Say what the ideas are for.");
    auto payloads = start_tasks(
        ctx,
        {{.kind = TaskKind::generate, .requirements = brief, .count = generate.count, .card_kind = generate.kind}});
    if (payloads && ctx.state.topic.empty()) payloads->emplace_back(topic_from(brief));
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const ModelGeneratesIdeas& asked) {
    return decide(ctx, asked.generate);
}

Result<EventPayloads> decide(const DecideContext& ctx, const AiEdit& edit) { return start_edits(ctx, edit, ""); }

// What the comments say stays out of the requirements, which the lineage shows wherever the document goes.
Result<EventPayloads> decide(const DecideContext& ctx, const SendComments& send) {
    const auto artifact = require_artifact(ctx.state, send.artifact_id);
    if (!artifact) return propagate(artifact);
    for (const CommentId& id : send.comment_ids) {
        if (ctx.state.artifact_with(id) != *artifact) return refuse(ErrorCode::comment_not_found);
    }
    Task task{.kind = TaskKind::edit, .inputs = {{send.artifact_id, (*artifact)->graph.head().id}}};
    for (const Comment* comment : open_comments(**artifact)) {
        const bool is_meant = send.comment_ids.empty() || std::ranges::contains(send.comment_ids, comment->id);
        if (is_meant && !is_with_model(ctx.state, comment->id)) task.comment_ids.push_back(comment->id);
    }
    if (task.comment_ids.empty() || task.comment_ids.size() > max_comments_at_once) {
        return refuse(ErrorCode::invalid_field,
                      fmt::format("Send from 1 to {} open comments that the model is not working on already.",
                                  max_comments_at_once));
    }
    task.requirements = is_blank(send.requirements) ? "Address the comments." : send.requirements;
    return start_tasks(ctx, {std::move(task)});
}

Result<EventPayloads> decide(const DecideContext& ctx, const ModelEditsIdeas& edit) {
    const std::vector<ArtifactId>& numbering = ctx.state.numbering;
    AiEdit by_id{.requirements = edit.requirements};
    for (const std::size_t number : edit.numbers) {
        if (number == 0 || number > numbering.size()) {
            return refuse(ErrorCode::idea_not_found,
                          fmt::format("There is no idea {}: there are {} ideas, numbered from 1. Nothing was changed.",
                                      number, numbering.size()));
        }
        by_id.artifact_ids.push_back(numbering[number - 1]);
    }
    return start_edits(ctx, by_id, edit.instructions);
}

Result<EventPayloads> decide(const DecideContext& ctx, const CombineIdeas& combine) {
    auto heads = heads_of(ctx.state, combine.artifact_ids);
    if (!heads) return propagate(heads);
    const auto is_idea = [&](const VersionRef& head) { return ctx.state.find_idea(head.artifact_id) != nullptr; };
    if (heads->size() < 2 || !std::ranges::all_of(*heads, is_idea)) {
        return refuse(ErrorCode::invalid_field, "Name at least two different ideas to combine.");
    }
    const auto kind_of = [&](const VersionRef& head) { return ctx.state.find_idea(head.artifact_id)->marks.kind; };
    CardKind kind = kind_of(heads->front());
    for (const VersionRef& head : *heads) {
        if (kind_of(head) != kind) kind = CardKind::idea;
    }
    return start_tasks(ctx, {{.kind = TaskKind::combine,
                              .inputs = std::move(*heads),
                              .requirements = combine.requirements,
                              .count = 1,
                              .card_kind = kind}});
}

Result<EventPayloads> decide(const DecideContext& ctx, const ExpandIdea& expand) {
    const Idea* idea = ctx.state.find_idea(expand.artifact_id);
    if (idea == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (is_blank(expand.requirements)) return no_requirements();
    return start_tasks(ctx, {{.kind = TaskKind::expand,
                              .inputs = {{idea->id, idea->graph.head().id}},
                              .requirements = expand.requirements,
                              .doc_type = expand.doc_type.value_or(DocType::design)}});
}

Result<EventPayloads> decide(const DecideContext& ctx, const ProposeMerge& propose) {
    const ArtifactId& id = propose.artifact_id;
    const auto sides = require_merge_sides(ctx.state, id, propose.versions);
    if (!sides) return propagate(sides);
    return start_tasks(ctx,
                       {{.kind = TaskKind::propose_merge, .inputs = {{id, sides->one.id}, {id, sides->other.id}}}});
}

Result<EventPayloads> decide(const DecideContext& ctx, const DraftSpec& draft) {
    const Document* document = ctx.state.find_document(draft.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (ctx.state.is_drafting(*document)) return EventPayloads{};
    return start_tasks(ctx, {{.kind = TaskKind::draft_spec, .inputs = {{document->id, document->graph.head().id}}}});
}

}  // namespace stemma::rules
