#include <functional>

#include <fmt/format.h>

#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

// The document, provided that it still says what the person was shown.
Result<const Document*> as_shown(const SessionState& state, const Document* document, const VersionId& version_id) {
    if (const auto open = require_active_session(state); !open) return propagate(open);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    // With nothing left to write, the problem is that the file cannot be read, and it may say something else by now.
    const FileState& file = document->file;
    if (!file.problem.empty() && file.version_id == document->graph.head().id)
        return refuse(ErrorCode::file_unreadable, file.problem);
    if (version_id.empty() || is_current_text(*document, version_id)) return document;
    return refuse(ErrorCode::stale_version);
}

Result<const Document*> as_shown(const SessionState& state, const GateCommand& command) {
    return as_shown(state, state.find_document(command.artifact_id), command.version_id);
}

// A person's objection is named first, since no review or skip would help with it.
Result<const Document*> require_open_gate(const SessionState& state, const Document* document) {
    if (const auto unopposed = require_no_change_request(state, *document); !unopposed) return propagate(unopposed);
    const Gate gate = document->gate();
    if (is_open(gate)) return document;
    if (gate.state == GateState::unreviewed && gate.checked && !gate.checked->gone_since.empty()) {
        return refuse(ErrorCode::gate_closed,
                      fmt::format("The code has changed since the review, and no longer has {}. Review it again, or "
                                  "skip the review.",
                                  list_in_code(gate.checked->gone_since)));
    }
    if (gate.state == GateState::unreviewed && !gate.changed_sources.empty()) {
        return refuse(
            ErrorCode::gate_closed,
            "A card or an earlier chapter has changed since the review. Review it again, or skip the review.");
    }
    const char* advice = gate.state == GateState::blocked ? "Fix the blockers and review it again, or skip the review."
                         : gate.state == GateState::reviewing ? "Wait for the review to end."
                                                              : "Have this text reviewed, or skip the review.";
    return refuse(ErrorCode::gate_closed, fmt::format("The document is {}. {}", name_of(gate.state), advice));
}

}  // namespace

GateChanged start_review(const Document& document, const CommandId& command_id) {
    return {document.id,
            after_review_starts(document.gate(), derive_id(command_id, document.id), document.last_verdict)};
}

Result<EventPayloads> decide(const DecideContext& ctx, const Review& review) {
    return as_shown(ctx.state, review).transform([&](const Document* document) {
        return document->gate().state == GateState::reviewing ? EventPayloads{}
                                                              : EventPayloads{start_review(*document, ctx.command_id)};
    });
}

// The verdict goes to the text that was reviewed, whatever the head is by now. A skip makes it moot.
Result<EventPayloads> decide(const DecideContext& ctx, const EndReview& end) {
    for (const auto& [document, gate] : ctx.state.running_reviews()) {
        if (gate.review_id != end.review_id) continue;
        return EventPayloads{GateChanged{document.id, end.result ? after_verdict(gate, *end.result)
                                                                 : after_failed_review(gate, end.result.error())}};
    }
    return EventPayloads{};
}

EventPayloads stop_reviews(const SessionState& state, const ReviewId& review_id) {
    EventPayloads payloads;
    for (const auto& [document, gate] : state.running_reviews()) {
        if (!review_id.empty() && gate.review_id != review_id) continue;
        payloads.emplace_back(GateChanged{
            document.id, after_failed_review(gate, {.reason = std::string(review_was_stopped), .keeps_closed = true})});
    }
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordReferences& record) {
    const Document* document = ctx.state.find_document(record.artifact_id);
    if (document == nullptr || !require_active_session(ctx.state)) return EventPayloads{};
    const auto due = after_code_changed(document->gate(), record.references);
    return due ? EventPayloads{GateChanged{document->id, *due}} : EventPayloads{};
}

Result<EventPayloads> decide(const DecideContext& ctx, const SkipReview& skip) {
    return as_shown(ctx.state, skip).transform([](const Document* document) {
        const Gate gate = document->gate();
        const bool needless = gate.state == GateState::passed || gate.state == GateState::skipped;
        return needless ? EventPayloads{} : EventPayloads{GateChanged{document->id, after_skip(gate)}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const DismissBlocker& dismiss) {
    const auto document = as_shown(ctx.state, dismiss);
    if (!document) return propagate(document);
    const Gate gate = (*document)->gate();
    const bool is_shown_review = dismiss.review_id.empty() || dismiss.review_id == gate.review_id;
    if (!is_shown_review || !may_dismiss(gate, dismiss.issue)) return refuse(ErrorCode::no_such_blocker);
    if (is_blank(dismiss.reason)) return refuse(ErrorCode::blank_text, "Give a reason; it is kept with the review.");
    return ctx.context.limits.check_decision(dismiss.reason).transform([&] {
        return EventPayloads{
            GateChanged{(*document)->id, after_dismissal(gate, dismiss.issue, std::string(trim(dismiss.reason)))}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const Decline& decline) {
    return as_shown(ctx.state, decline)
        .and_then(std::bind_front(require_open_gate, std::cref(ctx.state)))
        .transform([&](const Document* document) {
            EventPayloads payloads = stop_model(ctx.state);
            payloads.emplace_back(SessionCompleted{.outcome = Outcome::declined, .artifact_path = document->path});
            return payloads;
        });
}

Result<const Document*> require_cleared(const SessionState& state, const Document* document,
                                        const VersionId& version_id) {
    // A closed gate is named first: it is the thing to mend, whichever version the person saw.
    const auto open = as_shown(state, document, {}).and_then(std::bind_front(require_open_gate, std::cref(state)));
    return open ? as_shown(state, document, version_id) : open;
}

}  // namespace stemma::rules
