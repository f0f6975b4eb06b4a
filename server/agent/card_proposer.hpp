#pragma once

#include <stop_token>

#include "agent/model_call_context.hpp"

namespace stemma {

/// Has the model read the task's documents, a piece at a time, and logs the cards that it finds as it goes.
[[nodiscard]] EndTask propose_cards(AgentSession& session, const Task& task, const ModelCallContext& model,
                                    const std::stop_token& stop);

}  // namespace stemma
