#pragma once

#include <array>
#include <variant>
#include <vector>

#include "session/state.hpp"

// The model calls of a session that have a record of what they were given.
namespace stemma {

/// Of a call that is no task's.
enum class CallKind { chat, write_document, write_chapter, review, oracle, summary, chapter_summary, other };
constexpr auto names_of(CallKind /*unused*/) {
    return std::array{"chat",   "write_document", "write_chapter",   "review",
                      "oracle", "summary",        "chapter_summary", "other"};
}
using CallOrTaskKind = std::variant<CallKind, TaskKind>;

/// The job of a call that a reply makes on the side, such as to the oracle. No event starts it, so its id says its
/// kind.
[[nodiscard]] AnyId side_job(CallKind kind, const SessionState& state);

/// The place in the log of each job's last record, the oldest first.
[[nodiscard]] std::vector<Seq> recorded_calls(const SessionState& state);

/// `record` is a `ContextGiven`. It reads the log backwards from there, to the start of the job.
[[nodiscard]] CallOrTaskKind kind_of_call(const Event& record, const EventReader& log);

/// The record for the id of a reply, a version, a task or a review. 0 if there is none.
[[nodiscard]] Seq context_of(const SessionState& state, const AnyId& id, const EventReader& log);

}  // namespace stemma
