#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "markdown/page_cache.hpp"
#include "ui/markdown/layout.hpp"

namespace stemma::markdown {

struct Source {
    std::string_view text;
    Syntax syntax = Syntax::message;
    bool is_growing = false;  ///< More text will be appended.
};

/// What a layout depends on besides its block.
struct Format {
    float width = 0;
    Scale prose = Scale::body;
    bool shrinks_to_fit =
        false;  ///< Lines that start at the right start at the end of the longest line, not of the room.
    bool operator==(const Format&) const = default;
};

/// In the reader's language.
[[nodiscard]] PageLabels page_labels();

/// A source with its blocks and their layouts, kept from frame to frame. A block is laid out when first asked for.
///
/// While the source grows, only its unfinished tail is parsed and laid out again. When it is complete it is parsed
/// once as a whole, which resolves references such as `[name][1]`.
class Text {
public:
    /// Cheap when nothing has changed. A long source is recognised by its length and its end, so one that is
    /// edited in the middle needs a new Text.
    /// Returns whether it was parsed. With `pages` it gets a source map, and a page is read through them.
    bool update(const Source& source, PageCache* pages = nullptr);
    void set_format(const Format& format);
    void set_inset_sizes(std::size_t index, std::vector<InsetSize> sizes);

    [[nodiscard]] const std::vector<Block>& blocks() const { return mapped_ ? mapped_->parsed.blocks : blocks_; }
    /// Empty unless the last update was asked for one, and the source is complete.
    [[nodiscard]] const SourceMap& source_map() const;
    [[nodiscard]] const BlockLayout& layout(std::size_t index, const Measurer& measurer);
    [[nodiscard]] float gap_above(std::size_t index) const;

    /// The bytes that the next chunk will cause to be parsed again.
    [[nodiscard]] std::size_t unsettled_bytes() const { return size_ - tail_.offset; }

private:
    /// The part of the source that later text may still give another meaning.
    struct Tail {
        std::size_t offset = 0;
        std::size_t first_block = 0;
        std::optional<unsigned> first_number;
    };

    void replace_tail(std::vector<Block> blocks);
    void settle(std::string_view tail, const Parsed& parsed);

    std::size_t size_ = 0;
    std::string ending_;
    Syntax syntax_ = Syntax::message;
    bool is_growing_ = true;
    bool is_mapped_ = false;
    std::shared_ptr<const Mapped> mapped_;  ///< In place of `blocks_`.
    Tail tail_;
    Format format_;
    std::vector<Block> blocks_;
    std::map<std::size_t, std::vector<InsetSize>> inset_sizes_;
    std::vector<std::optional<BlockLayout>> layouts_;
};

}  // namespace stemma::markdown
