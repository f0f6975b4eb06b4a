#include "ui/markdown/layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "markdown/characters.hpp"
#include "markdown/page.hpp"

namespace stemma::markdown {
namespace {

constexpr float cell_padding_x = 12;
constexpr float cell_padding_y = 8;

void add_lines(BlockLayout& layout, const Lines& lines, float x, float y) {
    for (Fragment fragment : lines.fragments) {
        fragment.x += x;
        fragment.y += y;
        layout.fragments.push_back(fragment);
    }
}

Face face_of(const Block& block, Scale prose) {
    if (block.purpose == Purpose::footnote || is_comment_sign(block) || is_folded_comment(block))
        return {.scale = Scale::small};
    if (block.kind != BlockKind::heading) return {.scale = prose};
    const Scale scale = block.level == 1 ? Scale::title : block.level == 2 ? Scale::heading : Scale::subheading;
    return {.scale = prose == Scale::body && block.level <= 3 ? scale : prose, .marks = {.bold = true}};
}

/// Every column gets its longest word, within reason. The rest of the room goes to those with most left to show.
std::vector<float> column_widths(const Block& table, float room, std::span<const InsetSize> insets,
                                 const Measurer& measurer) {
    constexpr float narrowest_wrapped = 96;
    constexpr float narrowest_in_a_squeeze = 56;
    constexpr float readable_line = 220;
    constexpr float longest_whole_word = 320;
    constexpr std::size_t rows_measured = 200;  // Further down, only a cell that is longer than all above it.
    const std::size_t count = table.columns.size();
    std::vector<float> least(count);
    std::vector<float> squeezed(count);
    std::vector<float> most(count);
    std::vector<std::size_t> longest(count);
    for (std::size_t i = 0; i < table.cells.size(); ++i) {
        const std::size_t bytes = table.cells[i].end - table.cells[i].begin;
        if (i / count >= rows_measured && bytes <= longest[i % count]) continue;
        longest[i % count] = std::max(longest[i % count], bytes);
        const auto width_within = [&](float width) {
            const Wrapping wrapping{
                .face = {.scale = Scale::small}, .width = width, .splits_words = false, .insets = insets};
            return std::ceil(wrap(table, table.cells[i], wrapping, measurer).width);
        };
        const float unwrapped = width_within(std::numeric_limits<float>::max());
        const float word = std::min(width_within(0), longest_whole_word);
        const auto widen = [&](std::vector<float>& columns, float width) {
            columns[i % count] = std::max(columns[i % count], std::min(width, unwrapped) + 2 * cell_padding_x);
        };
        widen(most, unwrapped);
        widen(least, std::max(word, narrowest_wrapped));
        widen(squeezed, std::max(word, narrowest_in_a_squeeze));
    }
    if (std::reduce(least.begin(), least.end()) > room) least = squeezed;
    const float all_least = std::reduce(least.begin(), least.end());
    const float all_most = std::reduce(most.begin(), most.end());
    if (table.purpose == Purpose::front_matter && all_most <= room) return most;
    std::vector<float> widths(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (all_most <= room) {
            widths[i] = most[i] * room / all_most;
        } else if (all_least <= room) {
            widths[i] = least[i] + (most[i] - least[i]) * (room - all_least) / (all_most - all_least);
        } else {
            // The table scrolls in any case, so prose may as well have lines that can be read.
            widths[i] = std::max(least[i], std::min(most[i], readable_line));
        }
    }
    return widths;
}

void lay_out_table(BlockLayout& layout, const Block& table, const ui::BidiLevels& directions,
                   std::span<const InsetSize> insets, const Measurer& measurer) {
    std::vector<float> widths = column_widths(table, layout.width, insets, measurer);
    if (layout.starts_right) std::ranges::reverse(widths);
    layout.column_edges = layout.row_edges = {0};
    layout.fragments.reserve(table.runs.size());
    for (const float width : widths) layout.column_edges.push_back(layout.column_edges.back() + width);
    layout.width = std::round(layout.column_edges.back());
    for (std::size_t first = 0; first < table.cells.size(); first += widths.size()) {
        float tallest = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::size_t nth = layout.column_at(column);
            const bool follows_table = layout.starts_right && table.columns[column] == Alignment::left;
            const Wrapping wrapping{.face = {.scale = Scale::small},
                                    .width = widths[nth] - 2 * cell_padding_x,
                                    .alignment = follows_table ? Alignment::right : table.columns[column],
                                    .directions = &directions,
                                    .insets = insets};
            const Lines lines = wrap(table, table.cells[first + column], wrapping, measurer);
            add_lines(layout, lines, layout.column_edges[nth] + cell_padding_x, layout.height + cell_padding_y);
            tallest = std::max(tallest, lines.height);
        }
        layout.height += tallest + 2 * cell_padding_y;
        layout.row_edges.push_back(layout.height);
    }
}

std::size_t index_between(const std::vector<float>& edges, float position) {
    return static_cast<std::size_t>(std::upper_bound(edges.begin() + 1, edges.end() - 1, position) - edges.begin() - 1);
}

float distance(float position, float begin, float length) {
    return std::max({begin - position, position - (begin + length), 0.F});
}

/// An indent holds two digits.
float room_for_number(const Nesting& nesting) {
    constexpr float digit_width = 10;
    float room = 0;
    for (unsigned rest = nesting.number / 100; rest > 0; rest /= 10) room += digit_width;
    return room;
}

}  // namespace

BlockLayout lay_out(const Block& block, float width, Scale prose, const Measurer& measurer,
                    std::span<const InsetSize> insets) {
    BlockLayout layout{.indent = indent_of(block.nesting, block.nesting.depth, width) + room_for_number(block.nesting)};
    layout.width = width - layout.indent;
    const ui::BidiLevels directions = block.kind == BlockKind::code ? ui::BidiLevels{} : directions_of(block, measurer);
    layout.starts_right = block.kind == BlockKind::table ? starts_right(block) : directions.starts_right(0);
    switch (block.kind) {
        case BlockKind::paragraph:
        case BlockKind::heading: {
            const bool has_icon = block.purpose != Purpose::none && block.purpose != Purpose::footnote;
            const float lead = has_icon ? lead_icon_room : 0;
            const Wrapping wrapping{.face = face_of(block, prose),
                                    .width = layout.width - lead,
                                    .directions = &directions,
                                    .aligns_by_direction = true,
                                    .insets = insets};
            Lines lines = wrap(block, {0, block.text.size()}, wrapping, measurer);
            layout.fragments = std::move(lines.fragments);
            for (Fragment& fragment : layout.fragments) fragment.x += layout.starts_right ? 0 : lead;
            layout.width = lines.width + lead;
            layout.height = lines.height;
            break;
        }
        case BlockKind::code: {
            const Lines lines = set_on_grid(block.text, measurer);
            add_lines(layout, lines, code_padding, code_header_height);
            layout.width = std::max(layout.width, lines.width + 2 * code_padding);
            layout.height = code_header_height + lines.height + code_padding;
            break;
        }
        case BlockKind::table: lay_out_table(layout, block, directions, insets, measurer); break;
        case BlockKind::rule: layout.height = 17; break;
    }
    return layout;
}

float indent_of(const Nesting& nesting, int levels, float width) {
    float indent = 0;
    for (int level = 0; level < std::min(levels, Nesting::deepest_shown) && indent < width / 2; ++level) {
        indent += nesting.is_quote(level) ? 16.F : 28.F;
    }
    return indent;
}

float gap_between(const Block& above, const Block& below) {
    if (below.purpose == Purpose::footnote && above.purpose != Purpose::footnote) return 32;
    if (above.purpose == Purpose::alert_title || is_comment_sign(above)) return 4;
    if (below.kind == BlockKind::heading)
        return above.kind == BlockKind::heading || above.kind == BlockKind::rule ? 12 : 24;
    if (above.kind == BlockKind::heading) return 8;
    const bool continues_list = above.nesting.in_list() && below.nesting.marker != Marker::none;
    return continues_list && above.kind == BlockKind::paragraph ? 4 : 12;
}

std::size_t offset_at(const Block& block, const BlockLayout& layout, float x, float y, const Measurer& measurer) {
    if (y < 0) return 0;
    if (y > layout.height) return block.text.size();
    Range within{0, block.text.size()};
    if (block.kind == BlockKind::table) {
        within = block.cells[index_between(layout.row_edges, y) * block.columns.size() +
                             layout.column_at(index_between(layout.column_edges, x))];
    }
    const Fragment* nearest = nullptr;
    std::pair<float, float> least;
    for (const Fragment& fragment : layout.fragments) {
        if (fragment.range.begin < within.begin || fragment.range.end > within.end) continue;
        const float rise = std::max(-fragment.inset_top, 0.F);
        const std::pair away{distance(y, fragment.y - rise, rise + measurer.line_height(fragment.face.scale) - 0.01F),
                             distance(x, fragment.x, fragment.width)};
        if (nearest != nullptr && away >= least) continue;
        nearest = &fragment;
        least = away;
    }
    if (nearest == nullptr) return within.begin;
    const auto characters =
        nearest->inset == no_inset ? graphemes(block.text, nearest->range) : std::vector{nearest->range};
    const auto next = std::ranges::partition_point(characters, [&](Range character) {
        const float middle =
            (x_of(block, *nearest, character.begin, measurer) + x_of(block, *nearest, character.end, measurer)) / 2;
        return nearest->leftwards ? middle > x : middle < x;
    });
    return next == characters.end() ? nearest->range.end : next->begin;
}

std::span<const Fragment> fragments_between(const Block& block, const BlockLayout& layout, float top, float bottom) {
    const std::span all(layout.fragments);
    // Within a row of a table they do not go steadily down, but they all lie below those of the row before.
    if (block.kind == BlockKind::table) {
        top = layout.row_edges[index_between(layout.row_edges, top)];
        bottom = layout.row_edges[index_between(layout.row_edges, bottom) + 1];
    }
    const auto from = [&](float y) { return std::ranges::lower_bound(all, y, {}, &Fragment::y); };
    auto first = from(top);
    auto end = std::max(first, from(bottom));
    if (block.kind == BlockKind::table) return {first, end};
    if (first != all.begin()) first = from(first[-1].y);
    if (end != all.end()) end = from(end->y + 1);
    return {first, end};
}

const Fragment& fragment_at(const BlockLayout& layout, std::size_t offset) {
    const auto after =
        std::ranges::upper_bound(layout.fragments, offset, {}, [](const Fragment& each) { return each.range.begin; });
    return after == layout.fragments.begin() ? *after : after[-1];
}

float x_of(const Block& block, const Fragment& fragment, std::size_t offset, const Measurer& measurer) {
    float along = offset <= fragment.range.begin ? 0 : fragment.width;
    if (offset > fragment.range.begin && offset < fragment.range.end) {
        const auto share = static_cast<float>(offset - fragment.range.begin) /
                           static_cast<float>(fragment.range.end - fragment.range.begin);
        along = fragment.inset != no_inset
                    ? fragment.width * share
                    : measurer.width(ui::JoinedPart(block.text, fragment.range.begin, offset).text(), fragment.face);
    }
    return fragment.x + (fragment.leftwards ? fragment.width - along : along);
}

}  // namespace stemma::markdown
