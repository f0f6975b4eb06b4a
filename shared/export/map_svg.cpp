#include "export/map_svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "export/escape.hpp"
#include "lineage_map/caption.hpp"
#include "lineage_map/strangers.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr int svg_columns = 4;
constexpr float svg_margin = 24;
constexpr float svg_padding = 12;

/// Each tone is a class, by MapTone. Its colour is that of the app's light theme.
constexpr std::string_view svg_style =
    "<style>text{font:13px system-ui,sans-serif;fill:#1D1E22}"
    "path{fill:none;stroke:#7C7F89;stroke-width:1.25}.loose{stroke-dasharray:2 4}"
    "g rect{fill:currentColor;fill-opacity:.06;stroke:currentColor;stroke-opacity:.5}"
    ".kind{font-size:11px;font-weight:600;fill:currentColor}"
    ".t0{color:#5A5D66}.t1{color:#0B6E75}.t2{color:#1B6B3D}.t3{color:#A0348A}.t4{color:#3D4CC4}.t5{color:#B3261E}"
    ".t6{color:#5A5D66}.t6 rect{fill:none;stroke-dasharray:4 3}.t6 text{fill:currentColor}</style>\n";

std::string pixels(float length) { return std::to_string(std::lround(length)); }

std::string spell_point(float x, float y) { return pixels(x) + " " + pixels(y) + " "; }

std::string length_attribute(const char* name, float length) {
    return " " + std::string(name) + "=\"" + pixels(length) + "\"";
}

/// Removes from `text` what fits a line. No font is at hand, so each character is taken to be on the wide side.
std::string_view take_svg_line(std::string_view& text, float width) {
    std::size_t end = 0;
    std::size_t last_break = 0;
    for (; end < text.size(); ++end) {
        const auto byte = static_cast<unsigned char>(text[end]);
        if (byte >= 0x80 && byte < 0xC0) continue;
        const bool is_wide = byte >= 0xE3;
        if (byte == ' ' || is_wide) last_break = end;
        const float narrow = byte >= 'A' && byte <= 'Z' ? 9.5F : 7.1F;
        width -= is_wide ? 13.5F : narrow;
        if (width < 0) break;
    }
    const std::string_view line = text.substr(0, end < text.size() && last_break > 0 ? last_break : end);
    text = trim(text.substr(line.size()));
    return line;
}

std::string svg_box(const MapCaption& caption, std::size_t folded, std::string_view strangers, MapPoint corner,
                    float width, float height) {
    const auto text_at = [&](float x, float y, std::string_view more, std::string_view text) {
        return "<text" + length_attribute("x", corner.x + x) + length_attribute("y", corner.y + y) + std::string(more) +
               ">" + escape_markup(text) + "</text>";
    };
    std::string box = "<g class=\"t" + std::to_string(std::to_underlying(caption.tone)) + "\"><title>" +
                      escape_markup(caption.label) + "</title><rect rx=\"10\"" + length_attribute("x", corner.x) +
                      length_attribute("y", corner.y) + length_attribute("width", width) +
                      length_attribute("height", height) + "/>" +
                      text_at(svg_padding, 19, " class=\"kind\"", caption.kind);
    if (folded > 0)
        box += text_at(width - svg_padding, 19, R"( class="kind" text-anchor="end")", "+" + std::to_string(folded));
    std::string_view rest = caption.label;
    box += text_at(svg_padding, 37, "", take_svg_line(rest, width - 2 * svg_padding));
    const std::string second(take_svg_line(rest, width - 3 * svg_padding));
    if (!second.empty()) box += text_at(svg_padding, 54, "", rest.empty() ? second : second + "…");
    if (!strangers.empty()) box += text_at(svg_padding, second.empty() ? 54 : 70, R"( class="kind")", strangers);
    return box + "</g>\n";
}

std::string svg_link(const std::array<MapPoint, 4>& route, bool is_loose) {
    std::string path = "M" + spell_point(route[0].x, route[0].y);
    for (std::size_t at = 1; at < route.size() && route[at].y > route[at - 1].y; ++at) {
        const auto [x, y] = route[at];
        const float middle = (route[at - 1].y + y) / 2;
        path += "C" + spell_point(route[at - 1].x, middle) + spell_point(x, middle) + spell_point(x, y);
    }
    return std::string(is_loose ? "<path class=\"loose\"" : "<path") + " d=\"" + path + "\"/>\n";
}

}  // namespace

std::string map_to_svg(const ProvenanceGraph& graph, const MapDetail& detail, std::string_view title) {
    const MapPicture picture = picture_of(graph, overview_of(graph), detail, svg_columns);
    const MapLayout& layout = picture.layout;
    const std::vector<std::string> strangers = strangers_in(graph, picture);
    const bool has_strangers = !std::ranges::all_of(strangers, &std::string::empty);
    MapScale scale{.unit = 9, .box_height = has_strangers ? 82.F : 66.F, .gap = 36};
    scale.origin = {static_cast<float>(layout.reach) * scale.unit + svg_margin, svg_margin};
    const float width = 2 * scale.origin.x;
    const float height = scale.top_of(0, std::max(1, layout.layers())).y - scale.gap + svg_margin;

    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )" + pixels(width) + " " +
                      pixels(height) + "\"" + length_attribute("width", width) + length_attribute("height", height) +
                      ">\n<title>" + escape_markup(title) + "</title>\n" + std::string(svg_style) +
                      "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n";
    for (const MapLink& link : layout.links)
        svg += svg_link(scale.route(layout, link), picture.boxes[link.to].only_follows);
    for (std::size_t index = 0; index < picture.boxes.size(); ++index) {
        const MapBox& box = picture.boxes[index];
        const MapPlace& place = layout.places[index];
        svg += svg_box(caption_of(graph.nodes[box.node]), box.folded, strangers[index], scale.corner(place),
                       scale.width(place), scale.box_height);
    }
    return svg + "</svg>\n";
}

}  // namespace stemma
