#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Small operations on UTF-8 text.
namespace stemma {

inline constexpr std::string_view byte_order_mark = "\uFEFF";

/// Without leading and trailing white space, the ideographic and no-break spaces included.
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] inline bool is_blank(std::string_view text) { return trim(text).empty(); }

/// Without white space and any of `marks` at either end.
[[nodiscard]] std::string_view trim_marks(std::string_view text, std::initializer_list<std::string_view> marks);

/// Without blank lines before it and white space after it. Its first line keeps its indentation.
[[nodiscard]] std::string_view trim_lines(std::string_view text);

[[nodiscard]] constexpr bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_ascii_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool is_ascii_lower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr bool is_ascii_alnum(char c) {
    return is_ascii_digit(c) || is_ascii_lower(c) || is_ascii_upper(c);
}

/// Whether it is a byte of a character other than its first.
[[nodiscard]] constexpr bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }
/// The bytes of the first code point. `text` is not empty.
[[nodiscard]] constexpr std::string_view leading_character(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && is_continuation_byte(text[size])) ++size;
    return text.substr(0, size);
}
/// In code points.
[[nodiscard]] std::size_t count_characters(std::string_view text);
[[nodiscard]] std::size_t count_line_breaks(std::string_view text);

/// The longest prefix of at most `max_bytes` that does not end inside a character.
[[nodiscard]] std::string_view whole_characters(std::string_view text, std::size_t max_bytes = std::string_view::npos);

/// `whole_characters`, followed by an ellipsis if anything was left out.
[[nodiscard]] std::string with_ellipsis(std::string_view text, std::size_t max_bytes);

/// The first line that holds anything, shortened with an ellipsis when it is longer than `max_bytes`.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t max_bytes);

/// Trimmed, with one space for each run of spaces, line breaks and other control characters.
[[nodiscard]] std::string one_line(std::string_view text);

/// `one_line`, such that markdown takes it neither for the start of a block nor for that of a comment.
[[nodiscard]] std::string markdown_line(std::string_view text);

/// The lines of `text` without their "\n". A final line break starts no further line.
[[nodiscard]] std::vector<std::string_view> split_lines(std::string_view text);

[[nodiscard]] std::string ascii_lower(std::string_view text);

/// Text as Stemma keeps it: no byte order mark, and "\n" for every line end.
[[nodiscard]] std::string normalize_text(std::string_view text);

/// Whether `text` holds each of the space-separated `words`, in any letter case.
[[nodiscard]] bool holds_words(std::string_view text, std::string_view words);

[[nodiscard]] bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);
[[nodiscard]] bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts);

/// Removes the first of `prefixes` with which `text` starts, if there is one.
bool skip_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes);
/// Removes and returns what comes before `end`, or all of `text`. `end` is removed too.
std::string_view take_until(std::string_view& text, std::string_view end);
/// The most times that `byte` stands in a row.
[[nodiscard]] std::size_t longest_run(std::string_view text, char byte);

/// Such as "1 file" or "3 files".
[[nodiscard]] std::string spell_count(std::size_t count, std::string_view noun);

/// Such as "2.7 GB" or "41 kB".
[[nodiscard]] std::string spell_bytes(std::uint64_t bytes);

/// For a prompt: `text` between tags of that name, on lines of their own. Nothing if it is blank.
[[nodiscard]] std::string tagged(std::string_view name, std::string_view text);

}  // namespace stemma
