#pragma once

#include "session/command.hpp"
#include "session/state.hpp"
#include "team/rights.hpp"

// What a session is ready for. The relay refuses by these, and the views ask them before they offer anything.
namespace stemma {

/// Refuses once the person has said Yes or No.
[[nodiscard]] Result<> require_active_session(const SessionState& state);
/// Also refuses while the model is replying.
[[nodiscard]] Result<> require_idle(const SessionState& state);
[[nodiscard]] Result<> may_write_document(const SessionState& state);
/// Not while a reply may still change the text. A program may ask all the same, since a verdict names its text.
[[nodiscard]] bool offers_review(const SessionState& state);
/// Whether a reply or a task is running, which Stop would end.
[[nodiscard]] bool is_model_working(const SessionState& state);

/// Whether `shown` says what the document says now, so that a command about it is not stale.
[[nodiscard]] bool is_current_text(const Document& document, const VersionId& shown);
[[nodiscard]] bool may_dismiss(const Gate& gate, std::size_t issue);

[[nodiscard]] Result<> require_sender(const CommandPayload& request, ActorKind kind);
/// The least that a person must be to send it.
[[nodiscard]] MemberRole role_needed(const CommandPayload& request);

/// The same holds for reopening.
[[nodiscard]] Result<> may_resolve(const Comment& comment, std::string_view account, MemberRole role);
/// `place` is the comment's in the head.
[[nodiscard]] Result<> may_apply(const Artifact& artifact, const Comment& comment, const AnchorPlace& place);
/// Whether a running task has been sent the comment.
[[nodiscard]] bool is_with_model(const SessionState& state, const CommentId& comment_id);

/// What closes the gate, to a Yes and to a No, whatever the review says.
[[nodiscard]] Result<> require_no_change_request(const SessionState& state, const Document& document);
/// What a Yes needs besides an open gate.
[[nodiscard]] Result<> require_approvals(const SessionState& state, const Document& document, std::size_t wanted);
[[nodiscard]] bool may_override(const SessionState& state, const SignOffRef& request, MemberRole role);

}  // namespace stemma
