#include "gate/quote.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "markdown/characters.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_left_out_bytes = 600;
constexpr std::size_t max_tries = 50;

/// 0 for punctuation, markup and white space.
char32_t as_letter(char32_t c) {
    if (c >= 0xFF01 && c <= 0xFF5E) c -= 0xFEE0;
    if (c < 0x80) return is_ascii_alnum(static_cast<char>(c)) ? c | 0x20U : 0;
    const bool is_mark = c < 0xC0 || (c >= 0x2000 && c < 0x2070) || (c >= 0x3000 && c <= 0x303F && c != 0x3007) ||
                         c == 0x30FB || (c >= 0xFE00 && c < 0xFE70) || (c >= 0xFF5F && c <= 0xFF65);
    return is_mark ? 0 : c;
}

/// A text's letters and digits, with a space between two words of a script that has spaces.
struct BareText {
    std::string letters = " ";
    std::vector<Passage> places{{}};  ///< For each byte of them.

    explicit BareText(std::string_view text) {
        bool is_in_word = false;
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            end = at + leading_character(text.substr(at)).size();
            const char32_t c = as_letter(markdown::first_code_point(text.substr(at, end - at)));
            const bool is_spaced = c != 0 && c < 0x2000;
            if (is_in_word != is_spaced && !letters.ends_with(' ')) letters += ' ';
            is_in_word = is_spaced;
            if (c != 0) letters += markdown::to_utf8(c);
            places.resize(letters.size(), {at, end});
        }
        if (is_in_word) letters += ' ';
        places.resize(letters.size());
    }
};

/// Two words, or four Chinese characters.
bool shows_something(std::string_view letters) {
    constexpr std::size_t lone_word_bytes = 12;
    constexpr std::size_t phrase_bytes = 6;
    return trim(letters).size() >= (trim(letters).contains(' ') ? phrase_bytes : lone_word_bytes);
}

std::vector<std::string> pieces_of(std::string_view quote) {
    std::vector<std::string> pieces;
    while (!quote.empty()) {
        const bool is_dots = quote.find("...") < quote.find("…");
        std::string letters = BareText(take_until(quote, is_dots ? "..." : "…")).letters;
        // Only a word of a script with spaces must stand whole.
        const std::string_view bare = trim(letters);
        if (!bare.empty() && markdown::first_code_point(bare) >= 0x2000) letters.erase(0, 1);
        if (!is_blank(letters)) pieces.push_back(std::move(letters));
    }
    return pieces;
}

/// The end of the last piece, if each follows the one before.
std::optional<std::size_t> end_of_pieces(std::string_view letters, std::size_t at,
                                         const std::vector<std::string>& pieces) {
    for (const std::string& piece : pieces) {
        const std::size_t gap = letters.substr(at, max_left_out_bytes + piece.size()).find(piece);
        if (gap == std::string_view::npos) return std::nullopt;
        at += gap + piece.size() - (piece.ends_with(' ') ? 1 : 0);
    }
    return at;
}

}  // namespace

std::optional<Passage> find_quote(std::string_view text, std::string_view quote) {
    const std::vector<std::string> pieces = pieces_of(quote);
    const BareText bare(text);
    if (pieces.empty()) return std::nullopt;
    // All that a card says is never too slight.
    if (std::ranges::none_of(pieces, shows_something) && trim(bare.letters) != trim(BareText(quote).letters))
        return std::nullopt;
    std::size_t at = bare.letters.find(pieces.front());
    for (std::size_t tries = 0; at != std::string::npos && tries < max_tries; ++tries) {
        if (const auto end = end_of_pieces(bare.letters, at, pieces))
            return Passage{bare.places[at + (bare.letters[at] == ' ' ? 1 : 0)].begin, bare.places[*end - 1].end};
        at = bare.letters.find(pieces.front(), at + 1);
    }
    return std::nullopt;
}

}  // namespace stemma
