#include "provenance/unwrapped.hpp"

#include <algorithm>

#include "markdown/characters.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/literals.hpp"
#include "markdown/outline.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

/// Without the indent and the marks of its quotes.
std::string_view unquoted(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of("> \t"), line.size()));
}

bool stands_alone(std::string_view text) {
    return text.find_first_not_of("-=*_ ") == std::string_view::npos || heading_marks(text) > 0 || is_fence(text) ||
           starts_with_any(text, {"|", "<!--", "</", "$$"});
}

/// As "**Status:** draft" and "[^1]: A note" do.
bool opens_with_label(std::string_view text) {
    return (text.starts_with("**") && contains_any(text, {":**", "**:", "：**", "**："})) ||
           (text.starts_with('[') && text.contains("]: "));
}

}  // namespace

bool wraps_onto(std::string_view line, std::string_view next) {
    // In cells. A verse or an address is shorter, and a paragraph on one line is longer.
    constexpr std::size_t narrowest = 50;
    constexpr std::size_t widest = 140;
    const std::string_view text = trim(unquoted(line));
    const std::string_view rest = trim(unquoted(next));
    if (line.size() > 2 * widest || stands_alone(text) || stands_alone(rest) || opens_with_label(rest)) return false;
    const bool is_item = markdown::start_of_text(rest, 0) > 0;
    const bool opens_quote = trim(next).starts_with('>') && !trim(line).starts_with('>');
    const bool has_break = line.ends_with("  ") || text.ends_with('\\') || text.ends_with("：");
    if (is_item || opens_quote || has_break || ends_sentence(text)) return false;
    const std::size_t cells = markdown::count_cells(line);
    const bool has_words = !markdown::is_wide(markdown::first_code_point(rest));
    return cells <= widest && cells + (has_words ? std::min(rest.find(' '), rest.size()) : 0) >= narrowest;
}

Unwrapped::Unwrapped(std::string_view source) {
    const std::size_t start = markdown::front_matter(source).size();
    std::size_t copied = 0;
    bool is_code = false;
    std::string_view above;
    for (const markdown::Range range : markdown::lines_of(source)) {
        const std::string_view line = range.of(source);
        if (range.begin > start && !is_code && wraps_onto(above, line)) {
            const Passage gap{place_of(trim(above), source).end, place_of(unquoted(line), source).begin};
            text_ += Passage{copied, gap.begin}.of(source);
            const std::size_t at = text_.size();
            if (!markdown::is_wide(markdown::last_code_point(text_)) ||
                !markdown::is_wide(markdown::first_code_point(unquoted(line))))
                text_ += ' ';
            joins_.push_back({gap, {at, text_.size()}});
            copied = gap.end;
        }
        if (is_fence(unquoted(line))) is_code = !is_code;
        above = line;
    }
    text_ += source.substr(copied);
}

std::size_t Unwrapped::from_source(std::size_t offset) const {
    const auto after =
        std::ranges::partition_point(joins_, [&](const Join& each) { return each.in_source.begin < offset; });
    if (after == joins_.begin()) return offset;
    const Join& last = *std::prev(after);
    return last.in_text.end + offset - std::min(offset, last.in_source.end);
}

Passage Unwrapped::to_source(Passage part) const {
    const auto place = [&](std::size_t offset) {
        const auto after =
            std::ranges::partition_point(joins_, [&](const Join& each) { return each.in_text.end <= offset; });
        if (after == joins_.begin()) return offset;
        return std::prev(after)->in_source.end + offset - std::prev(after)->in_text.end;
    };
    return {place(part.begin), part.end == part.begin ? place(part.begin) : place(part.end - 1) + 1};
}

std::vector<Passage> Unwrapped::sentences() const {
    std::vector<Passage> places;
    for (const std::string_view piece : split_sentences(text_)) {
        if (!is_gap(piece)) places.push_back(to_source(place_of(piece, text_)));
    }
    return places;
}

}  // namespace stemma
