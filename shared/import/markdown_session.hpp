#pragma once

#include <string_view>

#include "import/foreign.hpp"

namespace stemma {

/// A session whose one document is `markdown`.
[[nodiscard]] FoundSession read_markdown_file(std::string_view markdown, std::string_view file_name, Timestamp now);

}  // namespace stemma
