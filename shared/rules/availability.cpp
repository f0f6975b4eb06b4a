#include "rules/availability.hpp"

#include <fmt/format.h>

#include "base/is_any_of.hpp"
#include "comments/sign_offs.hpp"
#include "comments/thread.hpp"

namespace stemma {

Result<> require_active_session(const SessionState& state) {
    if (state.pending_handoff() != nullptr) return refuse(ErrorCode::handoff_running);
    if (state.completion) return refuse(ErrorCode::session_completed);
    return {};
}

Result<> require_idle(const SessionState& state) {
    if (state.running_turn() != nullptr) return refuse(ErrorCode::turn_running);
    return require_active_session(state);
}

Result<> may_write_document(const SessionState& state) {
    if (auto idle = require_idle(state); !idle) return idle;
    if (state.messages.empty() && state.topic.empty() && state.ideas.empty())
        return refuse(ErrorCode::nothing_to_write);
    return {};
}

bool offers_review(const SessionState& state) {
    return !state.documents.empty() && !state.completion && state.running_turn() == nullptr;
}

bool is_model_working(const SessionState& state) { return state.running_turn() != nullptr || !state.tasks.empty(); }

bool is_current_text(const Document& document, const VersionId& shown) {
    const Version* version = document.graph.find(shown);
    return version != nullptr && version->fingerprint == document.graph.head().fingerprint;
}

bool may_dismiss(const Gate& gate, std::size_t issue) {
    return gate.state == GateState::blocked && issue < gate.issues.size() && gate.issues[issue].blocks();
}

Result<> require_sender(const CommandPayload& request, ActorKind kind) {
    const auto [sender, is_allowed] =
        std::visit([kind](const auto& known) { return std::pair(known.sender, known.may_be_sent_by(kind)); }, request);
    if (is_allowed) return {};
    if (kind == ActorKind::agent) return refuse(ErrorCode::not_for_agents);
    if (sender == ActorKind::agent) return refuse(ErrorCode::agents_only);
    return refuse(ErrorCode::not_allowed, fmt::format("Only a {} can do that.", name_of(sender)));
}

MemberRole role_needed(const CommandPayload& request) {
    if (is_any_of<AddComment, ReplyComment, ResolveComment, SignOff>(request)) return MemberRole::commenter;
    return std::holds_alternative<OverrideRequest>(request) ? MemberRole::owner : MemberRole::editor;
}

Result<> may_resolve(const Comment& comment, std::string_view account, MemberRole role) {
    const bool is_own = comment.author().kind == ActorKind::person && account_in(comment.author().name) == account;
    if (role == MemberRole::commenter && !is_own) return refuse(ErrorCode::not_your_comment);
    return require_role(role, MemberRole::commenter);
}

Result<> may_apply(const Artifact& artifact, const Comment& comment, const AnchorPlace& place) {
    if (!comment.is_suggestion) return refuse(ErrorCode::no_suggestion);
    if (application_of(artifact, comment) != nullptr) return refuse(ErrorCode::already_applied);
    if (!place.is_intact()) return refuse(ErrorCode::suggestion_outdated);
    return {};
}

bool is_with_model(const SessionState& state, const CommentId& comment_id) {
    return std::ranges::any_of(
        state.tasks, [&](const TaskState& each) { return std::ranges::contains(each.task.comment_ids, comment_id); });
}

Result<> require_no_change_request(const SessionState& state, const Document& document) {
    const std::vector<const SignOffRef*> requests = state.change_requests(document);
    if (requests.empty()) return {};
    return refuse(ErrorCode::changes_requested,
                  fmt::format("{} has requested changes. They can approve or withdraw, or an owner of the project can "
                              "override the request.",
                              requests.front()->author));
}

Result<> require_approvals(const SessionState& state, const Document& document, std::size_t wanted) {
    const std::size_t given = count_approvals(state, document);
    if (given >= wanted) return {};
    return refuse(ErrorCode::approvals_needed,
                  fmt::format("This text has {} of the {} approvals that the project requires. Ask a member other "
                              "than its author for a review.",
                              given, wanted));
}

bool may_override(const SessionState& state, const SignOffRef& request, MemberRole role) {
    return role == MemberRole::owner && request.blocks() && require_active_session(state);
}

}  // namespace stemma
