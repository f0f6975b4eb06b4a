#include "pictures/format.hpp"

#include <algorithm>
#include <ranges>

#include "text/plain.hpp"

namespace stemma {
namespace {

/// Empty unless all of them are there.
std::string_view bytes_at(std::string_view bytes, std::size_t offset, std::size_t count) {
    return offset + count <= bytes.size() ? bytes.substr(offset, count) : std::string_view();
}

std::size_t number_of(const auto& highest_first) {
    std::size_t number = 0;
    for (const char byte : highest_first) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

std::size_t big_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    return number_of(bytes_at(bytes, offset, count));
}

std::size_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    return number_of(bytes_at(bytes, offset, count) | std::views::reverse);
}

PixelSize jpeg_size(std::string_view bytes) {
    for (std::size_t at = 2; big_endian(bytes, at, 1) == 0xFF;) {
        const std::size_t marker = big_endian(bytes, at + 1, 1);
        const bool starts_frame = (marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (starts_frame) return {big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)};
        at += marker == 0xFF ? 1 : 2 + big_endian(bytes, at + 2, 2);
    }
    return {};
}

PixelSize webp_size(std::string_view bytes) {
    constexpr std::size_t side_mask = 0x3FFF;
    const std::string_view chunk = bytes.size() < 30 ? "" : bytes_at(bytes, 12, 4);
    if (chunk == "VP8 ") return {little_endian(bytes, 26, 2) & side_mask, little_endian(bytes, 28, 2) & side_mask};
    if (chunk == "VP8X") return {little_endian(bytes, 24, 3) + 1, little_endian(bytes, 27, 3) + 1};
    if (chunk != "VP8L") return {};
    const std::size_t sides = little_endian(bytes, 21, 4);
    return {(sides & side_mask) + 1, (sides >> 14U & side_mask) + 1};
}

}  // namespace

std::string_view picture_format(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "png";
    if (bytes.starts_with("\xFF\xD8\xFF")) return "jpeg";
    if (starts_with_any(bytes, {"GIF87a", "GIF89a"})) return "gif";
    return bytes.starts_with("RIFF") && bytes_at(bytes, 8, 4) == "WEBP" ? "webp" : "";
}

PixelSize pixel_size(std::string_view bytes) {
    const std::string_view format = picture_format(bytes);
    if (format == "png" && bytes_at(bytes, 12, 4) == "IHDR")
        return {big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    if (format == "gif") return {little_endian(bytes, 6, 2), little_endian(bytes, 8, 2)};
    if (format == "jpeg") return jpeg_size(bytes);
    return format == "webp" ? webp_size(bytes) : PixelSize{};
}

}  // namespace stemma
