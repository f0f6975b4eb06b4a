// The person's Yes, and what came of it. The same rules hold for every target.

#include "comments/sign_offs.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

// A double click, or a second tab, asks for what is being done or has just been done.
bool repeats_last_handoff(const SessionState& state, const HandOff& hand_off) {
    const bool is_handed_off = state.completion && state.completion->outcome == Outcome::handed_off;
    if (!is_handed_off && state.pending_handoff() == nullptr) return false;
    if (state.handoffs.back().imported) return false;
    const Handoff& last = state.handoffs.back().handoff;
    const Document& document = *state.find_document(last.artifact_id);
    const VersionId& asked_version = hand_off.version_id.empty() ? document.graph.head().id : hand_off.version_id;
    // That handoff may have given the document its file, and with it another name.
    const bool is_named =
        document.path == hand_off.artifact_path ||
        (document.asked_path == hand_off.artifact_path && state.document_at(hand_off.artifact_path) == nullptr);
    return is_named && last.version_id == asked_version && last.mode == hand_off.mode &&
           last.target.name == hand_off.target.name;
}

Result<std::optional<Spec>> spec_as_shown(const SessionState& state, const Document& document,
                                          const HandOff& hand_off) {
    if (!needs_draft(hand_off.target.kind)) return std::nullopt;
    const SpecDraft* draft = state.draft_of(document);
    if (draft == nullptr || !draft->spec || hand_off.draft_id.empty()) {
        return refuse(ErrorCode::draft_needed, hand_off.target.name +
                                                   " needs a draft of this text and these decisions. "
                                                   "Send `draft_spec`, read the preview, and name its `draft_id`.");
    }
    if (draft->id == hand_off.draft_id) return draft->spec;
    return refuse(ErrorCode::stale_draft);
}

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const HandOff& hand_off) {
    if (repeats_last_handoff(ctx.state, hand_off)) return EventPayloads{};
    if (!hand_off.requester_elsewhere.empty() && require_active_session(ctx.state)) {
        return refuse(ErrorCode::changes_requested,
                      hand_off.requester_elsewhere +
                          " has requested changes to this document in another session, which may be in the trash. "
                          "Have the request withdrawn or overridden there.");
    }
    const auto cleared = require_cleared(ctx.state, ctx.state.document_at(hand_off.artifact_path), hand_off.version_id);
    if (!cleared) return propagate(cleared);
    const Document& document = **cleared;
    if (const auto approved = require_approvals(ctx.state, document, hand_off.required_approvals); !approved)
        return propagate(approved);
    auto spec = spec_as_shown(ctx.state, document, hand_off);
    if (!spec) return propagate(spec);

    HandoffIssue issue{one_line(hand_off.issue.title), normalize_text(hand_off.issue.description)};
    if (issue.title.empty()) issue.title = one_line(document.title());
    const Limits& limits = ctx.context.limits;
    if (const auto fits = limits.check_title(issue.title); !fits) return propagate(fits);
    if (const auto fits = limits.check_message(issue.description, Limits::Blank::allowed); !fits)
        return propagate(fits);
    EventPayloads payloads = stop_model(ctx.state);
    payloads.emplace_back(
        HandoffStarted{{.handoff_id = handoff_id_of(ctx.state.id, ctx.command_id),
                        .artifact_id = document.id,
                        .version_id = document.graph.head().id,
                        .mode = hand_off.mode,
                        .target = hand_off.target,
                        .issue = std::move(issue),
                        .feature = hand_off.feature,
                        .gate = document.gate(),
                        .decisions = ctx.state.decisions_in_force(),
                        .draft_id = hand_off.draft_id,
                        .spec = std::move(*spec),
                        .discussion = discussion_of(ctx.state, document, hand_off.required_approvals, ctx.context.log),
                        .base = hand_off.code}});
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const StopHandoff& stop) {
    const HandoffAttempt* attempt = ctx.state.pending_handoff();
    if (attempt == nullptr || attempt->handoff.handoff_id != stop.handoff_id) return EventPayloads{};
    return EventPayloads{HandoffFailed{stop.handoff_id, left_in_doubt(ErrorCode::stopped, "The handoff was stopped.")}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const EndHandoff& end) {
    const HandoffAttempt* attempt = ctx.state.pending_handoff();
    if (attempt == nullptr || attempt->handoff.handoff_id != end.handoff_id) return EventPayloads{};
    const Handoff& handoff = attempt->handoff;
    if (end.error) return EventPayloads{HandoffFailed{handoff.handoff_id, *end.error, end.delivery}};
    return EventPayloads{SessionCompleted{Outcome::handed_off, ctx.state.find_document(handoff.artifact_id)->path,
                                          handoff.handoff_id, handoff.feature.path, end.delivery}};
}

}  // namespace stemma::rules
