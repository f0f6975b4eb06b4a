#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/state.hpp"

// Where a plan stands with its agent.
namespace stemma {

/// The name of an agent that gave none.
inline constexpr std::string_view unnamed_agent = "agent";

/// The document that an agent sent to this session. Null if there is none, as in a copy that was imported.
[[nodiscard]] const Document* submitted_plan(const SessionState& state);
/// Whether this member's agent may add a round to the session.
[[nodiscard]] bool takes_next_round(const SessionState& state, std::string_view member);
/// Whether this person's sign-off would go to an agent.
[[nodiscard]] bool awaits_answer_from(const Document& document, std::string_view account);

/// Whether the agent cannot take the text as it now is, so that an approval would go as a request for changes.
[[nodiscard]] bool has_undeliverable_edits(const Document& plan);

/// Whether a person has written something in the thread that no feedback had brought to the agent before `seq`.
[[nodiscard]] bool has_untold_words(const Document& plan, const Comment& comment, Seq seq);
/// Whether an approval of the last round leaves out comments that the agent has never had. A hook that hands its agent
/// the approved text can hand it nothing else.
[[nodiscard]] bool has_undeliverable_comments(const Document& plan, const EventReader& log);
/// Whether the last round's approval was withdrawn, or replaced by a request for changes, before the agent had it.
[[nodiscard]] bool is_approval_taken_back(const Document& plan);

/// What the review has found in the last round, and nobody has dismissed. A hand edit does not clear them.
[[nodiscard]] std::vector<Issue> plan_findings(const Document& plan);
[[nodiscard]] Fingerprint finding_key(std::string_view description);
[[nodiscard]] bool is_kept(const Document& plan, const Issue& finding);

/// The agent's next text, with the edits that people have made since its last. Where both changed one passage, the
/// agent's wording stands if it had been told of the edit, and the person's if not.
[[nodiscard]] std::string with_hand_edits(const Document& plan, const std::string& next, const EventReader& log);

}  // namespace stemma
