#pragma once

#include <string_view>

// The two halves of a path or a key whose parts are joined by "/".
namespace stemma {

/// What follows the last "/", or all of `path`.
[[nodiscard]] constexpr std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// What comes before `last_part`, with its "/".
[[nodiscard]] constexpr std::string_view folder_part(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

}  // namespace stemma
