#include "code/word_search.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "references/words.hpp"

namespace stemma::code {
namespace {

constexpr std::size_t lane_count = 64;
using Lanes = unsigned char __attribute__((ext_vector_type(lane_count)));
using LaneBits = bool __attribute__((ext_vector_type(lane_count)));

/// A bit for each of the first 64 bytes of `text` that is part of a word.
std::uint64_t word_bits(std::string_view text) {
    Lanes bytes{};
    if (text.size() >= lane_count) {
        std::memcpy(&bytes, text.data(), lane_count);
    } else {
        std::memcpy(&bytes, text.data(), text.size());
    }
    const Lanes letters = (bytes | ' ') - 'a';
    const Lanes digits = bytes - '0';
    const LaneBits bits = __builtin_convertvector((letters < 26) | (digits < 10) | (bytes == '_'), LaneBits);
    return std::bit_cast<std::uint64_t>(bits);
}

/// Finding where words start and end byte by byte would cost several times as much as reading the files.
void for_each_word(std::string_view text, const auto& receive) {
    std::size_t begin = 0;
    std::uint64_t was_in_word = 0;
    bool is_open = false;
    for (std::size_t block = 0; block <= text.size(); block += lane_count) {
        const std::uint64_t bits = word_bits(text.substr(block));
        for (std::uint64_t edges = bits ^ (bits << 1U | was_in_word); edges != 0; edges &= edges - 1) {
            const std::size_t at = block + static_cast<std::size_t>(std::countr_zero(edges));
            if (is_open) receive(Passage{begin, at});
            is_open = !is_open;
            begin = at;
        }
        was_in_word = bits >> (lane_count - 1);
    }
}

std::uint16_t mix(std::size_t size, char one, char two, char three) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B1;
    const auto bits = [](char byte) { return static_cast<std::uint32_t>(static_cast<unsigned char>(byte) | ' '); };
    const std::uint32_t all =
        static_cast<std::uint32_t>(size) << 24U | bits(one) << 16U | bits(two) << 8U | bits(three);
    return static_cast<std::uint16_t>(all * golden_ratio >> 16U);
}

std::uint16_t word_key(std::string_view word) { return mix(word.size(), word[0], word[word.size() / 2], word.back()); }

}  // namespace

std::uint16_t start_key(std::string_view name) { return mix(0, name[0], name[1], name[2]); }
std::uint16_t end_key(std::string_view name) {
    return mix(1, name[name.size() - 3], name[name.size() - 2], name.back());
}

class WordSearch::Pass {
public:
    Pass(const WordSearch& search, std::string_view source, const Language& language)
        : search_(search), source_(source), language_(language), lexer_(source, language) {}

    void read_word(Passage word) {
        const auto anchored = search_.by_word_.find(word.of(source_));
        if (anchored == search_.by_word_.end()) return;
        for (const auto& [phrase, offset] : anchored->second) {
            const std::string& whole = search_.phrases_[phrase];
            const Passage place{word.begin - offset, word.begin - offset + whole.size()};
            if (place == word || (offset <= word.begin && is_whole(place, whole))) add(phrase, place, word);
        }
    }

    void read_near_name(Passage word, Vocabulary& vocabulary) const {
        const char next = word.end < source_.size() ? source_[word.end] : '\n';
        const bool follows_space = word.begin == 0 || std::string_view(" \n*&").contains(source_[word.begin - 1]);
        if (!follows_space || next == ',' || next == '.' || next == ')') return;
        if (shape_of(source_, word, language_) == Role::declaration) vocabulary.append(word.of(source_)) += ' ';
    }

    std::vector<Hit> finish() && {
        std::vector<Hit> hits = std::move(best_);
        // Until here, `line` held an offset.
        std::ranges::sort(hits, {}, &Hit::line);
        std::size_t counted = 0;
        std::uint32_t line = 1;
        for (Hit& hit : hits) {
            line += static_cast<std::uint32_t>(std::ranges::count(Passage{counted, hit.line}.of(source_), '\n'));
            counted = std::exchange(hit.line, line);
        }
        std::ranges::sort(hits, {}, &Hit::phrase);
        return hits;
    }

private:
    [[nodiscard]] bool is_whole(Passage place, std::string_view phrase) const {
        return source_.substr(place.begin).starts_with(phrase) &&
               (place.begin == 0 || !is_name_byte(source_[place.begin - 1])) &&
               (place.end == source_.size() || !is_name_byte(source_[place.end]));
    }

    void add(std::uint32_t phrase, Passage place, Passage word) {
        auto known = std::ranges::lower_bound(best_, phrase, {}, &Hit::phrase);
        if (known == best_.end() || known->phrase != phrase)
            known = best_.insert(known, {phrase, static_cast<std::uint32_t>(place.begin)});
        Hit& best = *known;
        if (best.role == Role::declaration) return;
        const Role shape = place == word ? shape_of(source_, word, language_) : Role::use;
        best.may_define |= shape == Role::declaration;
        if (shape <= best.role) return;
        const Role lexed = lexer_.role_of(place);
        const Role role = lexed == Role::use ? shape : lexed;
        if (role <= best.role) return;
        best.role = role;
        best.line = static_cast<std::uint32_t>(place.begin);
    }

    const WordSearch& search_;
    std::string_view source_;
    const Language& language_;
    Lexer lexer_;
    std::vector<Hit> best_;  ///< In the order of the phrases.
};

WordSearch::WordSearch(std::vector<std::string> phrases, const std::vector<std::string>& near)
    : phrases_(std::move(phrases)) {
    for (std::uint32_t index = 0; index < phrases_.size(); ++index) {
        const auto words = names_in(phrases_[index]);
        if (words.empty()) continue;
        const std::string_view longest = std::ranges::max(words, {}, &std::string_view::size);
        by_word_[longest].push_back({index, place_of(longest, phrases_[index]).begin});
        may_be_word_.set(word_key(longest));
    }
    for (const std::string& name : near) {
        if (name.size() >= shortest_near_name) may_be_near_.set(start_key(name)).set(end_key(name));
    }
}

std::vector<Hit> WordSearch::find(std::string_view source, const Language& language, Vocabulary* vocabulary) const {
    Pass pass(*this, source, language);
    const bool collects = vocabulary != nullptr && language.style != Style::data;
    for_each_word(source, [&](Passage place) {
        const std::string_view word(source.data() + place.begin, place.end - place.begin);
        if (may_be_word_[word_key(word)]) pass.read_word(place);
        if (collects && word.size() >= shortest_near_name &&
            (may_be_near_[start_key(word)] || may_be_near_[end_key(word)]))
            pass.read_near_name(place, *vocabulary);
    });
    return std::move(pass).finish();
}

}  // namespace stemma::code
