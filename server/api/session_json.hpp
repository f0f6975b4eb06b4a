#pragma once

#include "session/state.hpp"
#include "sessions/session.hpp"
#include "text/sink.hpp"

// A session's state, in the shapes that the API promises.
namespace stemma {

[[nodiscard]] Json summary_json(Session& session);
[[nodiscard]] Json documents_to_json(const SessionState& state, const EventReader& log,
                                     std::span<const LapsedDecision> lapsed = {});
[[nodiscard]] Json ideas_to_json(const SessionState& state, const EventReader& log);

/// Writes the elements of a session's `messages`, a page at a time. It needs no lock. False if the sink has had enough.
[[nodiscard]] bool write_messages_json(Store& store, const SessionId& session_id, std::span<const MessageRef> messages,
                                       const TextSink& write);
[[nodiscard]] Json project_to_json(const Project& project, const Services& services, const Rights& reader);
/// Addresses are for the relay's owner alone: they may hold a password.
[[nodiscard]] Json model_to_json(ChosenModel model, const Rights& reader);

}  // namespace stemma
