#pragma once

#include <string_view>

namespace stemma {

/// STEMMA_TOKEN may hold an agent's token or the owner's. This keeps the one from being taken for the other.
inline constexpr std::string_view agent_token_prefix = "stemma-agent-";

}  // namespace stemma
