#pragma once

#include "api/api.hpp"

namespace stemma {

/// The graphs of a session and of a project, and why a sentence or a piece of code is there.
[[nodiscard]] ApiRoutes provenance_routes(Relay& relay);

}  // namespace stemma
