#pragma once

#include <optional>
#include <stop_token>

#include "handoff/preview.hpp"
#include "projects/project.hpp"
#include "sessions/session.hpp"

// A handoff is logged as begun, done, and logged as done or failed.
namespace stemma {

/// A document's references, resolved for a Yes or its preview.
struct CodeAtHandoff {
    DocumentToCheck document;
    Result<ReferenceBase> now;
};

/// Reads the whole project, so it is called without the session's lock. Nothing if the gate is closed.
[[nodiscard]] std::optional<CodeAtHandoff> look_at_code(Session& session, const HandOff& hand_off);

/// Closes the gate if a reference has gone since the review. It looks again only if `seen` is of another text or
/// review.
void check_code_again(HandOff& hand_off, SessionLog& log, const Project& project, const CodeAtHandoff* seen);

/// Fills in the target's kind, the folder that it would write and, without a title, the issue that was typed before.
[[nodiscard]] Result<> resolve_handoff(HandOff& hand_off, const SessionLog& log, const Project& project);

/// What `command`, a `HandOff`, would do, or why it would be refused. Without a `draft_id`, the last draft is shown.
[[nodiscard]] Result<HandoffPreview> preview_handoff(SessionLog& log, const Project& project, Command command,
                                                     const Actor& person, const CodeAtHandoff* seen);

/// Ends the running handoff, if there is one and it writes a folder.
void write_handoff(SessionLog& log, const Project& project);

/// The job that ends a handoff to a service or a program.
void call_target(Session& session, const HandoffId& handoff_id, const std::stop_token& stop);

/// After a restart: a folder is written, which is harmless to repeat. An outside call is not, so it ends as failed.
void recover_handoff(SessionLog& log, const Project& project);

}  // namespace stemma
