#pragma once

#include <functional>
#include <span>

#include "session/limits.hpp"
#include "session/state.hpp"

namespace stemma {

/// Folds a log that no relay vouches for. `fold` and the views trust that a log names only what it has made, in an
/// order that `decide` can bring about; this refuses one that does not, and one that is over a limit.
[[nodiscard]] Result<SessionState> check_log(std::span<const Event> log, const Limits& limits);
[[nodiscard]] Result<SessionState> check_log(Seq length, const EventReader& log, const Limits& limits);

/// The same checks for a log that comes one event at a time. The caller folds each into `state` once it has passed,
/// and `log` reads those that have. `fold` throws for what it cannot find.
using EventCheck = std::function<Result<>(const Event&)>;
[[nodiscard]] EventCheck make_event_check(const SessionState& state, EventReader log, const Limits& limits);

}  // namespace stemma
