#pragma once

#include <span>
#include <string_view>

struct TSLanguage;

namespace stemma::code {

/// How a definition shows itself on its line.
enum class Style {
    keyword,  ///< `def name`, `func name`.
    typed,    ///< `int name(`.
    script,   ///< A keyword, or a method's bare `name() {`.
    data      ///< It has none.
};

struct Language {
    std::string_view name;                     ///< Also that of its query.
    std::string_view endings;                  ///< Of its files' names, with spaces between.
    const TSLanguage* (*grammar)() = nullptr;  ///< Without one, its files are only searched for words.
    Style style = Style::keyword;
    std::string_view line_comment;
    bool mixes_in = false;  ///< A type can take members from others that only its body names.
};

[[nodiscard]] std::span<const Language> all_languages();

/// Null for a file that proves no symbol: prose, a patch, a lock file, a list of ignored files, or a picture.
[[nodiscard]] const Language* language_of(std::string_view path);

/// Whether a program wrote it, by its own notice or by the length of its lines.
[[nodiscard]] bool is_generated(std::string_view source);

[[nodiscard]] bool is_test_path(std::string_view path);

}  // namespace stemma::code
