#pragma once

#include <stop_token>

#include "agent/agent_session.hpp"
#include "agent/review/implementation.hpp"

// The reviewer at work for a session.
namespace stemma {

/// Runs the review that the log has begun, and ends it whatever happens.
void run_review(AgentSession& session, const ReviewId& review_id, const std::stop_token& stop);

/// The same for a task that checks the implementation.
void run_implementation_check(AgentSession& session, const TaskId& task_id, const std::stop_token& stop);

/// One of the document's versions, with the base that the session has for it.
[[nodiscard]] DocumentToCheck document_to_check(const AgentLog& log, const Document& document,
                                                const VersionId& version_id);

/// The session's documents count as files of the project, even while they have none.
[[nodiscard]] CheckOptions check_options(const SessionState& state, const std::stop_token& stop = {});

/// Nothing unless the document has been handed off.
[[nodiscard]] std::optional<HandedOffDesign> handed_off_design(const AgentLog& log, const ArtifactId& artifact_id);

}  // namespace stemma
