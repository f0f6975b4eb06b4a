#include "ui/fonts.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <graphemebreak.h>
#include <linebreak.h>

#include "text/plain.hpp"

namespace stemma::ui {
namespace {

/// Keeps the bitmap of a joined word small.
constexpr std::size_t max_word_bytes = 64;
/// No cluster that fits on a line needs more bytes for each pixel of its width.
constexpr std::size_t max_bytes_per_pixel = 4;
constexpr std::string_view ellipsis = "…";

/// From Arabic to Sinhala. UTF-8 sorts as its code points do, so ranges compare without decoding.
bool joins(std::string_view grapheme) { return (grapheme >= "\u0600" && grapheme < "\u0E00") || grapheme == joiner; }

const utf8_t* bytes_of(std::string_view text) { return reinterpret_cast<const utf8_t*>(text.data()); }

bool is_space(std::string_view cluster) { return cluster == " " || cluster == "\n" || cluster == "\r\n"; }

std::string_view without_trailing_space(std::string_view line) {
    return line.substr(0, line.find_last_not_of(" \r\n") + 1);
}

/// As much of `text` as `lines` lines could show, so that a huge text costs no more than a short one.
std::string_view showable(std::string_view text, float width, std::size_t lines) {
    if (lines >= text.size()) return text;
    const std::size_t per_line = static_cast<std::size_t>(std::max(width, 16.F)) * max_bytes_per_pixel;
    return text.size() / per_line < lines ? text : whole_characters(text, lines * per_line);
}

}  // namespace

float Fonts::advance(const TextStyle& style, Advances& known, std::string_view cluster) {
    if (cluster == "\t") return 4 * advance(style, known, " ");
    if (static_cast<unsigned char>(cluster.front()) < ' ') return 0;
    const auto [found, added] = known.clusters.try_emplace(std::string(cluster));
    if (added) found->second = source_.advance(style, cluster);
    return found->second;
}

std::span<const float> Fonts::letter_advances(const TextStyle& style, std::string_view text) {
    Advances& known = advances_[style];
    for (const char& letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= known.ascii.size() || letter == '\r') return {};
        if (known.ascii[byte] == 0) known.ascii[byte] = advance(style, known, {&letter, 1});
    }
    return known.ascii;
}

std::vector<Cluster> Fonts::clusters(const TextStyle& style, std::string_view text) {
    std::vector<Cluster> found;
    if (const auto advances = letter_advances(style, text); !advances.empty()) {
        found.resize(text.size());
        for (std::size_t at = 0; at < text.size(); ++at)
            found[at] = {.text = {&text[at], 1}, .advance = advances[static_cast<unsigned char>(text[at])]};
        return found;
    }
    Advances& known = advances_[style];
    std::string breaks(text.size(), GRAPHEMEBREAK_BREAK);
    set_graphemebreaks_utf8(bytes_of(text), text.size(), "", breaks.data());
    breaks.back() = GRAPHEMEBREAK_BREAK;

    found.reserve(text.size());
    bool previous_joins = false;
    for (std::size_t begin = 0, end = 1; end <= text.size(); ++end) {
        if (breaks[end - 1] != GRAPHEMEBREAK_BREAK) continue;
        const std::string_view grapheme = text.substr(begin, end - begin);
        if (previous_joins && joins(grapheme) && found.back().text.size() < max_word_bytes) {
            found.back().text = {found.back().text.begin(), grapheme.end()};
        } else {
            found.push_back({.text = grapheme});
        }
        previous_joins = joins(grapheme);
        begin = end;
    }
    for (Cluster& cluster : found) cluster.advance = advance(style, known, cluster.text);
    return found;
}

float Fonts::measure(const TextStyle& style, std::string_view text) {
    float width = 0;
    if (const auto advances = letter_advances(style, text); !advances.empty()) {
        for (const unsigned char letter : text) width += advances[letter];
        return width;
    }
    // Chinese is wrapped character by character.
    const bool is_one_character =
        !text.empty() && std::cmp_equal(std::countl_one(static_cast<unsigned char>(text.front())), text.size());
    if (is_one_character) return advance(style, advances_[style], text);
    for (const Cluster& cluster : clusters(style, text)) width += cluster.advance;
    return width;
}

BidiLevels Fonts::directions(std::string_view text) {
    constexpr std::size_t max_cached = 512;
    if (!may_run_leftwards(text)) return {};
    if (directions_.size() > max_cached) directions_.clear();
    const auto [known, added] = directions_.try_emplace(std::string(text));
    if (added) known->second = BidiLevels(source_.levels(text));
    return known->second;
}

std::vector<std::string_view> Fonts::wrap(const TextStyle& style, std::string_view text, float width,
                                          std::size_t max_lines) {
    text = showable(text, width, max_lines);
    std::string breaks(text.size(), LINEBREAK_NOBREAK);
    if (!text.empty()) set_linebreaks_utf8(bytes_of(text), text.size(), "", breaks.data());

    std::vector<std::string_view> lines;
    std::size_t line_begin = 0;
    std::size_t word_begin = 0;
    float line_width = 0;
    float word_width = 0;
    const auto end_line = [&](std::size_t at, float carried) {
        lines.push_back(without_trailing_space(text.substr(line_begin, at - line_begin)));
        line_begin = word_begin = at;
        line_width = word_width = carried;
    };
    for (const Cluster& cluster : clusters(style, text)) {
        const auto begin = static_cast<std::size_t>(cluster.text.data() - text.data());
        const std::size_t end = begin + cluster.text.size();
        const auto overflows = [&] { return !is_space(cluster.text) && line_width + cluster.advance > width; };
        if (overflows() && word_begin > line_begin) end_line(word_begin, word_width);
        if (overflows() && begin > line_begin) end_line(begin, 0);
        line_width += cluster.advance;
        word_width += cluster.advance;
        if (cluster.text.ends_with('\n')) {
            end_line(end, 0);
        } else if (breaks[end - 1] == LINEBREAK_ALLOWBREAK) {
            word_begin = end;
            word_width = 0;
        }
    }
    end_line(text.size(), 0);
    if (lines.size() > max_lines) lines.resize(max_lines);
    return lines;
}

std::string Fonts::ellipsize(const TextStyle& style, std::string_view text, float width) {
    std::string line(showable(text, width, 1));
    std::ranges::replace(line, '\n', ' ');
    if (measure(style, line) <= width) return line;

    float room = width - measure(style, ellipsis);
    std::size_t kept = 0;
    for (const Cluster& cluster : clusters(style, line)) {
        room -= cluster.advance;
        if (room < 0) break;
        kept += cluster.text.size();
    }
    return std::string(without_trailing_space(std::string_view(line).substr(0, kept))).append(ellipsis);
}

}  // namespace stemma::ui
