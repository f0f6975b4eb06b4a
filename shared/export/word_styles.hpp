#pragma once

#include <string>

// The look of a Word file. Lengths are twentieths of a point, and font sizes half points.
namespace stemma::word {

inline constexpr int indent_step = 420;
/// A4, less its margins.
inline constexpr int text_width = 9026;
inline constexpr int text_height = 13958;
inline constexpr const char* page_setup =
    R"(<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" )"
    R"(w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>)";

/// The contents of `w:styles`. The names are those that Word and pandoc know, so both see the structure.
[[nodiscard]] std::string styles();
/// With a title, serif type, and a new page for each chapter. Chinese is set in Song, under headings in Hei.
[[nodiscard]] std::string book_styles(bool is_chinese);

}  // namespace stemma::word
