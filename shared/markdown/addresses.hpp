#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "markdown/block.hpp"

// What a page's links and pictures lead to.
namespace stemma::markdown {

/// A heading's anchor, as GitHub makes it.
[[nodiscard]] std::string heading_slug(std::string_view heading);
/// Gives each heading its anchor. The second of one name ends in `-1`.
void name_headings(std::span<Block> blocks);
/// No heading has such a one.
[[nodiscard]] std::string footnote_anchor(unsigned number);
/// What `name`, which follows a `#`, would be as a block's anchor.
[[nodiscard]] std::string anchor_named(std::string_view name);
[[nodiscard]] std::optional<std::size_t> find_anchor(std::span<const Block> blocks, std::string_view name);

/// The one whose text holds that byte, or null.
[[nodiscard]] const Inset* inset_at(const Block& block, std::size_t offset);
/// Whether a picture at `address` is Stemma's to find. One on the web is not.
[[nodiscard]] bool is_own_picture(std::string_view address);
/// Names an inset's picture wherever it is drawn or kept: `maths:TEX`, `display:TEX` or `picture:DOCUMENT/ADDRESS`.
[[nodiscard]] std::string inset_key(const Inset& inset, std::string_view document_id);

/// Each `%XX` becomes its byte.
[[nodiscard]] std::string percent_decode(std::string_view text);

}  // namespace stemma::markdown
