#pragma once

#include <string>
#include <string_view>

// What the parts of a .docx have in common.
namespace stemma::word {

inline constexpr std::string_view schemas = "http://schemas.openxmlformats.org";

/// Up to where its contents go.
[[nodiscard]] std::string xml_file_start(std::string_view root, std::string_view attributes);
[[nodiscard]] std::string xml_file(std::string_view root, std::string_view attributes, std::string_view contents);
[[nodiscard]] std::string run_xml(std::string_view text, std::string_view properties = {});
/// Up to where its runs go.
[[nodiscard]] std::string paragraph_start(std::string_view style, std::string_view properties);
[[nodiscard]] std::string paragraph_xml(std::string_view style, std::string_view properties, std::string_view runs);

}  // namespace stemma::word
