#pragma once

#include <stop_token>

#include "agent/document_references.hpp"
#include "agent/review/implementation.hpp"

// The reviewer at work for a session.
namespace stemma {

/// Runs the review that the log has begun, and ends it whatever happens.
void run_review(AgentSession& session, const ReviewId& review_id, const std::stop_token& stop);

/// The same for a task that checks the implementation.
void run_implementation_check(AgentSession& session, const TaskId& task_id, const std::stop_token& stop);

/// Nothing unless the document has been handed off.
[[nodiscard]] std::optional<HandedOffDesign> handed_off_design(const AgentLog& log, const ArtifactId& artifact_id);

}  // namespace stemma
