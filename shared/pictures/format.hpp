#pragma once

#include <cstddef>
#include <string_view>

// What a picture's first bytes say of it.
namespace stemma {

/// "png", "jpeg", "gif" or "webp", which is also the end of its media type. Empty for anything else.
[[nodiscard]] std::string_view picture_format(std::string_view bytes);

struct PixelSize {
    std::size_t width = 0;
    std::size_t height = 0;
};
/// A side is 0 if the header is damaged or cut short.
[[nodiscard]] PixelSize pixel_size(std::string_view bytes);

}  // namespace stemma
