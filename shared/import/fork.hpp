#pragma once

#include <functional>

#include "session/state.hpp"

namespace stemma {

/// Takes a log's next event. An error ends the log there.
using EventSink = std::function<Result<>(Event)>;

/// Gives `take` the log of a new session, `fork_id`, that is this one as it stood at a message. After a person's
/// message, the fork holds that message unanswered.
[[nodiscard]] Result<> fork_log(const SessionState& state, const EventReader& log, const MessageId& message_id,
                                const SessionId& fork_id, Timestamp now, const EventSink& take);

}  // namespace stemma
