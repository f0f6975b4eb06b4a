#include "markdown/source_map.hpp"

#include <algorithm>
#include <utility>

namespace stemma::markdown {
namespace {

using Piece = SourceMap::Piece;

bool is_bytewise(const Piece& piece) {
    return piece.shown.end - piece.shown.begin == piece.source.end - piece.source.begin;
}

ShownPlace shown_begin(const Piece& piece) { return {piece.block, piece.shown.begin}; }
ShownPlace shown_end(const Piece& piece) { return {piece.block, piece.shown.end}; }

/// `pieces` are of one block, and each overlaps `passage`.
Range shown_by(std::span<const Piece> pieces, Passage passage) {
    if (pieces.empty()) return {};
    const Piece& first = pieces.front();
    const Piece& last = pieces.back();
    Range range{first.shown.begin, last.shown.end};
    if (is_bytewise(first) && passage.begin > first.source.begin) range.begin += passage.begin - first.source.begin;
    if (is_bytewise(last) && passage.end < last.source.end) range.end -= last.source.end - passage.end;
    return range;
}

}  // namespace

SourceMap::SourceMap(std::vector<Piece> pieces, std::vector<Enclosure> enclosures, std::vector<Task> tasks)
    : pieces_(std::move(pieces)), enclosures_(std::move(enclosures)), tasks_(std::move(tasks)) {}

Passage SourceMap::source_of(ShownPlace from, ShownPlace to) const {
    const auto first = std::ranges::upper_bound(pieces_, from, {}, shown_end);
    if (first == pieces_.end()) {
        const std::size_t end = pieces_.empty() ? 0 : pieces_.back().source.end;
        return {end, end};
    }
    std::size_t begin = first->source.begin;
    if (is_bytewise(*first) && from > shown_begin(*first)) begin += from.offset - first->shown.begin;
    const auto after = std::ranges::lower_bound(pieces_, to, {}, shown_begin);
    if (after <= first || to <= from) return {begin, begin};
    const Piece& last = after[-1];
    return {begin, last.source.end - (is_bytewise(last) && to < shown_end(last) ? last.shown.end - to.offset : 0)};
}

Passage SourceMap::with_paired_markup(Passage passage) const {
    Passage whole = passage;
    auto each = std::ranges::upper_bound(enclosures_, passage.begin, {},
                                         [](const Enclosure& enclosure) { return enclosure.inner.end; });
    for (; each != enclosures_.end() && each->inner.end <= passage.end; ++each) {
        if (each->inner.begin < passage.begin || each->inner == passage) continue;
        whole = {std::min(whole.begin, each->outer.begin), std::max(whole.end, each->outer.end)};
    }
    return whole;
}

std::span<const Piece> SourceMap::pieces_in(Passage passage) const {
    if (passage.begin >= passage.end) return {};
    return {std::ranges::upper_bound(pieces_, passage.begin, {}, [](const Piece& each) { return each.source.end; }),
            std::ranges::lower_bound(pieces_, passage.end, {}, [](const Piece& each) { return each.source.begin; })};
}

Range SourceMap::range_in(std::size_t block, Passage passage) const {
    return shown_by(std::ranges::equal_range(pieces_in(passage), block, {}, &Piece::block), passage);
}

std::vector<ShownRange> SourceMap::ranges_of(Passage passage) const {
    std::vector<ShownRange> ranges;
    for (auto rest = pieces_in(passage); !rest.empty();) {
        const std::span<const Piece> same = std::ranges::equal_range(rest, rest.front().block, {}, &Piece::block);
        ranges.push_back({rest.front().block, shown_by(same, passage)});
        rest = rest.subspan(same.size());
    }
    return ranges;
}

ShownPlace SourceMap::place_at(std::size_t offset) const {
    if (pieces_.empty()) return {};
    const Passage rest{offset, pieces_.back().source.end};
    const auto pieces = pieces_in(rest);
    if (pieces.empty()) return shown_end(pieces_.back());
    return {pieces.front().block, shown_by(pieces.first(1), rest).begin};
}

std::optional<Passage> SourceMap::box_of_task(std::size_t block) const {
    const auto task = std::ranges::lower_bound(tasks_, block, {}, &Task::block);
    if (task == tasks_.end() || task->block != block) return std::nullopt;
    return Passage{task->offset, task->offset + 1};
}

Insertions::Insertions(std::vector<Passage> passages) : passages_(std::move(passages)) {
    std::size_t inserted = 0;
    for (const Passage passage : passages_) {
        places_.push_back(passage.begin - inserted);
        inserted += passage.end - passage.begin;
    }
}

Passage Insertions::with(Passage passage) const {
    const auto moved = [&](std::size_t offset, auto after) {
        const auto count = static_cast<std::size_t>(after - places_.begin());
        return count == 0 ? offset : offset - places_[count - 1] + passages_[count - 1].end;
    };
    const std::size_t begin = moved(passage.begin, std::ranges::upper_bound(places_, passage.begin));
    return {begin, std::max(begin, moved(passage.end, std::ranges::lower_bound(places_, passage.end)))};
}

Passage Insertions::without(Passage passage) const {
    const auto moved = [&](std::size_t offset) {
        const auto after = std::ranges::upper_bound(passages_, offset, {}, &Passage::begin);
        const auto count = static_cast<std::size_t>(after - passages_.begin());
        return count == 0 ? offset : places_[count - 1] + offset - std::min(offset, passages_[count - 1].end);
    };
    return {moved(passage.begin), moved(passage.end)};
}

}  // namespace stemma::markdown
