#include "chapters/heading.hpp"

#include <algorithm>
#include <array>

#include "markdown/front_matter.hpp"
#include "markdown/outline.hpp"
#include "markdown/parse.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using LabelKind = ChapterLabel::Kind;
constexpr std::size_t largest_chapter_number = 99'999;

bool at_word_end(std::string_view rest) { return rest.empty() || !is_ascii_alnum(rest.front()); }

/// The place in `words` of the one that `text` starts with, which is then skipped.
std::optional<std::size_t> take_one_of(std::string_view& text, std::initializer_list<std::string_view> words) {
    for (std::size_t index = 0; const std::string_view word : words) {
        if (text.starts_with(word) && (!is_ascii_alnum(word.back()) || at_word_end(text.substr(word.size())))) {
            text.remove_prefix(word.size());
            return index;
        }
        ++index;
    }
    return std::nullopt;
}

std::optional<std::size_t> take_digits(std::string_view& text) {
    std::optional<std::size_t> number;
    while (!text.empty() && number <= largest_chapter_number) {
        std::optional<std::size_t> digit =
            take_one_of(text, {"０", "１", "２", "３", "４", "５", "６", "７", "８", "９"});
        if (!digit && is_ascii_digit(text.front())) {
            digit = static_cast<std::size_t>(text.front() - '0');
            text.remove_prefix(1);
        }
        if (!digit) break;
        number = number.value_or(0) * 10 + *digit;
    }
    return number;
}

/// Both 一百零三 and 一〇三.
std::optional<std::size_t> take_han_number(std::string_view& text) {
    constexpr std::array<std::size_t, 12> digits{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 2};
    constexpr std::array<std::size_t, 5> units{10, 100, 1000, 20, 30};
    const std::size_t size = text.size();
    std::size_t total = 0;
    std::size_t pending = 0;
    while (total + pending <= largest_chapter_number) {
        if (const auto digit =
                take_one_of(text, {"零", "一", "二", "三", "四", "五", "六", "七", "八", "九", "〇", "两"})) {
            pending = pending * 10 + digits.at(*digit);
        } else if (const auto unit = take_one_of(text, {"十", "百", "千", "廿", "卅"})) {
            total += std::max<std::size_t>(pending, 1) * units.at(*unit);
            pending = 0;
        } else {
            break;
        }
    }
    return text.size() == size ? std::nullopt : std::optional(total + pending);
}

std::optional<std::size_t> take_spelt_number(std::string_view& text) {
    const auto take_small = [](std::string_view& from) {
        return take_one_of(from, {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
                                  "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
                                  "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"});
    };
    const auto tens = take_one_of(text, {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"});
    if (!tens) return take_small(text);
    std::string_view rest = text;
    const auto ones = skip_prefix(rest, {"-", " "}) ? take_small(rest) : std::nullopt;
    if (ones) text = rest;
    return (*tens + 2) * 10 + ones.value_or(0);
}

std::optional<std::size_t> take_roman_number(std::string_view& text) {
    constexpr std::string_view letters = "ivxlc";
    constexpr std::array<std::size_t, 5> values{1, 5, 10, 50, 100};
    const std::string_view numeral = text.substr(0, text.find_first_not_of(letters));
    if (numeral.empty() || numeral == "civil" || numeral == "ill" || !at_word_end(text.substr(numeral.size())))
        return std::nullopt;
    std::size_t total = 0;
    for (std::size_t previous = 0; const char letter : numeral) {
        const std::size_t value = values.at(letters.find(letter));
        total += previous < value ? value - 2 * previous : value;
        previous = value;
    }
    text.remove_prefix(numeral.size());
    return total;
}

std::optional<std::size_t> take_any_number(std::string_view& text) {
    text = trim(text);
    for (const auto take : {take_digits, take_han_number, take_spelt_number, take_roman_number}) {
        if (const auto number = take(text)) return number;
    }
    return std::nullopt;
}

/// `text` is in lower case.
std::optional<ChapterLabel> take_label(std::string_view& text) {
    const auto numbered = [](LabelKind kind, std::optional<std::size_t> number) {
        return number ? std::optional(ChapterLabel{kind, *number}) : std::nullopt;
    };
    if (skip_prefix(text, {"chapter", "chap.", "ch.", "ch ", "episode"}))
        return numbered(LabelKind::chapter, take_any_number(text));
    if (take_one_of(text, {"part", "book", "volume", "act", "卷"}))
        return numbered(LabelKind::part, take_any_number(text));
    if (skip_prefix(text, {"第"})) {
        const auto number = take_any_number(text);
        text = trim(text);
        if (skip_prefix(text, {"章", "回", "集", "话", "話"})) return numbered(LabelKind::chapter, number);
        return skip_prefix(text, {"卷", "部分", "部", "幕", "篇"}) ? numbered(LabelKind::part, number) : std::nullopt;
    }
    if (take_one_of(text, {"prologue", "epilogue", "interlude", "preface", "foreword", "afterword", "楔子", "序章",
                           "序幕", "序言", "前言", "引子", "尾声", "尾聲", "终章", "終章", "后记", "後記", "番外"}))
        return ChapterLabel{LabelKind::unnumbered};
    auto number = take_digits(text);
    if (!number) number = take_han_number(text);
    const bool is_decimal = text.size() > 1 && text[0] == '.' && is_ascii_digit(text[1]);
    const bool is_closed = text.empty() || starts_with_any(text, {".", "、", ")", "）", "．", ":", "："});
    return is_closed && !is_decimal ? numbered(LabelKind::bare, number) : std::nullopt;
}

}  // namespace

std::optional<ChapterLabel> chapter_label(std::string_view line) {
    line = trim(line);
    std::string_view start = line;
    skip_prefix(start, {"【", "[", "（", "("});
    const std::string lower = ascii_lower(start);
    std::string_view rest = lower;
    auto label = take_label(rest);
    if (!label) return std::nullopt;
    const std::string_view after = line.substr(line.size() - rest.size());
    const bool names_a_range = skip_prefix(rest, {"-", "–", "~"}) && !rest.empty() && is_ascii_digit(rest.front());
    if (names_a_range) label->kind = LabelKind::part;
    std::string_view name = trim(after);
    while (skip_prefix(name, {":", "：", ".", "．", "、", "-", "–", "—", "·", "|", "｜", ")", "）", "】", "]"}))
        name = trim(name);
    label->name = name;
    const bool goes_on_in_lower_case = name == trim(after) && !name.empty() && is_ascii_lower(name.front());
    label->is_set_off = name.empty() || (name.size() < after.size() && !goes_on_in_lower_case) ||
                        starts_with_any(name, {"《", "「", "“", "（"});
    return label;
}

std::string shown_heading(std::string_view markup) {
    if (markup.find_first_of("\\`*_[<#~&$") == std::string_view::npos) return one_line(markup);
    const auto blocks = markdown::parse(std::string("# ").append(markup), markdown::Syntax::message).blocks;
    return blocks.empty() ? "" : one_line(blocks.front().text);
}

std::string heading_source(std::string_view text) {
    if (shown_heading(text) == text) return std::string(text);
    std::string escaped;
    for (const char byte : text) {
        if (std::string_view("\\`*_[<#~&$").contains(byte)) escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

std::string_view under_heading(std::string_view body) {
    body.remove_prefix(markdown::front_matter(body).size());
    std::string_view rest = trim_lines(body);
    return heading_marks(take_until(rest, "\n")) == 1 ? trim_lines(rest) : trim_lines(body);
}

std::string with_heading(std::string_view body, std::string_view title) {
    const std::string_view prose = under_heading(body);
    std::string text(markdown::front_matter(body));
    if (!text.empty()) text += '\n';
    return text.append("# ").append(title).append(prose.empty() ? "" : "\n\n").append(prose) + '\n';
}

}  // namespace stemma
