// A coding agent's plan: its rounds, and the answer to each.

#include <algorithm>

#include <fmt/format.h>

#include "comments/for_model.hpp"
#include "comments/thread.hpp"
#include "plans/feedback.hpp"
#include "plans/rounds.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

NewVersion agents_draft(const DecideContext& ctx, Content content) {
    return {VersionId(ctx.command_id),
            std::move(content),
            {.type = Author::llm,
             .name = std::string(SubmitPlan::type),
             .model = std::string(agent_in(ctx.context.actor.name))}};
}

Result<EventPayloads> first_round(const DecideContext& ctx, const SubmitPlan& submit, const std::string& body) {
    const std::string title = plan_title(body);
    return create_document(ctx, {.doc_type = DocType::plan, .path = submit.path}, agents_draft(ctx, {title, body}))
        .transform([&](const EventPayloads& made) {
            const auto& created = std::get<DocumentCreated>(made.front());
            return EventPayloads{
                SessionCreated{submit.project_id, topic_from(title).topic, submit.playbook, "", submit.checklist},
                created, PlanSubmitted{created.id, created.version.id, submit.takes_edits, submit.waits}};
        });
}

/// Adds a version to `change`, as its head.
void add_head(GraphChange& change, const NewVersion& draft, std::vector<VersionId> parents) {
    change.added.push_back(first_version(draft));
    change.added.back().parents = std::move(parents);
    change.head = draft.id;
    change.text = draft.content;
}

/// The agent's own text is always a version, since the next feedback is a difference from it.
Result<GraphChange> place_round(const DecideContext& ctx, const Document& plan, const NewVersion& draft) {
    const VersionText head = head_text(ctx, plan);
    Content joined{draft.content.title, with_hand_edits(plan, draft.content.body, ctx.context.log)};
    if (joined.body != draft.content.body) joined.title = title_after(draft.content, joined.body);
    joined = spare_locks(plan.locks, head, std::move(joined));
    if (const auto fits = ctx.context.limits.check_document(joined); !fits) return propagate(fits);

    GraphChange change;
    const bool is_whole = joined == draft.content;
    add_head(change, draft, {is_whole ? head.id : plan.rounds.back().version_id});
    if (!is_whole) {
        add_head(change, {derive_id(draft.id, "with hand edits"), joined, automatic_merge(Author::llm)},
                 {head.id, draft.id});
    }
    return with_locks(ctx, plan, std::move(change), plan.locks);
}

EventPayloads answers_in(const DecideContext& ctx, const Document& plan, const VersionText& next) {
    Task asked{.inputs = {{plan.id, plan.graph.head().id}}};
    for (const Comment* comment : open_comments(plan)) asked.comment_ids.push_back(comment->id);
    return CommentBatch(ctx.state, asked, plan.graph.head(), ctx.context.log).answers(next);
}

Result<EventPayloads> next_round(const DecideContext& ctx, const SubmitPlan& submit, const std::string& body) {
    const Document& plan = *submitted_plan(ctx.state);
    const auto round_of = [&](const VersionId& id) {
        return PlanSubmitted{plan.id, id, submit.takes_edits, submit.waits};
    };
    for (const Version* known : {&plan.graph.head(), &plan.graph.at(plan.rounds.back().version_id)}) {
        if (read_content(plan, *known, ctx.context.log).body == body) return EventPayloads{round_of(known->id)};
    }
    const NewVersion draft = agents_draft(ctx, {plan_title(body), body});
    if (const auto fits = check_draft(ctx, plan, draft); !fits) return propagate(fits);
    return place_round(ctx, plan, draft).transform([&](GraphChange change) {
        EventPayloads answers = answers_in(ctx, plan, {change.head, change.text});
        EventPayloads payloads = payloads_of(plan, std::move(change));
        std::ranges::move(answers, std::back_inserter(payloads));
        payloads.emplace_back(round_of(draft.id));
        return payloads;
    });
}

}  // namespace

EventPayloads with_plan_answer(const DecideContext& ctx, const Document& document, SignedOff signed_off) {
    if (signed_off.verdict == SignOffVerdict::withdraw || !awaits_answer_from(document, ctx.context.actor.name))
        return {signed_off};
    // A request that waited in a browser may be about a round that is over.
    const Seq round_began = document.graph.at(document.rounds.back().version_id).seq;
    if (document.graph.at(signed_off.version_id).seq < round_began && !is_current_text(document, signed_off.version_id))
        return {signed_off};

    if (has_undeliverable_edits(document)) signed_off.verdict = SignOffVerdict::request_changes;
    const bool is_approved = signed_off.verdict == SignOffVerdict::approve;
    return {signed_off, PlanAnswered{document.id, document.graph.head().id, is_approved,
                                     plan_feedback(document, is_approved, signed_off.text, ctx.context.log)}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const SubmitPlan& submit) {
    const std::string body = normalize_text(submit.text);
    if (is_blank(body)) return refuse(ErrorCode::blank_text, "The plan is empty.");
    if (const auto fits = ctx.context.limits.check_document({"Plan", body}); !fits) return propagate(fits);
    if (ctx.state.seq == 0) return first_round(ctx, submit, body);
    if (!takes_next_round(ctx.state, account_in(ctx.context.actor.name))) return refuse(ErrorCode::plan_closed);
    return next_round(ctx, submit, body);
}

Result<EventPayloads> decide(const DecideContext& ctx, const ReviewPlan& /*review*/) {
    const Document* plan = submitted_plan(ctx.state);
    if (plan == nullptr || plan->gate().state != GateState::unreviewed) return EventPayloads{};
    return EventPayloads{start_review(*plan, ctx.command_id)};
}

Result<EventPayloads> decide(const DecideContext& ctx, const KeepFinding& keep) {
    const Document* plan = ctx.state.find_document(keep.artifact_id);
    if (plan == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (!awaits_answer_from(*plan, ctx.context.actor.name)) return refuse(ErrorCode::not_your_plan);
    const std::vector<Issue> findings = plan_findings(*plan);
    const auto found = std::ranges::find(findings, keep.description, &Issue::description);
    if (found == findings.end()) return refuse(ErrorCode::no_such_finding);
    if (is_kept(*plan, *found) == keep.keep) return EventPayloads{};
    return EventPayloads{FindingKept{plan->id, finding_key(keep.description), keep.keep}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordPresence& record) {
    const Document* plan = submitted_plan(ctx.state);
    if (plan == nullptr) return EventPayloads{};
    const PlanRound& round = plan->rounds.back();
    const bool is_settled = round.presence == AgentPresence::has_answer ||
                            (round.presence == AgentPresence::will_ask && record.presence != AgentPresence::has_answer);
    if (round.id != record.round_id || is_settled || round.presence == record.presence) return EventPayloads{};
    return EventPayloads{PresenceChanged{plan->id, record.presence}};
}

}  // namespace stemma::rules
