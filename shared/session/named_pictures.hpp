#pragma once

#include <span>
#include <string>
#include <vector>

#include "session/command.hpp"

namespace stemma {

/// The files of the pictures that these events bring into a session, each once.
[[nodiscard]] std::vector<std::string> pictures_named_in(std::span<const Event> events);

/// The pictures that travel with a command.
[[nodiscard]] std::span<PastedPicture> pictures_with(CommandPayload& request);

}  // namespace stemma
