#pragma once

#include <span>
#include <string>
#include <vector>

#include "session/event.hpp"

// Stemma JSON: a session's log as a file, `{"format": "stemma-session", "version": 1, "events": [...]}`.
namespace stemma {

/// The actor of the events with which a relay makes an imported log its own.
inline const Actor the_importer{ActorKind::relay, "import"};

/// Whether the event only fits an imported log to the relay and the project that it came into.
[[nodiscard]] bool is_local(const Event& event);

/// The log without what belongs to one relay: its project's id, its driver's session and its own part in an import.
/// That is why exporting what was imported gives the same bytes. What the log takes back is erased from it.
[[nodiscard]] std::vector<Event> portable_log(std::vector<Event> log);

/// Takes the whole log, and writes the portable one, an event a line, and then those of `pictures` that it names.
[[nodiscard]] std::string session_to_file(std::span<const Event> log, const PictureBytes& pictures = {});

[[nodiscard]] bool is_session_file(const Json& file);

/// The portable log. Each event is well formed, but one from a stranger must pass `check_log` before it is folded.
[[nodiscard]] Result<std::vector<Event>> session_from_file(const Json& file);
/// Each under the name that its bytes give it. What is no picture is left out.
[[nodiscard]] PictureBytes pictures_from_file(const Json& file);

}  // namespace stemma
