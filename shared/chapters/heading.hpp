#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// How a chapter is headed, in English and in Chinese.
namespace stemma {

/// What a line that starts with "Chapter 3", "第三章", "Prologue", "Part Two" or "3." says.
struct ChapterLabel {
    enum class Kind {
        chapter,
        unnumbered,  ///< A prologue, an epilogue or the like.
        part,        ///< A group of chapters.
        bare,        ///< A number alone, which may as well be that of a list's item.
    };
    Kind kind = Kind::chapter;
    std::size_t number = 0;
    std::string_view name;   ///< What follows the label and its punctuation.
    bool is_set_off = true;  ///< False where the name runs straight on, as the rest of a sentence would.
};
/// `line` has no markup.
[[nodiscard]] std::optional<ChapterLabel> chapter_label(std::string_view line);

/// What a heading's markdown shows.
[[nodiscard]] std::string shown_heading(std::string_view markup);
/// The markdown that shows `text` as a heading, with escapes only if it needs some.
[[nodiscard]] std::string heading_source(std::string_view text);

/// What a chapter says, without its front matter and the `#` heading that opens it.
[[nodiscard]] std::string_view under_heading(std::string_view body);
/// The chapter with `title`, which is markdown, as that heading.
[[nodiscard]] std::string with_heading(std::string_view body, std::string_view title);

}  // namespace stemma
