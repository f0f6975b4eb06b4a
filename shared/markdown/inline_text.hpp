#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The corrections that text needs on its way into and out of md4c.
namespace stemma::markdown {

/// CommonMark refuses `说**「别」**然后` as emphasis, because it expects spaces around punctuation. This wraps such
/// delimiters in an invisible letter, which `undisguised` takes out again. Lines keep their numbers.
[[nodiscard]] std::string pad_cjk_delimiters(std::string_view source);

/// Whether md4c may take it for markup in the middle of a line.
[[nodiscard]] bool is_inline_markup(char byte);
/// What md4c takes for a letter in place of this byte, or, if it could only start a block, a letter and then the byte.
[[nodiscard]] std::string disguise(char byte);
[[nodiscard]] bool may_be_disguised(std::string_view text);
[[nodiscard]] std::string undisguised(std::string_view text);
inline constexpr std::size_t disguise_size = 3;
/// Letters that stand for nothing, around a formula.
inline constexpr std::string_view formula_start = "\xEF\xB7\x9A";
inline constexpr std::string_view formula_end = "\xEF\xB7\x9B";
/// Whether these bytes are one of those letters, or the padding.
[[nodiscard]] bool is_disguise(std::string_view letter);

/// The text that `&amp;` or `&#x6F6E;` stands for. An unknown name stays as it is.
[[nodiscard]] std::string decode_entity(std::string_view entity);

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Only web and mail addresses open; a `javascript:` or `file:` link is text, with its target beside it.
[[nodiscard]] bool may_open(std::string_view address);

}  // namespace stemma::markdown
