#pragma once

#include <functional>
#include <string>

#include "relay/relay.hpp"

namespace stemma {

struct ForkRequest {
    SessionId origin_id;
    MessageId message_id;
    SessionId id;
    std::string author;
    std::function<bool()> is_abandoned;  ///< The copying then stops, and leaves nothing.
};

/// Makes a new session that is the origin as it stood at a message, unless the same request has already made it.
[[nodiscard]] Result<SessionSummary> make_fork(Relay& relay, const ForkRequest& request);

}  // namespace stemma
