#pragma once

#include "drivers/settings.hpp"
#include "protocol/providers.hpp"

namespace stemma::anthropic {

inline constexpr const Provider& provider = providers.front();
static_assert(provider.driver == "anthropic");

/// Anthropic's Messages API, with a key.
[[nodiscard]] Result<std::shared_ptr<Driver>> make_driver(const DriverSettings& settings, const DriverHost& host);

}  // namespace stemma::anthropic
