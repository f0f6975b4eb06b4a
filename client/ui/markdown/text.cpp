#include "ui/markdown/text.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "markdown/characters.hpp"
#include "text/plain.hpp"
#include "ui/markdown/words.hpp"

namespace stemma::markdown {

PageLabels page_labels() {
    const auto& words = ui::words<ReaderWords>();
    return {{words.note, words.tip, words.important, words.warning, words.caution}, words.details, words.comment};
}

void Text::set_format(const Format& format) {
    if (format == format_) return;
    format_ = format;
    std::ranges::fill(layouts_, std::nullopt);
}

void Text::set_inset_sizes(std::size_t index, std::vector<InsetSize> sizes) {
    inset_sizes_[index] = std::move(sizes);
    layouts_[index].reset();
}

bool Text::update(const Source& source, PageCache* pages) {
    const bool maps = pages != nullptr;
    const std::string_view text = whole_characters(source.text);
    const bool extends = source.syntax == syntax_ && text.size() >= size_ && text.substr(0, size_).ends_with(ending_);
    if (extends && text.size() == size_ && source.is_growing == is_growing_ && (is_mapped_ || !maps)) return false;

    constexpr std::size_t remembered_bytes = 1024;
    size_ = text.size();
    ending_ = text.substr(size_ - std::min(size_, remembered_bytes));
    syntax_ = source.syntax;
    is_growing_ = source.is_growing;
    if (!extends || !is_growing_) tail_ = {};

    is_mapped_ = maps;
    inset_sizes_.clear();
    if (std::exchange(mapped_, nullptr)) layouts_.clear();
    if (maps && !is_growing_) {
        mapped_ =
            syntax_ == Syntax::page ? pages->read(text) : std::make_shared<const Mapped>(parse_mapped(text, syntax_));
        blocks_.clear();
        layouts_.clear();
        layouts_.resize(blocks().size());
        return true;
    }

    const std::string_view tail = text.substr(tail_.offset);
    Parsed parsed = parse(tail, syntax_, tail_.first_number);
    replace_tail(is_growing_ ? parsed.blocks : std::move(parsed.blocks));
    if (is_growing_) settle(tail, parsed);
    return true;
}

const SourceMap& Text::source_map() const {
    static const SourceMap none;
    return mapped_ ? mapped_->map : none;
}

void Text::replace_tail(std::vector<Block> blocks) {
    const std::size_t count = tail_.first_block + blocks.size();
    blocks_.resize(count);
    layouts_.resize(count);
    for (std::size_t index = tail_.first_block; Block& block : blocks) {
        if (block != blocks_[index] || !block.insets.empty()) {
            blocks_[index] = std::move(block);
            layouts_[index].reset();
        }
        ++index;
    }
}

// Markdown is read line by line, so once the first line of an outermost block is whole, all before it is final.
void Text::settle(std::string_view tail, const Parsed& parsed) {
    const auto whole_lines = static_cast<std::size_t>(std::ranges::count(tail, '\n'));
    for (std::size_t index = parsed.blocks.size(); index-- > 1;) {
        const Nesting& nesting = parsed.blocks[index].nesting;
        const bool is_outermost = nesting.depth == 0 || (nesting.depth == 1 && nesting.marker != Marker::none);
        if (!is_outermost || parsed.lines[index].value_or(whole_lines) >= whole_lines) continue;

        const std::size_t offset = start_of_line(tail, parsed.lines[index].value_or(0));
        const auto number = nesting.depth == 1 ? std::optional(nesting.number) : std::nullopt;
        // A block's text may start below its first line. Cut only where the rest reads the same by itself.
        const auto rest = parse(tail.substr(offset), syntax_, number).blocks;
        if (std::ranges::equal(rest, std::span(parsed.blocks).subspan(index))) {
            tail_ = {.offset = tail_.offset + offset, .first_block = tail_.first_block + index, .first_number = number};
        }
        return;
    }
}

const BlockLayout& Text::layout(std::size_t index, const Measurer& measurer) {
    auto& layout = layouts_[index];
    if (layout) return *layout;
    const auto sizes = inset_sizes_.find(index);
    layout = lay_out(blocks()[index], format_.width, format_.prose, measurer,
                     sizes == inset_sizes_.end() ? std::span<const InsetSize>{} : sizes->second);
    if (format_.shrinks_to_fit && ui::may_run_leftwards(blocks()[index].text))
        layout = lay_out(blocks()[index], layout->indent + layout->width, format_.prose, measurer);
    return *layout;
}

float Text::gap_above(std::size_t index) const {
    return index == 0 ? 0 : gap_between(blocks()[index - 1], blocks()[index]);
}

}  // namespace stemma::markdown
