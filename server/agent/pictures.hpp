#pragma once

#include <memory>
#include <span>

#include "agent/agent_session.hpp"

namespace stemma {

/// `driver`, with each of the session's pictures whose address a call holds added to that call: a message's, or a
/// document's. If the provider refuses them, the call is made again without, and the model is told so.
[[nodiscard]] std::shared_ptr<Driver> with_pictures(std::shared_ptr<Driver> driver, AgentSession& session);

[[nodiscard]] bool names_pictures(std::span<const ChatMessage> history);

}  // namespace stemma
