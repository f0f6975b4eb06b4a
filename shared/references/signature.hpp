#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Lists of parameters, in any language, as a document or a definition writes them.
namespace stemma {

/// What lies inside the bracket with which `text` starts. Nothing if it is not closed.
[[nodiscard]] std::optional<std::string_view> inside_brackets(std::string_view text);

/// The items between the outermost commas, each on one line.
[[nodiscard]] std::vector<std::string> split_arguments(std::string_view list);

/// Whether a document's `arguments` can describe a function with these `parameters`. People shorten names and leave
/// out what is optional, so only a wrong number, order or name counts against them. An argument may also be any of
/// `passed`, the names that the code itself gives to that function.
[[nodiscard]] bool fits_parameters(std::span<const std::string> arguments, std::span<const std::string> parameters,
                                   std::span<const std::string> passed = {});

}  // namespace stemma
