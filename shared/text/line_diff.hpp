#pragma once

#include <string>
#include <string_view>

namespace stemma {

/// The lines that differ, each after a `-` or a `+`, with three that do not around them. `@@ line N` gives the place
/// of each run in `after`.
[[nodiscard]] std::string line_diff(std::string_view before, std::string_view after);

}  // namespace stemma
