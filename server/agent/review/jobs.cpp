#include "agent/review/jobs.hpp"

#include <ranges>

#include <spdlog/spdlog.h>

#include "agent/given.hpp"
#include "agent/model_call_context.hpp"
#include "agent/review/material.hpp"
#include "comments/thread.hpp"
#include "lineage/context.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_comments_bytes = 16U << 10U;
constexpr std::size_t max_brief_comments_bytes = 1500;

/// With no model yet.
ReviewMeans means_of(AgentSession& session, const Playbook& playbook, const AnyId& job_id,
                     const std::stop_token& stop) {
    ReviewMeans means = session.read([&](const AgentLog& log) {
        return ReviewMeans{.files = session.workspace().files_for(log.state()),
                           .options = check_options(log.state(), stop),
                           .limits = log.limits()};
    });
    means.resolver = playbook.is_story ? nullptr : &session.resolver();
    means.tools = enabled_tools(playbook, session.workspace());
    means.on_progress = [&session, job_id](ReviewProgress progress) {
        progress.job_id = job_id;
        session.change([&](AgentLog& log) { log.stream(std::move(progress)); });
    };
    return means;
}

void give_model(ReviewMeans& means, AgentSession& session, const ModelCallContext& model) {
    means.driver = model.driver;
    means.observer = observe_calls(session, model, {});
}

ReviewContextSource context_source(AgentSession& session, const ModelCallContext& model, const AnyId& job_id,
                                   ContextRequest wanted) {
    return [giver = ContextGiver(session, model, job_id), wanted = std::move(wanted)](std::size_t max_bytes) mutable {
        return as_review_context(giver.give(wanted, max_bytes));
    };
}

/// The reviewer's requests quote its earlier findings and the open comments themselves.
ContextRequest context_request(const RunningReview& review) {
    const auto& [document, gate] = review;
    ContextRequest wanted{.subjects = {{document.id, gate.version_id}}};
    const auto note = [&](GivenKind kind, std::size_t count) {
        if (count > 0) wanted.quoted.push_back({kind, gate.review_id, gate.version_id, std::to_string(count)});
    };
    note(GivenKind::finding, gate.earlier.size());
    note(GivenKind::comment, open_comments(document).size());
    return wanted;
}

bool is_story(const Document& document, const Playbook& playbook) {
    return playbook.is_story || document.type == DocType::chapter;
}

ReviewSubject subject_of(const AgentLog& log, const RunningReview& review, const Playbook& playbook, Names names) {
    const auto& [document, gate] = review;
    const auto comments_within = [&](std::size_t max_bytes) {
        return describe_comments(document, open_comments(document), document.graph.at(gate.version_id), log.reader(),
                                 names, max_bytes);
    };
    ReviewSubject subject{.document = document_to_check(log, document, gate.version_id),
                          .checklist = playbook.checklist_for(document.type),
                          .decisions = log.state().decisions_in_force(),
                          .earlier = gate.earlier,
                          .comments = comments_within(max_comments_bytes),
                          .comments_in_brief = comments_within(max_brief_comments_bytes)};
    if (is_story(document, playbook))
        subject.story = std::make_shared<const Canon>(log.state(), document, gate.version_id, log.reader());
    if (!gate.earlier.empty()) {
        subject.difference =
            describe_difference(log.content_of(document, gate.earlier_version_id).body, subject.document.text);
    }
    return subject;
}

ReviewOutcome ask_reviewer(AgentSession& session, const ReviewId& review_id, const std::stop_token& stop) {
    const Workspace& workspace = session.workspace();
    const auto model = model_call_context(session, review_id, workspace.settings().reviewer_model);
    // A review that was not allowed has not failed, so it must not open the gate.
    if (!model &&
        (model.error().status() == HttpStatus::forbidden || model.error().status() == HttpStatus::too_many_requests))
        return std::unexpected(ReviewFailure{model.error().message, "", true});
    // Without a model, the references are still checked.
    const auto playbook =
        model ? model->playbook
              : find_playbook(workspace, session.read([](const AgentLog& log) { return log.state().playbook; }));
    if (!playbook) return std::unexpected(ReviewFailure{playbook.error().message});
    ContextRequest wanted;
    auto subject = session.read([&](const AgentLog& log) -> std::optional<ReviewSubject> {
        for (const RunningReview& review : log.state().running_reviews()) {
            if (review.gate.review_id != review_id) continue;
            wanted = context_request(review);
            if (is_story(review.document, *playbook)) wanted.other_cards = OtherCards::bible;
            return subject_of(log, review, *playbook, names_in(workspace));
        }
        return std::nullopt;
    });
    if (!subject) return std::unexpected(ReviewFailure{"The review was called off."});
    ReviewMeans means = means_of(session, *playbook, review_id, stop);
    if (model) give_model(means, session, *model);
    if (model) subject->context = context_source(session, *model, review_id, std::move(wanted));
    if (model) subject->standing = session.standing_decisions();
    ReviewOutcome outcome = review_document(*subject, means);
    if (!outcome && !model) outcome.error().reason = model.error().message;
    return outcome;
}

Result<EndImplementationCheck> ask_for_deviations(AgentSession& session, const TaskId& task_id,
                                                  const std::stop_token& stop) {
    const auto model = model_call_context(session, task_id, session.workspace().settings().reviewer_model);
    if (!model) return propagate(model);
    ContextRequest wanted;
    auto design = session.read([&](const AgentLog& log) {
        const TaskState* running = log.state().find_task(task_id);
        if (running == nullptr || running->stopping) return std::optional<HandedOffDesign>();
        const Document& document = *log.state().find_document(running->task.inputs.front().artifact_id);
        if (const HandoffAttempt* attempt = log.state().delivered_handoff(document))
            wanted.subjects = {{document.id, attempt->handoff.version_id}};
        return handed_off_design(log, document.id);
    });
    if (!design) return refuse(ErrorCode::stopped);
    ReviewMeans means = means_of(session, model->playbook, task_id, stop);
    give_model(means, session, *model);
    design->context = context_source(session, *model, task_id, std::move(wanted));
    return check_implementation(*design, means).transform([&](ImplementationFindings found) {
        return EndImplementationCheck{{}, task_id, model->name, std::move(found.check), std::move(found.reports)};
    });
}

}  // namespace

std::optional<HandedOffDesign> handed_off_design(const AgentLog& log, const ArtifactId& artifact_id) {
    const Document* document = log.state().find_document(artifact_id);
    const HandoffAttempt* attempt = document == nullptr ? nullptr : log.state().delivered_handoff(*document);
    if (attempt == nullptr) return std::nullopt;
    const Handoff& handoff = attempt->handoff;
    return HandedOffDesign{{document->path, log.content_of(*document, handoff.version_id).body,
                            handoff.base ? std::optional(*handoff.base) : std::nullopt},
                           handoff.feature.path,
                           log.state().decisions_in_force(),
                           document->implementation.deviations};
}

void run_review(AgentSession& session, const ReviewId& review_id, const std::stop_token& stop) {
    EndReview end{
        {}, review_id, std::unexpected(ReviewFailure{"The relay failed during the review; its log says why."})};
    try {
        end.result = ask_reviewer(session, review_id, stop);
    } catch (const std::exception& failure) {
        spdlog::error("review {} failed: {}", review_id, failure.what());
        if (const auto trouble = session.storage_error(failure))
            end.result = std::unexpected(ReviewFailure{trouble->message});
    }
    if (!end.result && stop.stop_requested()) end.result.error() = {info_of(ErrorCode::interrupted).english, "", true};
    session.end_job(end);
}

void run_implementation_check(AgentSession& session, const TaskId& task_id, const std::stop_token& stop) {
    Result<EndImplementationCheck> end = refuse(ErrorCode::internal);
    try {
        end = ask_for_deviations(session, task_id, stop);
    } catch (const std::exception& failure) {
        spdlog::error("task {} failed: {}", task_id, failure.what());
        if (const auto trouble = session.storage_error(failure)) end = std::unexpected(*trouble);
    }
    session.end_job(end ? CommandPayload(*end) : EndTask{.task_id = task_id, .error = end.error()});
}

}  // namespace stemma
