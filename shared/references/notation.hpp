#pragma once

#include <optional>
#include <string_view>

#include "references/reference.hpp"

// The ways in which one reference is spelt. None of these fills in its text or its place.
namespace stemma {

/// What stands between backticks: `src/a.py`, `a.py:10-20`, `a.py::book`, `Client.send` or `parse(text, strict)`.
[[nodiscard]] std::optional<Reference> read_code_span(std::string_view text);

/// A word of a sentence, which has to look more like code: `src/a.py`, `a.py:10` or `book()`.
[[nodiscard]] std::optional<Reference> read_prose_word(std::string_view word);

/// A link's address, if it leads into the project.
[[nodiscard]] std::optional<Reference> read_link_address(std::string_view address);

/// Takes `10`, `10-20`, `L10-L20` or `10, 20` from the start of `text`, and makes `path` cite those lines.
bool take_line_range(std::string_view& text, Reference& path);

/// Whether a file of this name holds a program's source, as opposed to data or prose.
[[nodiscard]] bool is_source_name(std::string_view path);

/// Whether it is markdown or other prose, which never proves that a symbol exists.
[[nodiscard]] bool is_prose_name(std::string_view path);

}  // namespace stemma
