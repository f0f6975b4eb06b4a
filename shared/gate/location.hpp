#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "gate/gate.hpp"
#include "text/passage.hpp"

namespace stemma {

/// The verified words of the reviewed text that a finding quotes. Null if it has none.
[[nodiscard]] const Evidence* own_quote(const Issue& issue);
/// A location that leads to the quoted words.
[[nodiscard]] std::string location_of(const Evidence& evidence);
/// That of its own quote or, without one, what the reviewer wrote.
[[nodiscard]] std::string location_of(const Issue& issue);
/// The words themselves, if the location is nothing but a quote.
[[nodiscard]] std::optional<Passage> locate_quote(std::string_view markdown, std::string_view location);

/// The line of `markdown`, from 0, that a reviewer means by `location`: a heading, however it is spelled or wrapped in
/// other words; a section's or a line's number; or a passage. Nothing if the text has no such place.
[[nodiscard]] std::optional<std::size_t> locate(std::string_view markdown, std::string_view location);

/// The same for a text that has changed since it was reviewed. The finding is anchored in the `reviewed` text, so it
/// follows a heading that was renamed, and finds nothing where its own line has gone.
[[nodiscard]] std::optional<std::size_t> locate(std::string_view markdown, std::string_view location,
                                                std::string_view reviewed);

}  // namespace stemma
