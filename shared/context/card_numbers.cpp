#include "context/card_numbers.hpp"

#include <algorithm>
#include <array>

#include "text/plain.hpp"

namespace stemma {
namespace {

// Each `take_` removes what it reads from the start of `text`, and gives 0 if that is no number.

constexpr std::size_t no_card_has_this = 1'000'000;

std::size_t take_digits(std::string_view& text) {
    std::size_t value = 0;
    for (; !text.empty() && is_ascii_digit(text.front()); text.remove_prefix(1))
        value = std::min(no_card_has_this, (10 * value) + static_cast<std::size_t>(text.front() - '0'));
    return value;
}

/// Its place among `words`, from 1.
template <std::size_t Size>
std::size_t take_word(std::string_view& text, const std::array<std::string_view, Size>& words) {
    for (std::size_t i = 0; i < Size; ++i) {
        if (skip_prefix(text, {words.at(i)})) return i + 1;
    }
    return 0;
}

std::size_t take_chinese_number(std::string_view& text) {
    static constexpr std::array<std::string_view, 13> numerals{"一", "二", "三", "四", "五", "六", "七",
                                                               "八", "九", "十", "百", "千", "零"};
    static constexpr std::array<std::size_t, 4> units{10, 100, 1000, 0};
    std::size_t value = 0;
    std::size_t digit = 0;
    for (std::size_t word = take_word(text, numerals); word != 0; word = take_word(text, numerals)) {
        if (word >= 10) value += std::max<std::size_t>(digit, 1) * units.at(word - 10);
        digit = word >= 10 ? 0 : word;
    }
    return value + digit;
}

std::size_t take_number(std::string_view& text) {
    static constexpr std::array<std::string_view, 10> ordinals{"first", "second",  "third",  "fourth", "fifth",
                                                               "sixth", "seventh", "eighth", "ninth",  "tenth"};
    while (skip_prefix(text, {" ", "#", "第", "the "})) {
    }
    std::size_t number = take_digits(text);
    if (number != 0) skip_prefix(text, {"st", "nd", "rd", "th"});
    if (number == 0) number = take_chinese_number(text);
    return number != 0 ? number : take_word(text, ordinals);
}

struct NumberRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// "2, 3 and 5 to 7".
std::vector<NumberRange> take_ranges(std::string_view& text) {
    std::vector<NumberRange> ranges;
    bool continues = false;
    std::string_view rest = text;
    for (std::size_t number = take_number(rest); number != 0; number = take_number(rest)) {
        if (!continues) ranges.push_back({number, number});
        ranges.back().last = number;
        skip_prefix(rest, {" "});
        text = rest;
        continues = skip_prefix(rest, {"-", "–", "to ", "到", "至"});
        if (!continues && !skip_prefix(rest, {", and ", ",", "and ", "or ", "with ", "&", "、", "，", "和", "与"}))
            break;
    }
    return ranges;
}

}  // namespace

std::vector<std::size_t> card_numbers_in(std::string_view request, std::size_t count) {
    const std::string lower = ascii_lower(request);
    std::vector<std::size_t> last_from(count + 1);
    for (std::string_view text = lower; !text.empty();) {
        const auto at = static_cast<std::size_t>(text.begin() - std::string_view(lower).begin());
        const bool starts_word = at == 0 || !is_ascii_alnum(lower[at - 1]);
        const bool is_ordinal = starts_with_any(text, {"第", "the "});
        const bool is_called_card =
            starts_word && skip_prefix(text, {"cards", "card", "ideas", "idea", "options", "option", "numbers",
                                              "number", "no.", "#", "卡片", "想法", "点子", "方案"});
        const bool may_be_number = is_called_card || (starts_word && (is_ordinal || is_ascii_digit(text.front())));
        const auto ranges = may_be_number ? take_ranges(text) : std::vector<NumberRange>();
        const bool is_counted_card =
            text.starts_with("号") ||
            (is_ordinal && starts_with_any(text, {"one", "card", "idea", "option", "个", "张", "条"}));
        for (const auto& [first, last] : ranges) {
            if ((is_called_card || is_counted_card) && first <= count)
                last_from[first] = std::max({last_from[first], first, last});
        }
        if (ranges.empty() && !text.empty()) text.remove_prefix(1);
    }
    std::vector<std::size_t> numbers;
    for (std::size_t number = 1, last = 0; number <= count; ++number) {
        last = std::max(last, last_from[number]);
        if (number <= last) numbers.push_back(number);
    }
    return numbers;
}

}  // namespace stemma
