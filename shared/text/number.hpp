#pragma once

#include <charconv>
#include <cstddef>
#include <memory>
#include <string_view>

// Decimal numbers in a text. Each gives 0 where there is none, or it is too large.
namespace stemma {

template <typename Number = std::size_t>
[[nodiscard]] Number number_at_start(std::string_view text) {
    Number number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    return number;
}

/// Of a text that is nothing but digits.
[[nodiscard]] inline std::size_t whole_number(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos ? number_at_start(text) : 0;
}

}  // namespace stemma
