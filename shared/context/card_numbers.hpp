#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace stemma {

/// The numbers up to `count` that a request gives, as in "cards 2 and 5", "#3", "the third one" or "第二个".
[[nodiscard]] std::vector<std::size_t> card_numbers_in(std::string_view request, std::size_t count);

}  // namespace stemma
