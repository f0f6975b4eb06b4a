#include "references/words.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace stemma {
namespace {

/// `holdNight` and `hold_night` both give `hold` and `night`.
std::vector<std::string> parts_of_name(std::string_view name) {
    std::vector<std::string> parts(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool starts_part = at > 0 && is_ascii_upper(name[at]) && !is_ascii_upper(name[at - 1]);
        if (starts_part || name[at] == '_' || name[at] == '-') parts.emplace_back();
        parts.back() += folded_name(name.substr(at, 1));
    }
    std::erase(parts, "");
    return parts;
}

/// Whether one is the other with a single part added, or replaced by one of about its length.
bool differs_by_a_part(std::string_view one, std::string_view other) {
    if (one.empty() || other.empty() || is_ascii_upper(one.front()) != is_ascii_upper(other.front())) return false;
    auto fewer = parts_of_name(one);
    auto more = parts_of_name(other);
    if (fewer.size() > more.size()) std::swap(fewer, more);
    const auto [left, right] = std::ranges::mismatch(fewer, more);
    if (fewer.size() < 2 || right == more.end()) return false;
    if (fewer.size() == more.size()) {
        if (std::abs(std::ssize(*left) - std::ssize(*right)) > 1) return false;
        fewer.erase(left);
    }
    more.erase(right);
    return fewer == more;
}

}  // namespace

std::string_view leading_name(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && is_name_byte(text[end])) ++end;
    return text.substr(0, end);
}

std::string_view trailing_name(std::string_view text) {
    std::size_t begin = text.size();
    while (begin > 0 && is_name_byte(text[begin - 1])) --begin;
    return text.substr(begin);
}

std::vector<std::string_view> names_in(std::string_view text) {
    std::vector<std::string_view> names;
    while (!text.empty()) {
        const std::string_view name = leading_name(text);
        if (!name.empty()) names.push_back(name);
        text.remove_prefix(std::max<std::size_t>(name.size(), 1));
    }
    return names;
}

std::size_t find_name(std::string_view text, std::string_view name, std::size_t from) {
    for (std::size_t at = text.find(name, from); at != text.npos; at = text.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        if ((at == 0 || !is_name_byte(text[at - 1])) && (end == text.size() || !is_name_byte(text[end]))) return at;
    }
    return text.npos;
}

bool is_listed(std::string_view word, std::string_view list) {
    return !word.empty() && !word.contains(' ') && find_name(list, word) != list.npos;
}

std::string folded_name(std::string_view name) {
    std::string folded = ascii_lower(name);
    std::erase_if(folded, [](char c) { return c == '_' || c == '-'; });
    return folded;
}

double likeness(std::string_view one, std::string_view other) {
    constexpr std::size_t longest_compared = 80;
    const std::size_t longer = std::max(one.size(), other.size());
    if (longer == 0 || longer >= longest_compared) return one == other ? 1 : 0;
    // Levenshtein's distance, a row at a time.
    std::array<std::size_t, longest_compared> row{};
    std::iota(row.begin(), row.end(), 0);
    for (const char byte : one) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= other.size(); ++i) {
            const std::size_t replaced = diagonal + (byte == other[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min(replaced, std::min(row[i], row[i - 1]) + 1));
        }
    }
    return 1 - static_cast<double>(row[other.size()]) / static_cast<double>(longer);
}

bool NearestName::would_take(std::string_view name) const {
    if (name == wanted_ || name == best_ || name.size() > 2 * wanted_.size() || wanted_.size() > 2 * name.size())
        return false;
    const std::string folded = folded_name(name);
    const auto [shorter, longer] = std::minmax({folded.size(), folded_.size()});
    if (static_cast<double>(shorter) < likeness_ * static_cast<double>(longer)) return false;
    const double like = likeness(folded, folded_);
    if (like < likeness_ || (like == likeness_ && best_ <= name)) return false;
    constexpr double likeness_of_a_typo = 0.8;
    return like >= likeness_of_a_typo || differs_by_a_part(name, wanted_);
}

void NearestName::consider(std::string_view name) {
    if (!would_take(name)) return;
    best_ = name;
    likeness_ = likeness(folded_name(name), folded_);
}

}  // namespace stemma
