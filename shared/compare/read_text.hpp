#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "markdown/page_cache.hpp"

namespace stemma {

/// A document's source, with what a reader is shown of it. The source must outlive it.
struct ReadText {
    /// What a byte of the source is to a reader. White space is plain.
    enum class Look { plain, styled, markup };

    ReadText(std::string_view text, markdown::PageCache& pages) : source(text), page(pages.read(text)) {}

    [[nodiscard]] Look look_at(std::size_t offset) const;
    [[nodiscard]] bool has_markup(Passage passage) const;
    /// With a line break between blocks.
    [[nodiscard]] std::string shown(Passage passage) const;

    std::string_view source;
    std::shared_ptr<const markdown::Mapped> page;
    const std::vector<markdown::Block>& blocks = page->parsed.blocks;
    const markdown::SourceMap& map = page->map;
};

}  // namespace stemma
