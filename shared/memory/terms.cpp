#include "memory/terms.hpp"

#include "markdown/characters.hpp"
#include "text/plain.hpp"
#include "text/stem.hpp"

namespace stemma {
namespace {

bool is_common_word(const std::string& word) {
    constexpr std::string_view common =
        " a an and are as at be but by can do for from has have how if in is it its no not of on or should that the "
        "their this to was we what when which will with you ";
    return common.contains(' ' + word + ' ');
}

bool is_unspaced(char32_t c) { return (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3) || c >= 0x20000; }
bool is_word_character(char32_t c) { return c < 0x80 ? is_ascii_alnum(static_cast<char>(c)) : c >= 0xC0 && c < 0x2000; }

}  // namespace

void for_each_term(std::string_view text, const std::function<void(const std::string&)>& visit) {
    std::string word;
    std::string_view before;
    const auto end_word = [&] {
        if (word.empty()) return;
        if (std::string lower = ascii_lower(word); !is_common_word(lower)) visit(stem_of(std::move(lower)));
        word.clear();
    };
    while (!text.empty()) {
        const std::string_view character = leading_character(text);
        text.remove_prefix(character.size());
        const char32_t code = markdown::first_code_point(character);
        if (is_word_character(code)) {
            word += character;
        } else {
            end_word();
        }
        if (is_unspaced(code) && !before.empty()) visit(std::string(before).append(character));
        before = is_unspaced(code) ? character : std::string_view();
    }
    end_word();
}

}  // namespace stemma
