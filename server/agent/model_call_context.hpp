#pragma once

#include "agent/agent_session.hpp"
#include "agent/playbook.hpp"

namespace stemma {

/// What a reply, a task or a review may work with, and for whom.
struct ModelCallContext : Model {
    Playbook playbook;
    std::string requester;
};

/// Taken when the work starts, which may be long after it was asked for: so it checks the person's rights and budget
/// again. `model_name` picks another model of the project's driver.
[[nodiscard]] Result<ModelCallContext> model_call_context(AgentSession& session, const AnyId& job_id,
                                                          const std::string& model_name = {});

/// Adds them to the relay's metrics.
void count_tokens(const Usage& usage);

/// Logs the tokens of the calls and charges them to the requester, and tells the session's readers of waits.
/// `message_id` is the reply that the calls are for, if any.
[[nodiscard]] CallObserver observe_calls(AgentSession& session, const ModelCallContext& context,
                                         const MessageId& message_id);

}  // namespace stemma
