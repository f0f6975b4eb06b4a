#include "ui/words.hpp"

#include <fmt/format.h>

#include "base/time.hpp"

namespace stemma::ui {

std::string format(std::string_view phrase, std::initializer_list<FormatValue> values) {
    std::string filled;
    for (std::size_t at = 0; at < phrase.size(); ++at) {
        const bool slot = phrase[at] == '{' && at + 2 < phrase.size() && phrase[at + 2] == '}';
        const auto index = slot ? static_cast<std::size_t>(phrase[at + 1] - '0') : values.size();
        if (index < values.size()) {
            std::visit([&](auto value) { filled += fmt::to_string(value); }, values.begin()[index].value);
            at += 2;
        } else {
            filled += phrase[at];
        }
    }
    return filled;
}

std::string format_minute(std::int64_t time, int minutes_east_of_utc) {
    const std::string iso = to_iso(time + (Timestamp{minutes_east_of_utc} * 60'000));
    return iso.substr(0, 10) + " " + iso.substr(11, 5);
}

void append_item(std::string& list, std::string_view separator, std::string_view item) {
    if (!list.empty() && !item.empty()) list += separator;
    list += item;
}

std::string format_count(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string_view title_or_untitled(std::string_view title) {
    return title.empty() ? std::string_view(words<CommonWords>().untitled) : title;
}

}  // namespace stemma::ui
