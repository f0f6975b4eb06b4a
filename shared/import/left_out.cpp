#include "import/left_out.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {

void LeftOut::add(std::string_view kind, std::string_view name, std::size_t count) {
    constexpr std::size_t max_list_bytes = 100;
    constexpr std::size_t max_name_bytes = 80;
    if (count == 0) return;
    Tally& tally = tallies_[std::string(kind)];
    tally.count += count;
    std::string shown = one_line(excerpt(name, max_name_bytes));
    if (shown.empty() || std::ranges::contains(tally.names, shown)) return;
    std::size_t bytes = shown.size();
    for (const std::string& each : tally.names) bytes += each.size() + 2;
    tally.has_more_names = tally.has_more_names || bytes > max_list_bytes;
    if (!tally.has_more_names) tally.names.push_back(std::move(shown));
}

std::vector<std::string> LeftOut::sentences() const {
    std::vector<std::string> sentences;
    sentences.reserve(tallies_.size());
    for (const auto& [kind, tally] : tallies_) {
        std::string names = comma_list(tally.names);
        if (!names.empty()) names = fmt::format(" ({}{})", names, tally.has_more_names ? ", …" : "");
        sentences.push_back(fmt::format("{} left out: {}{}.", kind, tally.count, names));
    }
    return sentences;
}

}  // namespace stemma
