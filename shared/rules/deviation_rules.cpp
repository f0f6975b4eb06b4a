// Checking what was built against a design that was handed off. All of it works in a completed session.

#include <algorithm>

#include <fmt/format.h>

#include "base/find.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

Result<const Document*> require_handed_off(const SessionState& state, const ArtifactId& artifact_id) {
    const Document* document = state.find_document(artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (state.delivered_handoff(*document) == nullptr) return refuse(ErrorCode::not_handed_off);
    return document;
}

/// A model words a thing anew each time, and quotes the same places.
bool is_same_deviation(const DeviationReport& one, const DeviationReport& other) {
    const auto is_same_quote = [](const Evidence& a, const Evidence& b) {
        return a.verified && b.verified && one_line(a.quote) == one_line(b.quote);
    };
    return one.description == other.description ||
           (is_same_quote(one.design, other.design) && std::ranges::equal(one.code, other.code, is_same_quote));
}

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const CheckImplementation& check) {
    return require_handed_off(ctx.state, check.artifact_id).transform([&](const Document* document) {
        if (!document->implementation.running.empty()) return EventPayloads{};
        const VersionId& given = ctx.state.delivered_handoff(*document)->handoff.version_id;
        return EventPayloads{TaskStarted{{.id = derive_id(ctx.command_id, "task 0"),
                                          .kind = TaskKind::check_implementation,
                                          .inputs = {{document->id, given}}}}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const EndImplementationCheck& end) {
    const TaskState* running = ctx.state.find_task(end.task_id);
    if (running == nullptr || running->task.kind != TaskKind::check_implementation) return EventPayloads{};
    if (running->stopping) return EventPayloads{TaskEnded{end.task_id, Error{ErrorCode::stopped}}};
    const Document& document = *ctx.state.find_document(running->task.inputs.front().artifact_id);
    std::vector<DeviationReport> known;
    for (const Deviation& each : document.implementation.deviations) {
        if (!each.is_replaced_by_a_check()) known.push_back(each);
    }
    EventPayloads payloads{ImplementationChecked{document.id, end.check}};
    for (DeviationReport report : end.reports) {
        report.description = whole_characters(trim(report.description), ctx.context.limits.decision_bytes);
        if (known.size() >= max_deviations ||
            std::ranges::any_of(known, [&](const DeviationReport& each) { return is_same_deviation(each, report); }))
            continue;
        const DeviationId id = derive_id(end.task_id, fmt::format("deviation {}", payloads.size()));
        payloads.emplace_back(DeviationReported{document.id, id, report, end.model});
        known.push_back(std::move(report));
    }
    payloads.emplace_back(TaskEnded{.task_id = end.task_id, .model = end.model});
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const ReportDeviation& reported) {
    const auto document = require_handed_off(ctx.state, reported.artifact_id);
    if (!document) return propagate(document);
    DeviationReport report = reported.report;
    report.description = normalize_text(trim(report.description));
    if (const auto fits = ctx.context.limits.check_decision(report.description); !fits) return propagate(fits);
    const std::vector<Deviation>& known = (*document)->implementation.deviations;
    if (std::ranges::contains(known, report.description, &Deviation::description)) return EventPayloads{};
    if (known.size() >= max_deviations)
        return refuse(ErrorCode::too_large, fmt::format("A document takes at most {} deviations.", max_deviations));
    return EventPayloads{DeviationReported{reported.artifact_id, DeviationId(ctx.command_id), std::move(report)}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const SettleDeviation& settle) {
    const Document* document = ctx.state.find_document(settle.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    const Deviation* deviation = find_by(document->implementation.deviations, settle.deviation_id, &Deviation::id);
    if (deviation == nullptr) return refuse(ErrorCode::deviation_not_found);
    DeviationSettled settled{document->id, deviation->id, settle.state, normalize_text(trim(settle.text))};
    if (deviation->state == DeviationState::accepted) {
        if (settle.state == DeviationState::accepted) return EventPayloads{};
        return refuse(ErrorCode::deviation_accepted);
    }
    if (settle.state != DeviationState::accepted) {
        return ctx.context.limits.check_comment(settled.text, Limits::Blank::allowed).transform([&] {
            return EventPayloads{std::move(settled)};
        });
    }
    if (ctx.state.pending_handoff() != nullptr) return refuse(ErrorCode::handoff_running);
    if (settled.text.empty()) settled.text = deviation->description;
    return with_decision(ctx, DecisionKind::chosen, settled.text, {}).transform([&](std::vector<Decision> decisions) {
        if (decisions.size() == ctx.state.decisions.size()) return EventPayloads{std::move(settled)};
        settled.decision_id = decisions.back().id;
        return EventPayloads{DecisionsChanged{std::move(decisions)}, std::move(settled)};
    });
}

}  // namespace stemma::rules
