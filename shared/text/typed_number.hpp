#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stemma {

/// A whole number as a person types it: in full-width digits too, and with commas or spaces between the thousands.
[[nodiscard]] std::optional<std::uint64_t> typed_number(std::string_view text);

}  // namespace stemma
