#include "compare/word_diff.hpp"

#include <algorithm>
#include <string>

#include <graphemebreak.h>
#include <wordbreak.h>

#include "markdown/characters.hpp"
#include "markdown/writing_direction.hpp"
#include "text/diff.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

constexpr std::size_t comparisons_in_all = 6'000'000;
/// Changed sentences that touch are aligned together up to this size, since words move between them.
constexpr std::size_t max_passage_bytes = 2048;
/// One Chinese character, or a word such as "a".
constexpr std::size_t max_coincidence_bytes = 3;

using markdown::find_breaks;

/// Unicode keeps a run of katakana together.
bool starts_with_katakana(std::string_view text) {
    return markdown::starts_within(text, "\u30A0", "\u3100") || markdown::starts_within(text, "\uFF66", "\uFFA0");
}

/// Han and the usual punctuation, which never join a neighbour of their own accord.
bool stands_alone(char32_t character) {
    const auto lies_in = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
    return lies_in(1, 0x7F) || lies_in(0x2010, 0x2027) || lies_in(0x3000, 0x3029) || lies_in(0x4E00, 0x9FFF) ||
           lies_in(0xFF01, 0xFF5E);
}

/// Next to a sentence's end, the two characters on either side decide it.
bool grapheme_ends_at(std::string_view text, std::size_t end) {
    constexpr std::size_t reach = 8;
    const auto is_ascii = [&](std::size_t at) { return static_cast<unsigned char>(text[at]) < 0x80; };
    if (is_ascii(end - 1) && is_ascii(end)) return text[end - 1] != '\r' || text[end] != '\n';
    if (stands_alone(markdown::last_code_point(text.substr(0, end))) &&
        stands_alone(markdown::first_code_point(text.substr(end))))
        return true;
    const std::size_t begin = whole_characters(text, end - std::min(end, reach)).size();
    const std::string_view around = whole_characters(text.substr(begin), end - begin + reach);
    return find_breaks(around, set_graphemebreaks_utf8)[end - 1 - begin] == GRAPHEMEBREAK_BREAK;
}

std::vector<std::string_view> sentences_of_whole_graphemes(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (std::size_t begin = 0, end = 0; const std::string_view piece : split_sentences(text)) {
        end += piece.size();
        if (end < text.size() && !grapheme_ends_at(text, end)) continue;
        pieces.push_back(text.substr(begin, end - begin));
        begin = end;
    }
    return pieces;
}

std::size_t weight(const Change& change) { return std::max(change.end - change.begin, change.text.size()); }

/// Makes one change of each two neighbours for which `belong_together(first, the text between, second)` holds.
std::vector<Change> join(const std::vector<Change>& changes, std::string_view before, std::string_view after,
                         auto belong_together) {
    std::vector<Change> joined;
    std::size_t old_done = 0;
    std::size_t new_done = 0;
    for (const Change& change : changes) {
        const std::string_view between = before.substr(old_done, change.begin - old_done);
        const std::size_t added = between.size() + change.text.size();
        if (!joined.empty() && belong_together(joined.back(), between, change)) {
            Change& last = joined.back();
            last = {last.begin, change.end, after.substr(new_done - last.text.size(), last.text.size() + added)};
        } else {
            joined.push_back(change);
        }
        old_done = change.end;
        new_done += added;
    }
    return joined;
}

bool form_a_passage(const Change& first, std::string_view between, const Change& second) {
    return is_blank(between) && weight(first) + weight(second) <= max_passage_bytes;
}

bool form_a_phrase(const Change& /*first*/, std::string_view between, const Change& /*second*/) {
    return is_blank(between) && !between.contains('\n');
}

/// Such a match would only chop a rewritten passage into confetti.
bool match_by_chance(const Change& first, std::string_view between, const Change& second) {
    const std::size_t kept = trim(between).size();
    return !between.contains('\n') && kept <= max_coincidence_bytes &&
           std::min(weight(first), weight(second)) > 2 * kept;
}

}  // namespace

std::vector<std::string_view> split_words(std::string_view text) {
    const std::string graphemes = find_breaks(text, set_graphemebreaks_utf8);
    const std::string words = find_breaks(text, set_wordbreaks_utf8);
    const auto word_ends_at = [&](std::size_t end) {
        return graphemes[end - 1] == GRAPHEMEBREAK_BREAK &&
               (words[end - 1] == WORDBREAK_BREAK || starts_with_katakana(text.substr(end)));
    };
    std::vector<std::string_view> pieces;
    for (std::size_t begin = 0, end = 1; end <= text.size(); ++end) {
        if (end < text.size() && !word_ends_at(end)) continue;
        pieces.push_back(text.substr(begin, end - begin));
        begin = end;
    }
    return pieces;
}

std::vector<DiffRun> diff_words(std::string_view before, std::string_view after) {
    std::size_t allowance = comparisons_in_all;
    const auto sentences =
        diff_pieces(sentences_of_whole_graphemes(before), sentences_of_whole_graphemes(after), allowance);
    std::vector<Change> words;
    for (const auto& [begin, end, text] : join(sentences, before, after, form_a_passage)) {
        const auto old_words = split_words(before.substr(begin, end - begin));
        for (const Change& change : diff_pieces(old_words, split_words(text), allowance))
            words.push_back({begin + change.begin, begin + change.end, change.text});
    }
    const std::vector<Change> phrases = join(words, before, after, form_a_phrase);

    std::vector<DiffRun> runs;
    const auto add = [&](DiffOp op, std::string_view text) {
        if (!text.empty()) runs.push_back({op, text});
    };
    std::size_t done = 0;
    for (const auto& [begin, end, text] : join(phrases, before, after, match_by_chance)) {
        add(DiffOp::kept, before.substr(done, begin - done));
        add(DiffOp::removed, before.substr(begin, end - begin));
        add(DiffOp::added, text);
        done = end;
    }
    add(DiffOp::kept, before.substr(done));
    return runs;
}

}  // namespace stemma
