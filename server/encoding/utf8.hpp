#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "text/plain.hpp"

namespace stemma {

/// `bytes` with U+FFFD in place of each byte that is not part of a UTF-8 character.
[[nodiscard]] std::string repair_utf8(std::string_view bytes);

[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Encodes a surrogate too, as if it were a character.
[[nodiscard]] std::string encode_utf8(std::int32_t code_point);

/// Takes the first character off `text`; or takes one byte, and gives a negative number, if it is broken.
std::int32_t take_character(std::string_view& text);

/// Unicode's composed form, or nothing if `text` is not UTF-8. `more_options` are utf8proc's.
[[nodiscard]] std::string compose(std::string_view text, int more_options = 0);

}  // namespace stemma
