#pragma once

#include <vector>

#include "memory/standing_decision.hpp"
#include "session/limits.hpp"
#include "session/state.hpp"

// Which decisions stand for a project, given all that its sessions and files hold.
namespace stemma {

struct SessionDecision {
    StandingDecision decision;
    bool stands = false;  ///< Its session has ended, or has handed something off.
};

/// What one reader may see.
struct MemorySources {
    std::vector<SessionDecision> sessions;  ///< The newest session first.
    StandingDecisions adrs;                 ///< One that Stemma wrote has the id of its decision.
    StandingDecisions records;              ///< From a feature's handoff record.
    std::vector<Supersession> file_supersessions;
};

/// Each decision once, though forks, an ADR and a handoff record repeat it. It is superseded if any copy is.
[[nodiscard]] StandingDecisions gather_decisions(const MemorySources& sources);

/// Those that are in force, less the ones that the session has on its own list.
[[nodiscard]] StandingDecisions standing_for(const SessionState& state, StandingDecisions all);

/// What the session turned down in favour of this: the other options of its comparison, or else all that came from
/// none.
[[nodiscard]] std::vector<Decision> rejected_beside(const SessionState& state, const DecisionId& decision_id);

/// The command's reason as it is kept, or why the command is no good whatever the decision.
[[nodiscard]] Result<std::string> reason_for(const SupersedeDecision& supersede, const Limits& limits);

/// Refuses a successor that is not among `sources`, no longer holds, or is in a private session other than the one that
/// it is `logged_in`, which may be shared one day.
[[nodiscard]] Result<> check_successor(const Successor& successor, const SessionId& logged_in,
                                       const MemorySources& sources);

}  // namespace stemma
