#pragma once

#include <map>
#include <string_view>

// Folders that the build compiles into the program. See cmake/embed.cmake.
namespace stemma {

/// Contents by relative path.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

[[nodiscard]] const EmbeddedFiles& embedded_cases();
[[nodiscard]] const EmbeddedFiles& embedded_examples();
[[nodiscard]] const EmbeddedFiles& embedded_prompts();
[[nodiscard]] const EmbeddedFiles& embedded_queries();
[[nodiscard]] const EmbeddedFiles& embedded_site();

}  // namespace stemma
