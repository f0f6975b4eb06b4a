#pragma once

#include <string>

#include "session/state.hpp"

namespace stemma {

/// The section of a handoff's record that says how its document came to be, with a small map. Its only words from the
/// session are the handoff's title and decisions, and the titles of the document and of the ideas that it was made
/// from.
[[nodiscard]] std::string origins_section(const SessionState& state, const Handoff& handoff, const EventReader& log);

}  // namespace stemma
