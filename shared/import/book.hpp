#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/foreign.hpp"
#include "session/limits.hpp"

// A manuscript from a file, cut into chapters. Word and plain text are first turned into markdown.
namespace stemma {

struct Book {
    std::string title;
    std::vector<Content> chapters;      ///< Each opens with its title as a `#` heading.
    std::vector<std::string> warnings;  ///< What was left out.
};

/// Chapters start at headings, and at lines such as "Chapter 3" or "第三章 …". `title` is given if the file marks one
/// apart from its text. What stands before the first chapter becomes one too.
[[nodiscard]] Book split_book(std::string_view markdown, std::string_view file_name, std::string title = {});

/// The most text that a manuscript's file may hold, and the refusal of one that holds more.
[[nodiscard]] std::size_t most_book_bytes(const Limits& limits);
[[nodiscard]] std::unexpected<Error> book_too_long(const Limits& limits);
/// Each line takes memory in `split_book`, however short it is.
[[nodiscard]] Result<> check_book_lines(std::string_view text);

/// Refuses a book that is empty, or that a session cannot hold.
[[nodiscard]] Result<> check_book(const Book& book, const Limits& limits, std::size_t documents_so_far = 0);

/// A story session that has those chapters.
[[nodiscard]] FoundSession book_to_session(Book book, Timestamp now);

}  // namespace stemma
