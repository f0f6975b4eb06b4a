#include "base/sort.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace stemma::detail {

void Sortable::sort(std::size_t size) const {
    std::vector<std::size_t> sources(size);
    std::iota(sources.begin(), sources.end(), 0);
    std::ranges::stable_sort(sources,
                             [this](std::size_t first, std::size_t second) { return is_before(first, second); });
    for (std::size_t start = 0; start < size; ++start) {
        // The item that stood at `start` is passed along its cycle, to the place that wants it.
        std::size_t place = start;
        for (; sources[place] != start; place = std::exchange(sources[place], place)) swap(place, sources[place]);
        sources[place] = place;
    }
}

}  // namespace stemma::detail
