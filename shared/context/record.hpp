#pragma once

#include <optional>

#include "session/state.hpp"

// From what a model made to the record of what it was given. An imported record may name things that are not there.
namespace stemma {

/// Each gives the `ContextGiven`'s place in the log, or 0 if there is none.
/// `job_id` is that of a task, of a review (`Gate::review_id`) or of a reply that wrote a document.
[[nodiscard]] Seq context_of_job(const SessionState& state, const AnyId& job_id);
[[nodiscard]] Seq context_of_reply(const SessionState& state, const MessageRef& reply);
/// 0 for a version that no model made.
[[nodiscard]] Seq context_of_version(const SessionState& state, const Artifact& artifact, const Version& version,
                                     const EventReader& log);

[[nodiscard]] std::optional<ContextGiven> read_context(Seq seq, const EventReader& log);

}  // namespace stemma
