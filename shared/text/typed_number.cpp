#include "text/typed_number.hpp"

#include <charconv>
#include <string>

#include "text/plain.hpp"

namespace stemma {

std::optional<std::uint64_t> typed_number(std::string_view text) {
    std::string digits;
    while (!text.empty()) {
        if (skip_prefix(text, {",", " ", "，", "\u3000"})) continue;
        // UTF-8 sorts as its code points do, and these ten differ only in their last byte.
        const std::string_view wide = text.substr(0, std::string_view("０").size());
        const bool is_wide = wide >= "０" && wide <= "９";
        digits += is_wide ? static_cast<char>('0' + (wide.back() & 0xF)) : text.front();
        text.remove_prefix(is_wide ? wide.size() : 1);
    }
    std::uint64_t number = 0;
    const char* const end = digits.data() + digits.size();
    const auto read = std::from_chars(digits.data(), end, number);
    return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

}  // namespace stemma
