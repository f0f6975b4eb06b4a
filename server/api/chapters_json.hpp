#pragma once

#include "base/json.hpp"
#include "session/state.hpp"

namespace stemma {

/// The manuscript in order with its word counts, and what the outline plans.
[[nodiscard]] Json chapters_to_json(const SessionState& state, const EventReader& log);

}  // namespace stemma
