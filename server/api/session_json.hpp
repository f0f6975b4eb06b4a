#pragma once

#include "session/state.hpp"
#include "sessions/session.hpp"

// A session's state, in the shapes that the API promises.
namespace stemma {

[[nodiscard]] Json documents_to_json(const SessionState& state, const EventReader& log,
                                     std::span<const LapsedDecision> lapsed = {});
[[nodiscard]] Json ideas_to_json(const SessionState& state, const EventReader& log);

/// Adds to the stored messages what only the folded state knows.
[[nodiscard]] Json with_message_state(Json messages, const SessionState& state, const EventReader& log);
[[nodiscard]] Json project_to_json(const Project& project, const Services& services, const Rights& reader);
/// Addresses are for the relay's owner alone: they may hold a password.
[[nodiscard]] Json model_to_json(ChosenModel model, const Rights& reader);

}  // namespace stemma
