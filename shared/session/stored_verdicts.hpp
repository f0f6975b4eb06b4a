#pragma once

#include "session/state.hpp"

// The part of the fold that says how far a document's verdicts still hold.
namespace stemma::stored_verdicts {

/// For a head that was moved back. The last verdict on the way to it says what is known of it, unless a later one has
/// found blockers since.
void recall_verdict(Document& document);

// These keep the `changed_sources` of a story's gates.

/// For a gate that has just been stored.
void watch_cards(SessionState& state, const Document& reviewed, Gate& gate);
/// For a card that was edited, hidden or shown.
void recheck_verdicts(SessionState& state, const Idea& card);
/// For a manuscript whose order has changed.
void recheck_chapters(const SessionState& state, const Document& reviewed, Gate& gate);
void recheck_later_chapters(SessionState& state, const ArtifactId& changed_id);

// These are for a document that came in a file.

/// Blockers can only close a gate, so they alone are believed.
void close_gates(Document& document);
/// What the file says of the code was not checked against this project.
void forget_code(Document& document);

}  // namespace stemma::stored_verdicts
