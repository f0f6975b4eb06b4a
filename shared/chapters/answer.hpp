#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"

// A model's answer that is to be a new chapter.
namespace stemma {

/// Under one `#` heading, however the model headed it: the planned title if there is one, else the model's own, else
/// its number. Empty if nothing but headings came.
[[nodiscard]] std::string as_chapter(std::string_view answer, std::string_view planned_title, std::size_t number);

/// Models often begin by copying the end of the chapter that they were shown.
[[nodiscard]] std::optional<Error> find_retelling(std::string_view chapter, std::string_view last_chapter);

/// Others go on to write the chapters after it too.
[[nodiscard]] std::optional<Error> find_next_chapter(std::string_view chapter);

/// For a chapter that has no name yet, in the language of `sample`.
[[nodiscard]] std::string numbered_title(std::size_t number, std::string_view sample);

}  // namespace stemma
