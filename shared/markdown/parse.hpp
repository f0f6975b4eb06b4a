#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "markdown/block.hpp"

namespace stemma::markdown {

enum class Syntax {
    document,  ///< GitHub's markdown, with YAML front matter. Wrapped lines are joined.
    page,      ///< A document as it is read: with footnotes, alerts, folds, formulas and pictures.
    message,   ///< GitHub's markdown, in which a line break stays one, as in a comment.
    plain,     ///< Shown exactly as typed.
    code,      ///< Shown exactly as typed, as one block of code.
};

struct Parsed {
    std::vector<Block> blocks;
    /// For each block, the source line, from 0, on which md4c first showed any of its text.
    std::vector<std::optional<std::size_t>> lines;
    std::vector<std::size_t> last_lines;  ///< And the one on which it last did.
};

/// `first_number` renumbers an ordered list that opens the source, for a tail cut from the middle of one.
[[nodiscard]] Parsed parse(std::string_view source, Syntax syntax, std::optional<unsigned> first_number = {});

}  // namespace stemma::markdown
