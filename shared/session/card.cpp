#include "session/card.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {

std::string label_key(std::string_view name) { return ascii_lower(one_line(name)); }

std::vector<std::string> tidy_labels(const std::vector<std::string>& labels) {
    std::vector<std::string> tidy;
    for (const std::string& label : labels) {
        const std::string key = label_key(label);
        if (key.empty() || std::ranges::contains(tidy, key, label_key)) continue;
        tidy.push_back(one_line(label));
        if (tidy.size() > max_card_labels) break;
    }
    return tidy;
}

Result<> check_labels(const std::vector<std::string>& labels) {
    const auto is_long = [](const std::string& label) { return label.size() > max_card_label_bytes; };
    if (labels.size() <= max_card_labels && std::ranges::none_of(labels, is_long)) return {};
    return refuse(ErrorCode::too_large,
                  fmt::format("A card takes at most {} tags and as many aliases, of {} bytes each.", max_card_labels,
                              max_card_label_bytes));
}

std::vector<std::string> split_labels(std::string_view typed) {
    std::vector<std::string> labels(1);
    while (!typed.empty()) {
        if (skip_prefix(typed, {",", ";", "\n", "，", "、", "；"})) {
            labels.emplace_back();
        } else {
            labels.back() += typed.front();
            typed.remove_prefix(1);
        }
    }
    return tidy_labels(labels);
}

}  // namespace stemma
