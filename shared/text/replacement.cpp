#include "text/replacement.hpp"

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {

Result<std::string> apply_replacements(std::string text, std::span<const Replacement> replacements) {
    constexpr std::size_t max_replacements = 500;
    constexpr std::size_t quoted_bytes = 120;
    if (replacements.size() > max_replacements)
        return refuse(ErrorCode::too_large, "An edit can make at most 500 replacements.");
    for (const Replacement& each : replacements) {
        const std::string old_text = normalize_text(each.old_text);
        const std::size_t at = old_text.empty() ? text.npos : text.find(old_text);
        if (at == text.npos || text.find(old_text, at + 1) != text.npos) {
            return refuse(ErrorCode::no_match,
                          fmt::format("The text to be replaced is {}, so nothing was changed: “{}”",
                                      at == text.npos ? "not there word for word" : "there more than once",
                                      excerpt(old_text, quoted_bytes)));
        }
        text.replace(at, old_text.size(), normalize_text(each.new_text));
    }
    return text;
}

}  // namespace stemma
