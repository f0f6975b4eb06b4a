#include "workspace/relevance.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include <re2/re2.h>

#include "encoding/utf8.hpp"
#include "text/plain.hpp"
#include "text/stem.hpp"

namespace stemma {
namespace {

constexpr char small_letter(char c) { return is_ascii_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

/// Words that say nothing of a message's subject, though a code base may hold them too seldom to show that.
bool is_filler(const std::string& word) {
    static const RE2 filler(
        "the|and|for|are|but|not|you|your|our|its|can|could|should|would|will|with|without|that|this|these|those|"
        "what|when|where|which|who|why|how|have|has|had|does|was|were|been|from|into|about|there|their|them|they|then|"
        "than|also|just|only|some|any|all|each|more|very|like|want|wants|need|needs|please|help|let|lets|add|make|"
        "use|using|new|way|now|one|out|get|think|design|feature|support|project|code|change|"
        ".*[的了吗呢吧我你请这那个们是和].*|想要|需要|希望|可以|怎么|如何|什么|一下|设计|功能|添加|增加|支持|项目|"
        "代码");
    return RE2::FullMatch(word, filler);
}

double weight_of(const SearchTerms::Counts& counts, const SearchTerms::Weights& weights) {
    double weight = 0;
    for (std::size_t term = 0; term < counts.size(); ++term)
        weight += weights[term] * counts[term] / (counts[term] + 0.3);
    return weight;
}

}  // namespace

SearchTerms::SearchTerms(std::string_view message) {
    constexpr std::size_t max_read_bytes = 8'000;
    static const RE2 word(R"(([\p{Han}\p{Hiragana}\p{Katakana}]+)|([A-Za-z]\w*)|([^\PL\p{Han}A-Za-z]{3,}))");
    static const RE2 character("(.)");
    absl::string_view rest = whole_characters(message, max_read_bytes);
    for (std::string unspaced, name, other; RE2::FindAndConsume(&rest, word, &unspaced, &name, &other);) {
        add_name(name);
        add(other);
        absl::string_view run = unspaced;
        for (std::string before, next; RE2::Consume(&run, character, &next); before = next) {
            if (!before.empty()) add(before + next);
        }
    }
}

void SearchTerms::add_name(std::string_view name) {
    static const RE2 part("([A-Z]?[a-z]+[0-9]*|[A-Z]+[0-9]*)");
    absl::string_view rest = name;
    for (std::string found; RE2::FindAndConsume(&rest, part, &found);) {
        if (found.size() < name.size()) add(ascii_lower(name));
        if (!is_filler(ascii_lower(found))) add(stem_of(ascii_lower(found)));
    }
}

void SearchTerms::add(std::string term) {
    constexpr std::size_t least_bytes = 3;
    if (term.size() < least_bytes || terms_.size() == most || is_filler(term) || std::ranges::contains(terms_, term))
        return;
    by_first_byte_[static_cast<unsigned char>(term.front())] |= std::uint64_t{1} << terms_.size();
    terms_.push_back(std::move(term));
}

SearchTerms::Counts SearchTerms::count_in(std::string_view text) const {
    Counts counts{};
    char before = ' ';
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end; before = *at++) {
        if (is_ascii_lower(*at) && (is_ascii_lower(before) || is_ascii_upper(before))) continue;
        for (auto bits = by_first_byte_[static_cast<unsigned char>(small_letter(*at))]; bits != 0; bits &= bits - 1) {
            const auto index = static_cast<std::size_t>(std::countr_zero(bits));
            const std::string& term = terms_[index];
            const std::string_view here = std::string_view(at, end).substr(0, term.size());
            if (std::ranges::equal(here, term, {}, small_letter) &&
                counts[index] < std::numeric_limits<std::uint16_t>::max())
                ++counts[index];
        }
    }
    return counts;
}

MatchingLines best_excerpt(std::string_view text, const SearchTerms& terms, const SearchTerms::Weights& weights,
                           std::size_t max_bytes) {
    constexpr std::size_t most_lines = 10;
    const std::vector<std::string_view> lines = split_lines(text);
    const auto excerpt_from = [&](std::size_t first) {
        MatchingLines found{first + 1, first + 1};
        for (std::size_t i = first; i < std::min(lines.size(), first + most_lines); ++i) {
            // Indentation would take up much of the room.
            const std::string_view line = trim(lines[i]);
            if (line.empty()) continue;
            if (!found.text.empty() && found.text.size() + line.size() >= max_bytes) break;
            found.text.append(whole_characters(line, max_bytes)).push_back('\n');
            found.last_line = i + 1;
        }
        return found;
    };
    MatchingLines best = excerpt_from(0);
    double best_weight = 0;
    for (std::size_t first = 0; first < lines.size(); ++first) {
        const double own = weight_of(terms.count_in(lines[first]), weights);
        if (own == 0) continue;
        MatchingLines here = excerpt_from(first);
        const double weight = weight_of(terms.count_in(here.text), weights) + own / 4;
        if (weight <= best_weight) continue;
        best_weight = weight;
        best = std::move(here);
    }
    best.text = repair_utf8(best.text);
    return best;
}

}  // namespace stemma
