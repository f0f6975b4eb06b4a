#include "compare/read_text.hpp"

#include <algorithm>
#include <ranges>

#include "text/sentences.hpp"

namespace stemma {

ReadText::Look ReadText::look_at(std::size_t offset) const {
    const auto ranges = map.ranges_of({offset, offset + 1});
    if (ranges.empty()) return is_gap(source.substr(offset)) ? Look::plain : Look::markup;
    const markdown::Block& block = blocks[ranges.front().block];
    const markdown::Range range = ranges.front().range;
    const auto holds = [&](const auto& part) {
        return part.range.begin <= range.begin && range.begin < part.range.end;
    };
    if (range.of(block.text) != source.substr(offset, 1) || std::ranges::any_of(block.insets, holds))
        return Look::markup;
    const auto run =
        std::ranges::upper_bound(block.runs, range.begin, {}, [](const markdown::Run& each) { return each.range.end; });
    if (run == block.runs.end()) return Look::plain;
    if (run->link == markdown::no_link) return run->marks == markdown::Marks{} ? Look::plain : Look::styled;
    // A bare address is its own markup.
    const markdown::Link& link = block.links[run->link];
    return link.address.ends_with(link.range.of(block.text)) || run->marks.raised ? Look::markup : Look::styled;
}

bool ReadText::has_markup(Passage passage) const {
    return std::ranges::any_of(std::views::iota(passage.begin, passage.end),
                               [&](std::size_t offset) { return look_at(offset) == Look::markup; });
}

std::string ReadText::shown(Passage passage) const {
    std::string text;
    for (const auto& [block, range] : map.ranges_of(passage))
        text.append(text.empty() ? "" : "\n").append(range.of(blocks[block].text));
    return text;
}

}  // namespace stemma
