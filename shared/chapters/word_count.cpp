#include "chapters/word_count.hpp"

#include <algorithm>

#include "markdown/characters.hpp"
#include "markdown/parse.hpp"

namespace stemma {
namespace {

char32_t take_code_point(std::string_view& text) {
    const char32_t character = markdown::first_code_point(text);
    text.remove_prefix(leading_character(text).size());
    return character;
}

/// Korean is written with spaces, and counted by them.
bool counts_alone(char32_t c) {
    return (c >= 0x2E80 && c < 0x3130 && c != 0x3000) || (c >= 0x3190 && c < 0xA000) || (c >= 0xF900 && c < 0xFB00) ||
           (c >= 0xFE30 && c < 0xFE70) || (c > 0xFF00 && c < 0xFFA0) || (c >= 0xFFE0 && c < 0xFFE7) ||
           (c >= 0x20000 && c < 0x40000);
}

/// Chinese sets these at full width, though they are the same characters as in English.
bool is_shared_punctuation(char32_t c) { return std::u32string_view(U"“”‘’…—·").contains(c); }

bool separates_words(char32_t c) {
    return c <= ' ' || c == 0xA0 || c == 0x3000 || (c >= 0x2000 && c <= 0x200B) || c == U'—' || c == U'–';
}

std::size_t count_shown(std::string_view text, bool is_chinese) {
    std::size_t count = 0;
    for (bool in_word = false; !text.empty();) {
        const char32_t character = take_code_point(text);
        const bool is_apostrophe = character == U'’' && in_word && !text.empty() && is_ascii_alnum(text.front());
        const bool is_alone =
            counts_alone(character) || (is_chinese && is_shared_punctuation(character) && !is_apostrophe);
        const bool is_letter = !is_alone && !separates_words(character);
        if (is_alone || (is_letter && !in_word)) ++count;
        in_word = is_letter;
    }
    return count;
}

}  // namespace

bool has_han(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_code_point(text);
        if (character >= 0x3040 && character < 0xA000 && counts_alone(character)) return true;
    }
    return false;
}

std::size_t count_words(std::string_view markdown) {
    std::size_t count = 0;
    bool is_chinese = false;
    for (markdown::Block& block : markdown::parse(markdown, markdown::Syntax::page).blocks) {
        if (block.purpose == markdown::Purpose::front_matter || block.purpose == markdown::Purpose::alert_title)
            continue;
        for (const markdown::Inset& inset : block.insets) {
            const std::size_t size = inset.range.end - inset.range.begin;
            if (inset.kind == markdown::Inset::Kind::picture) block.text.replace(inset.range.begin, size, size, ' ');
        }
        // A line of punctuation alone, such as “……”, is in the language of the one before it.
        is_chinese = has_han(block.text) || (is_chinese && std::ranges::none_of(block.text, is_ascii_alnum));
        count += count_shown(block.text, is_chinese);
    }
    return count;
}

}  // namespace stemma
