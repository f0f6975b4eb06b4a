#include "ui/direction.hpp"

#include <algorithm>

namespace stemma::ui {
namespace {

using markdown::starts_within;

bool is_arabic_letter(std::string_view text) {
    // This is asked for each word that is laid out, and the first byte rules out other scripts.
    if (text.empty() || (static_cast<unsigned char>(text.front()) & 0xFCU) != 0xD8U) return false;
    return starts_within(text, "\u0622", "\u064B") || starts_within(text, "\u066E", "\u06D4");
}

/// Whether the Arabic letters on either side of `at` touch.
bool joins_at(std::string_view text, std::size_t at) {
    constexpr std::size_t letter_bytes = 2;
    constexpr std::string_view joining_only_backwards = "آأؤإاةدذرزوٱڈڑژۀۆۇۈۋے";
    if (!is_arabic_letter(text.substr(at))) return false;
    for (; at >= letter_bytes; at -= letter_bytes) {
        const std::string_view before = text.substr(at - letter_bytes, letter_bytes);
        const bool is_vowel_mark = starts_within(before, "\u064B", "\u0660") || before == "\u0670";
        if (!is_vowel_mark) return is_arabic_letter(before) && !joining_only_backwards.contains(before);
    }
    return false;
}

}  // namespace

JoinedPart::JoinedPart(std::string_view text, std::size_t begin, std::size_t end)
    : part_(text.substr(begin, end - begin)) {
    if (part_.empty()) return;
    const std::string_view before = joins_at(text, begin) ? joiner : "";
    const std::string_view after = joins_at(text, end) ? joiner : "";
    if (!before.empty() || !after.empty()) joined_.append(before).append(part_).append(after);
}

bool BidiLevels::starts_right(std::size_t offset) const {
    return !levels_.empty() && levels_[std::min(offset, levels_.size() - 1)].paragraph == 1;
}

void BidiLevels::turn_rightwards(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < std::min(end, levels_.size()); ++at) levels_[at].own += levels_[at].own % 2;
}

// Rules L1 and L2 of Unicode's bidirectional algorithm.
std::vector<BidiRun> BidiLevels::order(std::string_view text, std::size_t begin, std::size_t end) const {
    if (levels_.empty()) return {{begin, end}};
    const std::size_t inked_end = begin + (text.substr(begin, end - begin).find_last_not_of(" \t") + 1);
    std::vector<BidiRun> runs;
    int highest = 0;
    for (std::size_t at = begin; at < end; ++at) {
        const int level = at < inked_end ? levels_[at].own : levels_[at].paragraph;
        if (runs.empty() || runs.back().level != level) runs.push_back({at, at, level});
        ++runs.back().end;
        highest = std::max(highest, level);
    }
    for (int level = highest; level > 0; --level) {
        const auto reaches = [&](const BidiRun& stretch) { return stretch.level >= level; };
        for (auto first = runs.begin(); (first = std::find_if(first, runs.end(), reaches)) != runs.end();) {
            const auto last = std::find_if_not(first, runs.end(), reaches);
            std::reverse(first, last);
            first = last;
        }
    }
    return runs;
}

}  // namespace stemma::ui
