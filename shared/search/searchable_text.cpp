#include "search/searchable_text.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/sort.hpp"
#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/parse.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using markdown::Range;

/// Bold is left out, or `**伏笔：**铜钥匙` could not be found as it reads.
std::string normalize_for_search(std::string_view text, const Normalizer& normalizer) {
    return markdown::replace_all(normalizer.normalize(text), "**", "");
}

template <typename Visit>
void for_each_gram(std::string_view normalized, const Visit& visit) {
    const auto hash = [](std::uint32_t gram) { return std::rotl(gram * 0x9E3779B1U, 16); };
    std::uint32_t window = 0;
    for (std::size_t at = 0; at < normalized.size(); ++at) {
        window = window << 8U | static_cast<unsigned char>(normalized[at]);
        if (at >= 1) visit(hash(window & 0xFFFFU));
        if (at >= 2) visit(hash(window & 0xFFFFFFU));
    }
}

/// Tries eight places at once, by three of the wanted bytes. `std::string::find` stops at each match of the first
/// alone, which in prose is much slower.
bool holds(std::string_view text, std::string_view wanted) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto word_at = [&](std::size_t at) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + at, sizeof word);
        return word;
    };
    const std::size_t last = wanted.size() - 1;
    const std::uint64_t firsts = ones * static_cast<unsigned char>(wanted.front());
    const std::uint64_t middles = ones * static_cast<unsigned char>(wanted[last / 2]);
    const std::uint64_t lasts = ones * static_cast<unsigned char>(wanted.back());
    std::size_t at = 0;
    for (; at + last + sizeof ones <= text.size(); at += sizeof ones) {
        const std::uint64_t differences =
            (word_at(at) ^ firsts) | (word_at(at + last / 2) ^ middles) | (word_at(at + last) ^ lasts);
        const bool has_zero_byte = ((differences - ones) & ~differences & ones << 7U) != 0;
        if (has_zero_byte && text.substr(at, last + sizeof ones).contains(wanted)) return true;
    }
    return text.substr(at).contains(wanted);
}

std::string without_markup(std::string_view line) {
    constexpr std::size_t longest_parsed = 8192;
    if (line.size() > longest_parsed) return std::string(line);
    const auto blocks = markdown::parse(line, markdown::Syntax::message).blocks;
    return blocks.empty() ? std::string(line) : blocks.back().text;
}

/// Starts a few words before `offset`, so that what is there shows in a narrow list.
std::string window_at(std::string_view line, std::size_t offset) {
    constexpr std::size_t lead_bytes = 30;
    constexpr std::size_t max_bytes = 240;
    if (offset <= lead_bytes) return excerpt(line, max_bytes);
    const std::size_t begin = whole_characters(line, offset - lead_bytes).size();
    const std::size_t space = line.substr(0, offset).find(' ', begin);
    return "…" + excerpt(line.substr(space == std::string_view::npos ? begin : space), max_bytes);
}

std::vector<Range> marks_in(std::string_view text, const std::vector<SearchTerm>& terms, const Normalizer& normalizer) {
    std::vector<Range> found;
    for (const SearchTerm& term : terms)
        std::ranges::copy(normalizer.find(text, term.normalized), std::back_inserter(found));
    sort_by(found, &Range::begin);
    std::vector<Range> marks;
    for (const Range range : found) {
        if (marks.empty() || marks.back().end < range.begin) marks.push_back(range);
        marks.back().end = std::max(marks.back().end, range.end);
    }
    return marks;
}

/// Of the first term: in the first line that holds all the terms, or else its first.
std::size_t best_match(std::string_view normalized, const std::vector<SearchTerm>& terms) {
    const std::size_t first = normalized.find(terms.front().normalized);
    for (std::size_t at = first; at != normalized.npos;) {
        const std::size_t begin = normalized.rfind('\n', at) + 1;
        const std::size_t end = normalized.find('\n', at + 1);
        const std::string_view line = normalized.substr(begin, end - begin);
        if (std::ranges::all_of(terms, [&](const SearchTerm& term) { return line.contains(term.normalized); }))
            return at;
        at = normalized.find(terms.front().normalized, end);
    }
    return first;
}

}  // namespace

std::vector<SearchTerm> read_query(std::string_view query, const Normalizer& normalizer) {
    std::vector<SearchTerm> terms;
    std::string typed;
    const auto end_term = [&] {
        SearchTerm term{.typed = std::string(trim(typed))};
        typed.clear();
        term.normalized = normalize_for_search(term.typed, normalizer);
        for_each_gram(term.normalized, [&](std::uint32_t gram) { term.grams.push_back(gram); });
        if (!term.normalized.empty()) terms.push_back(std::move(term));
    };
    bool is_quoted = false;
    for (const Range range : markdown::graphemes(query, {0, query.size()})) {
        const std::string_view character = range.of(query);
        const bool is_quote = normalizer.normalize(character) == "\"";
        if (is_quote || (!is_quoted && is_blank(character))) {
            end_term();
        } else {
            typed += character;
        }
        is_quoted = is_quoted != is_quote;
    }
    end_term();
    return terms;
}

SearchableText::SearchableText(std::string text, const Normalizer& normalizer)
    : text_(std::move(text)),
      normalized_(normalize_for_search(text_, normalizer)),
      filter_(normalized_.size() / 2 + 1) {
    for_each_gram(normalized_, [&](std::uint32_t gram) { filter_[gram / 8 % filter_.size()] |= 1U << gram % 8; });
}

bool SearchableText::contains_all(std::span<const SearchTerm> terms) const {
    const auto may_hold = [&](std::uint32_t gram) {
        return (filter_[gram / 8 % filter_.size()] >> gram % 8 & 1U) != 0;
    };
    return std::ranges::all_of(terms,
                               [&](const SearchTerm& term) { return std::ranges::all_of(term.grams, may_hold); }) &&
           std::ranges::all_of(terms, [&](const SearchTerm& term) { return holds(normalized_, term.normalized); });
}

Snippet SearchableText::snippet(const std::vector<SearchTerm>& terms, bool is_markdown,
                                const Normalizer& normalizer) const {
    const std::string& wanted = terms.front().normalized;
    const std::size_t at = best_match(normalized_, terms);
    const std::string_view before = std::string_view(normalized_).substr(0, at == std::string::npos ? 0 : at);
    const auto number = static_cast<std::size_t>(std::ranges::count(before, '\n'));
    const std::string_view source = trim(markdown::line_at(text_, markdown::start_of_line(text_, number)).of(text_));

    std::string line = is_markdown ? without_markup(source) : std::string(source);
    auto matches = normalizer.find(line, wanted);
    if (matches.empty() && at != std::string::npos) {  // It is in the markup, as a link's address is.
        line = markdown::replace_all(source, "**", "");
        matches = normalizer.find(line, wanted);
    }
    std::ranges::replace(line, '\n', ' ');
    std::string shown = window_at(line, matches.empty() ? 0 : matches.front().begin);
    auto marks = marks_in(shown, terms, normalizer);
    return {std::move(shown), std::move(marks)};
}

}  // namespace stemma
