#include "text/sentences.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "text/byte_set.hpp"

namespace stemma {
namespace {

constexpr std::string_view spaces = " \t\r";
constexpr auto latin_ends = std::to_array<std::string_view>({".", "!", "?", "…"});
constexpr auto cjk_ends = std::to_array<std::string_view>({"。", "！", "？", "｡"});
constexpr auto closers =
    std::to_array<std::string_view>({"\"", "'", ")", "]", "*", "_", "”", "’", "»", "」", "』", "）", "》", "】"});

/// The position after the run of `marks` that starts at `at`.
std::size_t skip(std::string_view text, std::size_t at, std::span<const std::string_view> marks) {
    for (auto mark = marks.begin(); mark != marks.end() && at < text.size();) {
        const bool is_there = text[at] == mark->front() && text.substr(at).starts_with(*mark);
        if (is_there) at += mark->size();
        mark = is_there ? marks.begin() : mark + 1;
    }
    return at;
}

std::size_t sentence_length(std::string_view text) {
    static constexpr ByteSet first_bytes_of_ends("\n.!?\xE2\xE3\xEF");
    // The dot after a list item's number ends nothing.
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::size_t at = digits > 0 && text.substr(digits).starts_with('.') ? digits + 1 : 0;
    while ((at = first_bytes_of_ends.find_in(text, at)) != std::string_view::npos) {
        if (text[at] == '\n') return text.find_last_not_of(spaces, at - 1) + 1;
        if (const std::size_t end = skip(text, at, cjk_ends); end > at) return skip(text, end, closers);
        if (const std::size_t end = skip(text, at, latin_ends); end > at) {
            at = skip(text, end, closers);
            if (is_gap(text.substr(at))) return at;  // Otherwise the dot is part of a number or a name.
        } else {
            ++at;
        }
    }
    return text.size();
}

}  // namespace

bool is_gap(std::string_view piece) {
    return !piece.empty() && (piece[0] == ' ' || piece[0] == '\n' || piece[0] == '\t' || piece[0] == '\r');
}

std::vector<std::string_view> split_sentences(std::string_view text) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text[0] != '\n') length = is_gap(text) ? text.find_first_not_of(spaces) : sentence_length(text);
        pieces.push_back(text.substr(0, length));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

bool ends_sentence(std::string_view text) {
    const std::string continued = std::string(text) + " a";
    return split_sentences(continued).back() == "a";
}

}  // namespace stemma
