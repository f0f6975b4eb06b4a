#include "base/sort.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "support/property.hpp"

namespace stemma {
namespace {

RC_GTEST_PROP(SortBy, GivesWhatAStableSortGives, (const std::vector<std::pair<int, std::string>>& items)) {
    const auto key = [](const std::pair<int, std::string>& item) { return item.first % 5; };
    auto ours = items;
    auto expected = items;
    sort_by(ours, key);
    std::ranges::stable_sort(expected, {}, key);
    RC_ASSERT(ours == expected);

    sort_by(ours, key, std::greater());
    std::ranges::stable_sort(expected, std::greater(), key);
    RC_ASSERT(ours == expected);
}

}  // namespace
}  // namespace stemma
