#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stemma {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Passes over line breaks, as `base64` writes them. Nothing if any other character is out of place.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace stemma
