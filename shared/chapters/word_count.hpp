#pragma once

#include <cstddef>
#include <string_view>

namespace stemma {

/// As Word counts the text that the markdown shows: each Han character, kana and full-width punctuation mark is one
/// word, and so is each run of other characters between those, spaces and dashes.
[[nodiscard]] std::size_t count_words(std::string_view markdown);

/// Whether it has a Han character or kana.
[[nodiscard]] bool has_han(std::string_view text);

}  // namespace stemma
