#pragma once

#include <cstddef>
#include <string_view>

// Between a document's source and its blocks.
namespace stemma::markdown {

/// The last block that starts on or before `line`, which counts from 0.
[[nodiscard]] std::size_t block_on_line(std::string_view source, std::size_t line);
/// In bytes: the start of the line on which the block's text begins.
[[nodiscard]] std::size_t start_of_block(std::string_view source, std::size_t block);

}  // namespace stemma::markdown
