#pragma once

#include <span>
#include <vector>

#include "memory/standing_decision.hpp"
#include "session/foundation.hpp"

// The standing decisions, and the wordings of them, that no longer hold.
namespace stemma {

[[nodiscard]] std::vector<LapsedDecision> lapsed_among(const StandingDecisions& decisions);

/// Null unless the whole decision has lapsed.
[[nodiscard]] const LapsedDecision* find_ended(std::span<const LapsedDecision> lapsed, const AnyId& decision_id);

/// The wordings that a decision has lost, the oldest first.
[[nodiscard]] std::vector<const LapsedDecision*> lost_wordings(std::span<const LapsedDecision> lapsed,
                                                               const AnyId& decision_id);

}  // namespace stemma
