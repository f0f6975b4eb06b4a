#include "ui/markdown/shown_block.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "markdown/addresses.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"
#include "ui/markdown/faces.hpp"
#include "ui/markdown/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::markdown {
namespace {

/// The time that a browser takes to lay out one element's text grows with the square of its length.
constexpr std::size_t most_mirrored_bytes = 16U << 10U;

/// Of a longer text, only the lines around the viewport.
Range mirrored_part(const ui::Ui& ui, const ShownBlock& shown, Range range, ui::Point origin) {
    if (range.end - range.begin <= most_mirrored_bytes) return range;
    const ui::Rect near = ui.page().inset(0, -ui.page().height);
    const auto& all = shown.layout.fragments;
    const auto from = [&](std::size_t offset) {
        return std::ranges::lower_bound(all, offset, {}, [](const Fragment& f) { return f.range.begin; });
    };
    const std::span fragments(from(range.begin), from(range.end));
    const auto first = std::ranges::lower_bound(fragments, near.y - origin.y, {}, &Fragment::y);
    const auto end = std::ranges::upper_bound(fragments, near.bottom() - origin.y, {}, &Fragment::y);
    if (first >= end) return {range.begin, range.begin};
    return {first->range.begin, end == fragments.end() ? range.end : end->range.begin};
}

/// One within the page leads to the app's address for that place.
ui::Node link_node(const ShownBlock& shown, const Link& link) {
    if (!link.address.starts_with('#')) return {.role = "link", .tooltip = link.address, .href = link.address};
    if (shown.home == nullptr) return {};
    return {.role = "link", .href = shown.home->address_of(percent_decode(link.address.substr(1)))};
}

/// Adds `range` as children: its links and insets, and the text between them.
void mirror_links(ui::Ui& ui, const ShownBlock& shown, Range range, ui::Point origin) {
    const auto& fragments = shown.layout.fragments;
    auto fragment =
        std::ranges::lower_bound(fragments, range.begin, {}, [](const Fragment& f) { return f.range.begin; });
    while (fragment != fragments.end() && fragment->range.begin < range.end) {
        const Link* link = fragment->link == no_link ? nullptr : &shown.block.links[fragment->link];
        const auto next = std::find_if(fragment, fragments.end(), [&](const Fragment& other) {
            return other.link != fragment->link || (link == nullptr && other.inset != fragment->inset) ||
                   other.range.begin >= range.end;
        });
        const std::size_t end = next == fragments.end() ? range.end : std::min(range.end, next->range.begin);
        const auto add = [&](std::string_view key, ui::Node node) {
            node.box = box_of(*fragment, origin);
            const bool is_pressed = ui.clicked(ui.node(key, std::move(node)));
            if (is_pressed && link != nullptr && link->address.starts_with('#'))
                *shown.followed = link->address.substr(1);
        };
        ui::Node node = link == nullptr ? ui::Node{} : link_node(shown, *link);
        const bool is_picture = link == nullptr && fragment->inset != no_inset;
        (is_picture ? node.name : node.text) = Range{fragment->range.begin, end}.of(shown.block.text);
        if (is_picture) node.role = "img";
        node.style = style_of(fragment->face);
        node.clips = true;
        add(node.role, node);
        // The further lines of a link can be clicked, but it is one stop for the keyboard.
        for (++fragment; fragment != next; ++fragment) {
            if (node.role == "link")
                add("more", {.role = "link", .tooltip = node.tooltip, .href = node.href, .decorative = true});
        }
    }
}

void mirror_text(ui::Ui& ui, std::string_view key, ui::Node node, const ShownBlock& shown, Range range,
                 ui::Point origin) {
    if (!ui.mirrors()) return;
    range = mirrored_part(ui, shown, range, origin);
    const auto lies_here = [&](Range part) { return part.begin < range.end && range.begin < part.end; };
    const bool has_link = std::ranges::any_of(shown.block.links, lies_here, &Link::range) ||
                          std::ranges::any_of(shown.block.insets, lies_here, &Inset::range);
    node.cursor = "text";
    node.clips = !has_link;  // The browser wraps the hidden text in its own way.
    if (!has_link) node.text = range.of(shown.block.text);
    ui.node(key, std::move(node), [&] {
        if (has_link) mirror_links(ui, shown, range, origin);
    });
}

void show_prose(ui::Ui& ui, std::string_view key, const ShownBlock& shown) {
    const Block& block = shown.block;
    const ui::Point origin{shown.box.x, shown.box.y};
    ui::Node node{
        .role = "paragraph", .box = shown.box, .style = style_of({.scale = shown.layout.fragments.front().face.scale})};
    if (block.kind == BlockKind::heading) {
        node.role = "heading";
        node.level = block.level;
    } else if (block.nesting.depth > 0 && !block.nesting.in_list()) {
        node.role = "blockquote";
    }
    paint_text(ui, shown, origin);
    mirror_text(ui, key, std::move(node), shown, {0, block.text.size()}, origin);
}

/// Adds `node`, scrolling sideways if `width` is more than its own. `content` is given the block's origin, which is
/// returned.
ui::Point horizontal_scroller(ui::Ui& ui, std::string_view key, ui::Node node, const ShownBlock& shown, float width,
                              ui::Color backdrop, const std::function<void(ui::Point)>& content) {
    const ui::NodeId id = ui.id(key);
    const ui::Rect box = node.box;
    const float excess = width - box.width;
    // It is kept as the distance from the side at which the block starts.
    const auto from_start = [&](float distance) {
        return shown.layout.starts_right ? std::max(excess, 0.F) - distance : distance;
    };
    auto& kept = ui.local<float>(id);
    float offset = from_start(kept);
    if (const auto at = shown.revealed; at && !shown.layout.fragments.empty()) {
        const float x = x_of(shown.block, fragment_at(shown.layout, *at), *at, FontMeasurer(ui.fonts()));
        if (x < offset || x > offset + 0.8F * box.width) offset = x - box.width / 2;
    }
    offset = std::clamp(offset + ui.scrolled(id).x, 0.F, std::max(excess, 0.F));
    kept = from_start(offset);
    if (excess >= 1) {
        node.scroll = ui::Scroll{.content = {width, 0}, .offset = {offset, 0}};
        node.focusable = true;
    }
    const ui::Point origin{shown.box.x - offset, shown.box.y};
    ui.node(key, std::move(node), [&] { content(origin); });
    // Scrollbars may be hidden until used, so the content fades where there is more.
    constexpr int fade_steps = 8;
    for (int step = 1; step <= fade_steps && excess - kept >= 1; ++step) {
        const float fade = 3 * static_cast<float>(step);
        const float x = shown.layout.starts_right ? box.x : box.right() - fade;
        ui.paint().fill({x, box.y, fade, box.height - ui::space::xs}, backdrop.faded(0.22F));
    }
    return origin;
}

/// Of long code, only the lines around the viewport.
void mirror_code(ui::Ui& ui, const ShownBlock& shown, ui::Point origin) {
    if (!ui.mirrors()) return;
    const ui::Rect near = ui.page().inset(0, -ui.page().height);
    const auto& fragments = shown.layout.fragments;
    const auto first = std::ranges::lower_bound(fragments, near.y - origin.y, {}, &Fragment::y);
    const auto end = std::ranges::upper_bound(fragments, near.bottom() - origin.y, {}, &Fragment::y);
    if (first == end) return;
    const Fragment& last = *std::prev(end);
    ui::Rect box = box_of(*first, origin);
    box.width = shown.layout.width - 2 * code_padding;
    box.height += last.y - first->y;
    const std::string_view lines = Range{first->range.begin, last.range.end}.of(shown.block.text);
    ui.node("code", {.role = "code",
                     .text = std::string(whole_characters(lines, 2 * most_mirrored_bytes)),
                     .box = box,
                     .style = ui::type::code,
                     .cursor = "text",
                     .clips = true});
}

ui::Point show_picture(ui::Ui& ui, const ShownBlock& shown, ui::Rect body) {
    const ui::Size size = shown.diagram->picture_size(body.width);
    return horizontal_scroller(ui, "figure", {.box = body}, shown, size.width, ui::color::panel, [&](ui::Point at) {
        shown.diagram->show_picture(
            ui, {at.x + std::max(0.F, body.width - size.width) / 2, body.y, size.width, size.height});
        if (shown.selected && !shown.selected->empty()) ui.paint().fill(body, ui::color::accent.faded(0.14F));
    });
}

ui::Point show_lines(ui::Ui& ui, const ShownBlock& shown, ui::Rect body) {
    const ui::Rect lines = body.cut_top(shown.layout.height - code_header_height);
    const ui::Point origin = horizontal_scroller(ui, "lines", {.box = lines}, shown, shown.layout.width,
                                                 ui::color::panel, [&](ui::Point at) {
                                                     paint_text(ui, shown, at);
                                                     mirror_code(ui, shown, at);
                                                 });
    if (shown.diagram != nullptr) shown.diagram->show_reason(ui, body);
    return origin;
}

ui::Point show_code(ui::Ui& ui, const ShownBlock& shown) {
    ui.paint().fill(shown.box, ui::color::panel, ui::radius::card);
    ui::Rect body = shown.box;
    ui::Rect header = body.cut_top(code_header_height);
    header.cut_left(code_padding);
    header.y += (header.height - ui.control_height()) / 2 + 1;
    header.width -= 3;
    ui.column_at(header, {}, [&] {
        ui.row({}, [&] {
            ui.stretch([&] {
                if (shown.label.empty()) return;
                ui::text(ui, shown.label, {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
            });
            if (shown.diagram != nullptr) shown.diagram->button(ui);
            copy_button(ui, ui::words<ReaderWords>().copy_code, [&] { return shown.block.text; });
        });
    });
    const ui::Point origin = shown.shows_picture() ? show_picture(ui, shown, body) : show_lines(ui, shown, body);
    ui.paint().stroke(shown.box, ui::color::divider, ui::radius::card);
    return origin;
}

void show_table_row(ui::Ui& ui, const ShownBlock& shown, std::size_t row, ui::Rect box, ui::Point origin) {
    const auto& edges = shown.layout.column_edges;
    const bool is_header = row == 0 && shown.block.purpose != Purpose::front_matter;
    ui.paint().fill({box.x, box.bottom() - 1, box.width, 1}, is_header ? ui::color::outline : ui::color::divider);
    if (!ui.mirrors()) return;
    ui.node(std::to_string(row), {.role = "row", .box = box}, [&] {
        for (std::size_t column = 0; column + 1 < edges.size(); ++column) {
            const std::size_t nth = shown.layout.column_at(column);
            const ui::Node cell{.role = is_header ? "columnheader" : "cell",
                                .box = {box.x + edges[nth], box.y, edges[nth + 1] - edges[nth], box.height},
                                .style = ui::type::small};
            mirror_text(ui, "cell", cell, shown, shown.block.cells[row * shown.block.columns.size() + column], origin);
        }
    });
}

ui::Point show_table(ui::Ui& ui, const ShownBlock& shown) {
    const ui::Rect near = ui.paint().visible().inset(0, -ui.page().height);
    if (shown.block.purpose == Purpose::front_matter)
        ui.paint().fill({shown.box.x, shown.box.y, std::min(shown.box.width, shown.layout.width), shown.box.height},
                        ui::color::panel);
    return horizontal_scroller(ui, "table", {.role = "table", .box = shown.box}, shown, shown.layout.width,
                               ui::color::page, [&](ui::Point origin) {
                                   const auto& edges = shown.layout.row_edges;
                                   for (std::size_t row = 0; row + 1 < edges.size(); ++row) {
                                       const ui::Rect box{origin.x, origin.y + edges[row], shown.layout.width,
                                                          edges[row + 1] - edges[row]};
                                       if (row == 0 || near.overlaps(box)) show_table_row(ui, shown, row, box, origin);
                                   }
                                   paint_text(ui, shown, origin);
                               });
}

}  // namespace

ui::Rect box_of(const Fragment& fragment, ui::Point origin) {
    const bool is_inset = fragment.inset != no_inset;
    return {origin.x + fragment.x, origin.y + fragment.y + fragment.inset_top, fragment.width,
            is_inset ? fragment.inset_height : style_of(fragment.face).line_height};
}

ui::Point show_block(ui::Ui& ui, std::string_view key, const ShownBlock& shown) {
    ui::Point origin{shown.box.x, shown.box.y};
    switch (shown.block.kind) {
        case BlockKind::paragraph:
        case BlockKind::heading: show_prose(ui, key, shown); break;
        case BlockKind::code: ui.node(key, {.box = shown.box}, [&] { origin = show_code(ui, shown); }); break;
        case BlockKind::table: ui.node(key, {.box = shown.box}, [&] { origin = show_table(ui, shown); }); break;
        case BlockKind::rule:
            ui.paint().fill({shown.box.x, shown.box.center().y, shown.box.width, 1}, ui::color::divider);
            ui.node(key, {.role = "separator", .box = shown.box});
            break;
    }
    return origin;
}

}  // namespace stemma::markdown
