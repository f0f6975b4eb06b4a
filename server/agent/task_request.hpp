#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agent/agent_session.hpp"
#include "agent/playbook.hpp"
#include "base/json.hpp"
#include "context/context.hpp"
#include "drivers/driver.hpp"
#include "session/spec.hpp"

namespace stemma {

[[nodiscard]] ContextRequest context_request(const SessionState& state, const Task& task, const EventReader& log);

/// What the model is asked, for each kind of task.
[[nodiscard]] CompletionRequest task_request(const AgentLog& log, const Task& task, const Playbook& playbook,
                                             Names names, const CallContext& context);

[[nodiscard]] std::string describe_chosen_ideas(const AgentLog& log, const std::vector<VersionRef>& chosen);

[[nodiscard]] std::optional<Spec> read_spec(std::string_view reply);

}  // namespace stemma
