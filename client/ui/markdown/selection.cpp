#include "ui/markdown/selection.hpp"

#include <algorithm>

#include "markdown/characters.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma::markdown {
namespace {

/// The one that holds the byte at `offset`, or the gap between two.
Range unit_at(const Block& block, std::size_t offset, Unit unit) {
    if (block.text[offset] == '\n' || block.text[offset] == '\t') return {offset, offset + 1};
    if (unit == Unit::word) return word_at(block.text, offset);
    const Range line = line_at(block.text, offset, block.cells.empty() ? "\n" : "\t\n");
    if (block.kind == BlockKind::code) return line;
    for (const std::string_view sentence : split_sentences(line.of(block.text))) {
        const Passage place = place_of(sentence, block.text);
        if (place.holds(offset)) return {place.begin, place.end};
    }
    return line;
}

std::optional<Range> unit_in(const Block& block, std::size_t offset, Unit unit, bool forwards) {
    for (offset = std::min(offset, block.text.size()); forwards ? offset < block.text.size() : offset > 0;) {
        const Range whole = unit_at(block, forwards ? offset : offset - 1, unit);
        const Range part = forwards ? Range{offset, whole.end} : Range{whole.begin, offset};
        if (!is_blank(part.of(block.text))) return part;
        offset = forwards ? part.end : part.begin;
    }
    return std::nullopt;
}

}  // namespace

std::optional<ShownRange> unit_beside(std::span<const Block> blocks, ShownPlace place, Unit unit, bool forwards) {
    if (!forwards && place.block >= blocks.size()) place = {blocks.size() - 1, std::string::npos};
    while (place.block < blocks.size()) {
        if (const auto range = unit_in(blocks[place.block], place.offset, unit, forwards))
            return ShownRange{place.block, *range};
        place = forwards ? ShownPlace{place.block + 1, 0} : ShownPlace{place.block - 1, std::string::npos};
    }
    return std::nullopt;
}

std::string marker_text(const Nesting& nesting) {
    switch (nesting.marker) {
        case Marker::bullet: return "- ";
        case Marker::number: return std::to_string(nesting.number) + ". ";
        case Marker::open_task: return "- [ ] ";
        case Marker::done_task: return "- [x] ";
        case Marker::none: break;
    }
    return {};
}

Span span_at(const Block& block, Position position, Unit unit) {
    Range range{position.offset, position.offset};
    if (unit == Unit::word) range = word_at(block.text, position.offset);
    if (unit == Unit::line) range = line_at(block.text, position.offset, block.cells.empty() ? "\n" : "\t\n");
    return {{position.place, range.begin}, {position.place, range.end}};
}

void Selection::extend(Span reached) {
    whole_ = {std::min(pressed_.from, reached.from), std::max(pressed_.to, reached.to)};
}

std::optional<Range> Selection::within(const Block& block, BlockPlace place) const {
    if (empty() || place < whole_.from.place || place > whole_.to.place) return std::nullopt;
    // Streaming can rewrite a block under the selection, as when a closing `**` arrives.
    const auto boundary = [&](std::size_t offset) { return whole_characters(block.text, offset).size(); };
    return Range{place == whole_.from.place ? boundary(whole_.from.offset) : 0,
                 place == whole_.to.place ? boundary(whole_.to.offset) : block.text.size()};
}

void append_copy(std::string& copied, const Block& block, Range range) {
    if (range.empty()) return;
    const bool is_item = block.nesting.marker != Marker::none && range.begin == 0;
    if (!copied.empty()) copied += is_item ? "\n" : "\n\n";
    if (is_item && (!copied.empty() || range.end == block.text.size())) {
        const int depth = std::min(block.nesting.depth, Nesting::deepest_shown);
        copied.append(2 * static_cast<std::size_t>(depth - 1), ' ').append(marker_text(block.nesting));
    }
    copied += range.of(block.text);
}

}  // namespace stemma::markdown
