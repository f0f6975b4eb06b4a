#include "markdown/inline_text.hpp"

#include <charconv>

extern "C" {
#include <entity.h>
}

#include "markdown/characters.hpp"
#include "text/byte_set.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// A noncharacter, which Unicode sets aside for a program's private use and md4c counts as a letter.
constexpr std::string_view padding = "\xEF\xB7\x90";

/// The noncharacters after that one stand for these.
constexpr std::string_view inline_markup = "\\*_~[]<&|";

bool is_space(char32_t code_point) { return code_point <= U' ' || code_point == U'\u3000'; }

std::string utf8(unsigned code_point) {
    const bool valid = code_point > 0 && code_point <= 0x10FFFF && (code_point < 0xD800 || code_point > 0xDFFF);
    return to_utf8(valid ? code_point : 0xFFFD);
}

}  // namespace

std::string pad_cjk_delimiters(std::string_view source) {
    static constexpr ByteSet delimiters("*~");
    std::string padded;
    std::size_t copied = 0;
    for (std::size_t begin = delimiters.find_in(source); begin != std::string_view::npos;) {
        const std::size_t end = end_of_run(source, begin);
        const char32_t before = last_code_point(source.substr(0, begin));
        const char32_t after = first_code_point(source.substr(end));
        // A lone tilde is how CJK text writes a range.
        const bool is_delimiter = before != U'\\' && (source[begin] == '*' || end - begin == 2);
        if (is_delimiter && !is_space(before) && !is_space(after) && (is_wide(before) || is_wide(after))) {
            padded.append(source, copied, begin - copied).append(padding);
            padded.append(source, begin, end - begin).append(padding);
            copied = end;
        }
        begin = delimiters.find_in(source, end);
    }
    padded.append(source, copied);
    return padded;
}

bool is_inline_markup(char byte) { return inline_markup.contains(byte); }

std::string disguise(char byte) {
    std::string letter(padding);
    if (!is_inline_markup(byte)) return letter + byte;
    letter.back() = static_cast<char>(padding.back() + 1 + static_cast<int>(inline_markup.find(byte)));
    return letter;
}

bool is_disguise(std::string_view letter) {
    return letter.size() == disguise_size && letter.starts_with(padding.substr(0, 2)) &&
           static_cast<unsigned char>(letter.back() - padding.back()) <= formula_end.back() - padding.back();
}

bool may_be_disguised(std::string_view text) { return text.contains(padding.substr(0, 2)); }

std::string undisguised(std::string_view text) {
    constexpr std::string_view lead = padding.substr(0, 2);
    std::string plain;
    for (std::size_t at = text.find(lead); at != text.npos && at + 2 < text.size(); at = text.find(lead)) {
        const auto index = static_cast<unsigned char>(text[at + 2] - padding.back());
        plain += text.substr(0, is_disguise(text.substr(at, disguise_size)) ? at : at + padding.size());
        if (index > 0 && index <= inline_markup.size()) plain += inline_markup[index - 1];
        text.remove_prefix(at + padding.size());
    }
    plain += text;
    return plain;
}

std::string decode_entity(std::string_view entity) {
    if (entity.starts_with("&#")) {
        const bool is_hex = entity[2] == 'x' || entity[2] == 'X';
        const std::string_view digits = entity.substr(is_hex ? 3 : 2);
        unsigned code_point = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code_point, is_hex ? 16 : 10);
        return utf8(code_point);
    }
    const ENTITY* known = entity_lookup(entity.data(), entity.size());
    if (known == nullptr) return std::string(entity);
    return utf8(known->codepoints[0]) + (known->codepoints[1] == 0 ? "" : utf8(known->codepoints[1]));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
        replaced.append(text, 0, found).append(to);
        text.remove_prefix(found + from.size());
    }
    return replaced.append(text);
}

bool may_open(std::string_view address) {
    return starts_with_any(ascii_lower(address.substr(0, 8)), {"http://", "https://", "mailto:"});
}

}  // namespace stemma::markdown
