#pragma once

#include <optional>
#include <span>
#include <string>

#include "ui/markdown/text.hpp"

namespace stemma::markdown {

struct BlockPart {
    const Block* block = nullptr;
    Range range;
};

/// A selection as markdown that shows the same. Punctuation is escaped only where it would otherwise be misread.
///
/// What lies within one style, or one block of code, comes bare, as does a text that was shown as typed.
/// Several cells of a table come as whole rows under its header.
[[nodiscard]] std::string to_markdown(std::span<const BlockPart> parts);

/// A whole message as one block that `to_markdown` leaves as it is, which spares parsing it. Nothing if it might be
/// read otherwise among other messages, or change how they are read.
[[nodiscard]] std::optional<Block> as_written(const Source& source);

}  // namespace stemma::markdown
