#include "gate/location.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compare/anchor.hpp"
#include "gate/quote.hpp"
#include "markdown/sections.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using Line = std::optional<std::size_t>;
constexpr auto npos = std::string_view::npos;

/// The bytes of the punctuation, markup or white space with which `text` starts, if it does.
std::size_t mark_size(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) return is_ascii_alnum(text.front()) ? 0 : 1;
    std::string_view rest = text;
    skip_prefix(rest, {"“",  "”",  "‘",  "’",  "「", "」", "《", "》", "【", "】", "（",
                       "）", "：", "，", "。", "、", "§",  "…",  "—",  "→",  "›",  "　"});
    return text.size() - rest.size();
}

/// In lower case, with one space for each run of punctuation, markup and white space.
std::string words_of(std::string_view text) {
    const std::string lower = ascii_lower(text);
    std::string words;
    for (std::string_view rest = lower; !rest.empty();) {
        const std::size_t mark = mark_size(rest);
        if (mark == 0) {
            words += rest.front();
        } else if (!words.empty() && !words.ends_with(' ')) {
            words += ' ';
        }
        rest.remove_prefix(std::max<std::size_t>(mark, 1));
    }
    return std::string(trim(words));
}

/// Whether `part` is in `words`, other than as a piece of a longer word.
bool mentions(std::string_view words, std::string_view part) {
    if (part.empty()) return false;
    for (std::size_t at = words.find(part); at != npos; at = words.find(part, at + 1)) {
        const std::size_t end = at + part.size();
        const bool joins_before = at > 0 && is_ascii_alnum(words[at - 1]) && is_ascii_alnum(part.front());
        const bool joins_after = end < words.size() && is_ascii_alnum(words[end]) && is_ascii_alnum(part.back());
        if (!joins_before && !joins_after) return true;
    }
    return false;
}

struct Heading {
    std::size_t line = 0;
    std::size_t level = 0;
    std::string number;  ///< "2 1", of "2.1 Goals".
    std::string name;
};

std::vector<Heading> headings_of(std::string_view markdown) {
    std::vector<Heading> headings;
    std::size_t line = 0;
    std::size_t counted = 0;
    for (const Section& section : find_sections(markdown)) {
        line += count_line_breaks(markdown.substr(counted, section.begin - counted));
        counted = section.begin;
        const std::string words = words_of(section.heading);
        const std::size_t space = words.rfind(' ', words.find_first_not_of("0123456789 "));
        const bool is_numbered = space != npos;
        headings.push_back({line, section.level, is_numbered ? words.substr(0, space) : "",
                            words.substr(is_numbered ? space + 1 : 0)});
    }
    return headings;
}

Line first_heading(const std::vector<Heading>& headings, const auto& fits) {
    const auto found = std::ranges::find_if(headings, fits);
    return found == headings.end() ? Line() : found->line;
}

/// Of the headings that `words` mentions, the one that fits best: in "Storage > Risks", the Risks under Storage.
Line mentioned_heading(const std::vector<Heading>& headings, std::string_view words) {
    Line best;
    std::pair<std::size_t, std::size_t> best_fit;
    std::vector<std::size_t> mentioned_above;  // Their levels.
    for (const Heading& heading : headings) {
        std::erase_if(mentioned_above, [&](std::size_t level) { return level >= heading.level; });
        if (!mentions(words, heading.name)) continue;
        const bool number_fits = mentions(words, heading.number);
        const std::pair fit{mentioned_above.size(), heading.name.size() + (number_fits ? heading.number.size() : 0)};
        if (fit > best_fit) best = heading.line;
        best_fit = std::max(best_fit, fit);
        mentioned_above.push_back(heading.level);
    }
    return best;
}

/// "Line 12", "lines 12-14", "L12" or "第12行".
Line numbered_line(std::string_view words, std::size_t line_count) {
    const std::size_t digits = std::min(words.find_first_of("0123456789"), words.size());
    const std::string_view before = trim(words.substr(0, digits));
    const bool names_a_line = mentions(before, "line") || mentions(before, "lines") || before == "l" ||
                              (before == "第" && words.ends_with("行"));
    const std::size_t number = number_at_start(words.substr(digits));
    return names_a_line && number >= 1 && number <= line_count ? Line(number - 1) : Line();
}

/// What stands between the first pair of quotation marks.
std::string_view quoted_in(std::string_view text) {
    using Pair = std::pair<std::string_view, std::string_view>;
    for (const auto& [open, close] : {Pair{"\"", "\""}, Pair{"“", "”"}, Pair{"「", "」"}, Pair{"`", "`"}}) {
        std::string_view rest = text;
        take_until(rest, open);
        if (rest.contains(close)) return take_until(rest, close);
    }
    return {};
}

Line line_with(const std::vector<std::string_view>& lines, std::size_t first, std::string_view passage) {
    for (std::size_t line = first; line < lines.size() && !passage.empty(); ++line) {
        if (mentions(words_of(lines[line]), passage)) return line;
    }
    return {};
}

}  // namespace

std::string location_of(const Evidence& evidence) { return "“" + evidence.quote + "”"; }

const Evidence* own_quote(const Issue& issue) {
    const auto found = std::ranges::find_if(issue.evidence, [](const Evidence& each) {
        return each.verified && each.origin && each.origin->kind == EvidenceOrigin::Kind::document;
    });
    return found == issue.evidence.end() ? nullptr : &*found;
}

std::string location_of(const Issue& issue) {
    const Evidence* quoted = own_quote(issue);
    return quoted == nullptr ? issue.location : location_of(*quoted);
}

std::optional<Passage> locate_quote(std::string_view markdown, std::string_view location) {
    return location.starts_with("“") && location.ends_with("”") ? find_quote(markdown, location) : std::nullopt;
}

std::optional<std::size_t> locate(std::string_view markdown, std::string_view location) {
    const std::string words = words_of(location);
    if (words.empty()) return {};
    if (const auto quoted = locate_quote(markdown, location))
        return count_line_breaks(markdown.substr(0, quoted->begin));
    const auto lines = split_lines(markdown);
    const auto headings = headings_of(markdown);
    const Line section = mentioned_heading(headings, words);
    const std::size_t digits = std::min(words.find_first_of("0123456789"), words.size());
    const auto has_number = [&](const Heading& each) {
        return !each.number.empty() && each.number == words.substr(digits);
    };

    return first_heading(headings, [&](const Heading& each) { return each.name == words; })
        .or_else([&] { return line_with(lines, section.value_or(0), words_of(quoted_in(location))); })
        .or_else([&] { return section; })
        .or_else([&] { return numbered_line(words, lines.size()); })
        .or_else([&] { return first_heading(headings, has_number); })
        .or_else(
            [&] { return first_heading(headings, [&](const Heading& each) { return mentions(each.name, words); }); })
        .or_else([&] { return line_with(lines, 0, words); });
}

std::optional<std::size_t> locate(std::string_view markdown, std::string_view location, std::string_view reviewed) {
    const Line line = locate(reviewed, location);
    // It may name a section that was missing, and has been added since.
    if (!line) return locate(markdown, location);
    const Carried carried = carry(Alignment(reviewed, markdown), place_of(split_lines(reviewed).at(*line), reviewed));
    if (carried.is_detached()) return {};
    return count_line_breaks(markdown.substr(0, carried.place.begin));
}

}  // namespace stemma
