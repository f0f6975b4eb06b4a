#pragma once

#include <stop_token>

#include "agent/agent_session.hpp"
#include "agent/playbook.hpp"

// What the resolver is given for a session's document.
namespace stemma {

/// One of the document's versions, with the base that the session has for it.
[[nodiscard]] DocumentToCheck document_to_check(const AgentLog& log, const Document& document,
                                                const VersionId& version_id);

/// The session's documents count as files of the project, even while they have none.
[[nodiscard]] CheckOptions check_options(const SessionState& state, const std::stop_token& stop = {});

/// If not, nobody is told of its references.
[[nodiscard]] inline bool is_about_code(const Playbook& playbook, const Workspace& workspace) {
    return !playbook.is_story && workspace.files.has_code();
}

}  // namespace stemma
