#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "code/language.hpp"
#include "text/passage.hpp"

// What can be told of a word in a source file without parsing it. That decides which files are worth parsing.
namespace stemma::code {

/// From the weakest sign that a name exists to the strongest.
enum class Role : std::uint8_t {
    comment,
    text,  ///< Part of a longer string.
    use,
    binding,  ///< `name =` or `name:`.
    declaration
};

/// By its line alone: a use, a binding, or what looks like a declaration.
[[nodiscard]] Role shape_of(std::string_view source, Passage word, const Language& language);

/// Tells comments and strings from code, roughly. A string ends with its line unless three quotes open it.
class Lexer {
public:
    Lexer(std::string_view source, const Language& language) : source_(source), language_(language) {}

    /// A comment, a text or a use. Words are asked for in order.
    [[nodiscard]] Role role_of(Passage word);

private:
    void open_next();

    std::string_view source_;
    const Language& language_;
    std::size_t at_ = 0;
    Passage last_;  ///< The last comment or string, with its marks.
    Role last_role_ = Role::use;
};

}  // namespace stemma::code
