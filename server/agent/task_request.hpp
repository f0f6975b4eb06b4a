#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agent/agent_session.hpp"
#include "agent/playbook.hpp"
#include "base/json.hpp"
#include "drivers/driver.hpp"
#include "session/spec.hpp"

namespace stemma {

/// What the model is asked, for each kind of task.
[[nodiscard]] CompletionRequest task_request(const AgentLog& log, const Task& task, const Playbook& playbook,
                                             Names names);

/// Those whose text `shown` has. The others wait for another version.
[[nodiscard]] std::string describe_locks(const Artifact& artifact, const Content& shown);

/// For a call that has no history: the project's guide and notes, the decisions, and the chosen ideas or else all on
/// screen.
[[nodiscard]] std::string describe_material(const AgentLog& log, const std::vector<VersionRef>& chosen);

[[nodiscard]] Json spec_schema();
[[nodiscard]] std::optional<Spec> read_spec(std::string_view reply);

}  // namespace stemma
