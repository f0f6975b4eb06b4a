#include "markdown/addresses.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// Punctuation and symbols beyond ASCII, each range with both of its ends.
constexpr auto signs = std::to_array<std::pair<char32_t, char32_t>>(
    {{0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},      {0xBB, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},
     {0x60C, 0x60D},   {0x61B, 0x61F},   {0x2000, 0x2BFF},  {0x2E00, 0x2E7F}, {0x3000, 0x3004}, {0x3008, 0x3020},
     {0x30FB, 0x30FB}, {0xFE10, 0xFE1F}, {0xFE30, 0xFE6F},  {0xFF00, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40},
     {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}});

/// Of the Latin, Greek and Cyrillic alphabets.
char32_t lower_case(char32_t letter) {
    constexpr char32_t usual_distance = U'a' - U'A';
    const auto is_in = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    if (is_in(U'A', U'Z') || is_in(U'À', U'Ö') || is_in(U'Ø', U'Þ') || is_in(U'Α', U'Ω') || is_in(U'А', U'Я'))
        return letter + usual_distance;
    if (is_in(U'Ѐ', U'Џ')) return letter + (U'ѐ' - U'Ѐ');
    if (is_in(U'Ā', U'į') || is_in(U'Ŋ', U'ŷ')) return letter | 1U;
    return is_in(U'Ĺ', U'ň') || is_in(U'Ź', U'ž') ? letter + (letter & 1U) : letter;
}

bool stays_in_slug(char32_t code_point) {
    if (code_point < 0x80)
        return is_ascii_alnum(static_cast<char>(code_point)) || code_point == U'-' || code_point == U'_';
    return std::ranges::none_of(signs,
                                [&](auto range) { return code_point >= range.first && code_point <= range.second; });
}

/// `change` gives 0 for a character that is to be left out.
std::string with_each_changed(std::string_view text, char32_t (*change)(char32_t)) {
    std::string changed;
    while (!text.empty()) {
        const char32_t code_point = first_code_point(text);
        text.remove_prefix(std::min(text.size(), to_utf8(code_point).size()));
        if (const char32_t other = change(code_point)) changed += to_utf8(other);
    }
    return changed;
}

}  // namespace

std::string heading_slug(std::string_view heading) {
    return with_each_changed(heading, [](char32_t code_point) {
        if (code_point == U' ') return U'-';
        return stays_in_slug(code_point) ? lower_case(code_point) : U'\0';
    });
}

void name_headings(std::span<Block> blocks) {
    std::unordered_map<std::string, unsigned> uses;
    for (Block& block : blocks) {
        if (block.kind != BlockKind::heading) continue;
        const std::string slug = heading_slug(block.text);
        block.anchor = slug;
        while (uses.contains(block.anchor)) block.anchor = slug + '-' + std::to_string(++uses[slug]);
        uses[block.anchor] = 0;
    }
}

std::string footnote_anchor(unsigned number) { return "fn:" + std::to_string(number); }

std::string anchor_named(std::string_view name) {
    skip_prefix(name, {"user-content-"});
    return with_each_changed(percent_decode(name), lower_case);
}

std::optional<std::size_t> find_anchor(std::span<const Block> blocks, std::string_view name) {
    const std::string anchor = anchor_named(name);
    const auto found = std::ranges::find(blocks, anchor, &Block::anchor);
    if (!anchor.empty() && found != blocks.end()) return found - blocks.begin();
    return !blocks.empty() && (anchor.empty() || anchor == "top") ? std::optional<std::size_t>(0) : std::nullopt;
}

const Inset* inset_at(const Block& block, std::size_t offset) {
    const auto inset =
        std::ranges::upper_bound(block.insets, offset, {}, [](const Inset& each) { return each.range.end; });
    return inset != block.insets.end() && inset->range.begin <= offset ? &*inset : nullptr;
}

bool is_own_picture(std::string_view address) {
    return !is_blank(address) && !may_open(address) && !starts_with_any(address, {"//", "#", "data:"}) &&
           !address.contains("://");
}

std::string inset_key(const Inset& inset, std::string_view document_id) {
    if (inset.kind == Inset::Kind::picture) return "picture:" + std::string(document_id) + '/' + inset.source;
    return (inset.kind == Inset::Kind::maths ? "maths:" : "display:") + inset.source;
}

std::string percent_decode(std::string_view text) {
    constexpr int hexadecimal = 16;
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        const char* begin = std::to_address(digits.begin());
        const char* end = begin + digits.size();
        unsigned char byte = 0;
        const bool is_escape =
            text[at] == '%' && digits.size() == 2 && std::from_chars(begin, end, byte, hexadecimal).ptr == end;
        decoded += is_escape ? static_cast<char>(byte) : text[at];
        if (is_escape) at += 2;
    }
    return decoded;
}

}  // namespace stemma::markdown
