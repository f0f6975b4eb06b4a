#pragma once

#include <functional>

#include "base/error.hpp"
#include "cli/serve_flags.hpp"

namespace stemma {

/// Starts `stemma serve` with these flags in the background, and returns once it listens. Commands that do so at the
/// same time take turns, and each first asks `is_running`. Throws if the data folder or the config file is unusable.
[[nodiscard]] Result<> start_relay(const ServeFlags& flags, const std::function<bool()>& is_running);

}  // namespace stemma
