#pragma once

#include "session/command.hpp"
#include "session/limits.hpp"
#include "session/state.hpp"
#include "team/rights.hpp"

namespace stemma {

/// All that `decide` knows besides the state.
struct CommandContext {
    Actor actor;
    Limits limits;
    EventReader log;
    MemberRole role = MemberRole::editor;  ///< Of a person, or of an agent's member.
    Briefer brief;                         ///< A browser starts no turn, and has none.
};

/// Turns a command into events, or refuses it: every rule of a session is here. No events means that there was nothing
/// to do.
[[nodiscard]] Result<EventPayloads> decide(const SessionState& state, const Command& command,
                                           const CommandContext& context);

/// What a browser shows before the relay has answered: the events of a command that is `Offline::applied`, and the
/// topic that a first request gives a session. The other commands' rules are thus no part of the browser's download.
[[nodiscard]] EventPayloads decide_ahead(const SessionState& state, const Command& command,
                                         const CommandContext& context);

}  // namespace stemma
