#include "ui/markdown/marks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/sort.hpp"

namespace stemma::markdown {

void MarkSet::assign(std::vector<Mark> marks) {
    marks_ = std::move(marks);
    sort_by(marks_, [](const Mark& mark) { return mark.passage.begin; });
    reaches_.resize(marks_.size());
    index_reaches(0, marks_.size());
    placed.clear();
}

std::vector<std::size_t> MarkSet::touching(Passage passage) const {
    std::vector<std::size_t> found;
    collect(0, marks_.size(), passage, found);
    return found;
}

// NOLINTBEGIN(misc-no-recursion): each call halves its stretch.
std::size_t MarkSet::index_reaches(std::size_t first, std::size_t end) {
    if (first == end) return 0;
    const std::size_t middle = std::midpoint(first, end);
    return reaches_[middle] =
               std::max({marks_[middle].passage.end, index_reaches(first, middle), index_reaches(middle + 1, end)});
}

void MarkSet::collect(std::size_t first, std::size_t end, Passage passage, std::vector<std::size_t>& found) const {
    const std::size_t middle = std::midpoint(first, end);
    if (first == end || reaches_[middle] < passage.begin) return;
    collect(first, middle, passage, found);
    if (marks_[middle].passage.begin > passage.end) return;
    if (marks_[middle].passage.end >= passage.begin) found.push_back(middle);
    collect(middle + 1, end, passage, found);
}
// NOLINTEND(misc-no-recursion)

}  // namespace stemma::markdown
