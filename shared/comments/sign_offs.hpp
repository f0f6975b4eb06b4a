#pragma once

#include <string_view>
#include <vector>

#include "session/state.hpp"

// Where a document stands with the people who read it.
namespace stemma {

/// That person's latest. Null if they have none, or have withdrawn it.
[[nodiscard]] const SignOffRef* sign_off_by(const Document& document, std::string_view account);

/// Whether this person's approval would count. That of the session's author, or of whoever brought the document in,
/// does not.
[[nodiscard]] bool is_independent(const SessionState& state, const Document& document, std::string_view account);
/// Of the present text, by independent people, on this relay.
[[nodiscard]] std::size_t count_approvals(const SessionState& state, const Document& document);

/// All of them, the oldest first.
[[nodiscard]] std::vector<SignOffNote> read_sign_offs(const SessionState& state, const Document& document,
                                                      const EventReader& log);

/// For a handoff's record. Missing if nobody has said anything, and no approval is required.
[[nodiscard]] std::optional<Discussion> discussion_of(const SessionState& state, const Document& document,
                                                      std::size_t required_approvals, const EventReader& log);

}  // namespace stemma
