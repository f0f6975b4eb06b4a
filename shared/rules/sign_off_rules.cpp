// Approvals, requests for changes, and asking for them. closing_rules.cpp holds the gate to these.

#include <algorithm>

#include <fmt/format.h>

#include "comments/sign_offs.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

/// An objection is never refused for being late, since that would leave the gate open.
Result<VersionId> signed_version(const DecideContext& ctx, const Document& document, const SignOff& sign_off) {
    const bool is_known = document.graph.find(sign_off.version_id) != nullptr;
    if (!is_known && !sign_off.version_text) return refuse(ErrorCode::version_not_found);
    const bool is_current = is_known ? is_current_text(document, sign_off.version_id)
                                     : sign_off.version_text == head_text(ctx, document).content;
    if (sign_off.verdict == SignOffVerdict::approve && !is_current) return refuse(ErrorCode::stale_version);
    return is_known ? sign_off.version_id : document.graph.head().id;
}

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const SignOff& sign_off) {
    const Document* document = ctx.state.find_document(sign_off.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    const auto version_id = signed_version(ctx, *document, sign_off);
    if (!version_id) return propagate(version_id);
    const std::string& name = ctx.context.actor.name;
    if (sign_off.verdict == SignOffVerdict::withdraw) {
        if (sign_off_by(*document, name) == nullptr) return EventPayloads{};
    } else if (std::cmp_greater_equal(std::ranges::count(document->sign_offs, name, &SignOffRef::author),
                                      max_sign_offs_each)) {
        return refuse(ErrorCode::too_large,
                      fmt::format("One person can sign a document off at most {} times.", max_sign_offs_each));
    }
    return ctx.context.limits.check_comment(sign_off.text, Limits::Blank::allowed).transform([&] {
        return with_plan_answer(
            ctx, *document, {document->id, *version_id, sign_off.verdict, normalize_text(trim_lines(sign_off.text))});
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const OverrideRequest& overriding) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    const Document* document = ctx.state.find_document(overriding.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    const std::string requester = ascii_lower(account_in(trim(overriding.requester)));
    const auto request = std::ranges::find_if(document->sign_offs, [&](const SignOffRef& each) {
        return each.blocks() && ascii_lower(account_in(each.author)) == requester;
    });
    if (request == document->sign_offs.end()) return refuse(ErrorCode::no_such_request);
    if (is_blank(overriding.reason))
        return refuse(ErrorCode::blank_text, "Give a reason; it is kept in the handoff's record.");
    return ctx.context.limits.check_decision(overriding.reason).transform([&] {
        return EventPayloads{RequestOverridden{document->id, request->author, std::string(trim(overriding.reason))}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const RequestReview& request) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    const Document* document = ctx.state.find_document(request.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (request.reviewers.empty() || request.reviewers.size() > max_reviewers)
        return refuse(ErrorCode::invalid_field, fmt::format("Name from 1 to {} `reviewers`.", max_reviewers));
    ReviewRequested requested{.artifact_id = document->id, .cancelled = request.cancel};
    for (const std::string& name : request.reviewers) {
        const bool is_asked = std::ranges::contains(document->review_requests, name, &ReviewRequest::reviewer);
        if (is_asked == request.cancel && !std::ranges::contains(requested.reviewers, name))
            requested.reviewers.push_back(name);
    }
    return requested.reviewers.empty() ? EventPayloads{} : EventPayloads{requested};
}

}  // namespace stemma::rules
