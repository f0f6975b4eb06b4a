#pragma once

#include <functional>

#include "context/context.hpp"

namespace stemma {

/// Briefs each chat turn with `choose_context`. Without `sources` there is the usual budget, and no standing decision.
[[nodiscard]] Briefer make_briefer(std::function<ContextSources(const SessionState&)> sources = {});

/// One briefing for the last message, to stand for all those of a conversation that its model has no room for.
[[nodiscard]] BriefedTurn brief_within(SessionState state, const ContextSources& sources, const EventReader& log);

/// A briefing as the model reads it, with those of its standing decisions that still stand.
[[nodiscard]] std::string read_briefing(const Briefing& briefing, const StandingDecisions& standing);

}  // namespace stemma
