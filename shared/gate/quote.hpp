#pragma once

#include <optional>
#include <string_view>

#include "text/passage.hpp"

namespace stemma {

/// Where prose has these words, whatever the punctuation, markup, case and width of either. What a quote leaves out
/// with an ellipsis must lie close by. One that is too slight to show anything, such as a name, is never found.
[[nodiscard]] std::optional<Passage> find_quote(std::string_view text, std::string_view quote);

}  // namespace stemma
