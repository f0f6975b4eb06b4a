#include "pictures/base64.hpp"

#include <array>
#include <cstdint>

namespace stemma {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned digit_bits = 6;
constexpr unsigned digit_mask = 0x3F;
constexpr unsigned byte_bits = 8;
constexpr std::uint8_t no_digit = 0xFF;

constexpr auto digit_values = [] {
    std::array<std::uint8_t, 1U << byte_bits> values{};
    values.fill(no_digit);
    for (std::uint8_t value = 0; const char digit : base64_digits) values.at(static_cast<std::size_t>(digit)) = value++;
    return values;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    char* next = text.data();
    unsigned pending = 0;
    unsigned bits = 0;
    for (const char byte : bytes) {
        pending = pending << byte_bits | static_cast<unsigned char>(byte);
        for (bits += byte_bits; bits >= digit_bits;) {
            bits -= digit_bits;
            *next++ = base64_digits[pending >> bits & digit_mask];
        }
    }
    if (bits > 0) *next = base64_digits[pending << (digit_bits - bits) & digit_mask];
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned pending = 0;
    unsigned bits = 0;
    for (const char digit : text.substr(0, text.find_last_not_of("=\r\n") + 1)) {
        if (digit == '\n' || digit == '\r') continue;
        const std::uint8_t value = digit_values[static_cast<unsigned char>(digit)];
        if (value == no_digit) return std::nullopt;
        pending = pending << digit_bits | value;
        bits += digit_bits;
        if (bits < byte_bits) continue;
        bits -= byte_bits;
        bytes += static_cast<char>(pending >> bits);
    }
    return bytes;
}

}  // namespace stemma
