#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stemma {

/// With their line breaks, so that they lie side by side.
[[nodiscard]] std::vector<std::string_view> whole_lines(std::string_view text);

/// The lines that differ, each after a `-` or a `+`, with three that do not around them. `@@ line N` gives the place
/// of each run in `after`.
[[nodiscard]] std::string line_diff(std::string_view before, std::string_view after);

}  // namespace stemma
