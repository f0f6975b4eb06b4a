#include "ui/list_position.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace stemma::ui {
namespace {

/// Browsers round scroll positions, so the end is never met exactly.
constexpr float end_tolerance = 2;

}  // namespace

ListPosition::Window ListPosition::arrange(const Rows& rows, const Viewport& viewport) {
    heights_.resize(rows.count, rows.usual_height);
    fresh_.clear();
    if (rows.count == 0) return {};
    find_anchor(rows);
    if (!viewport.follows_end || viewport.scrolled < 0) at_end_ = false;
    if (viewport.rewrapped && offset_ > 0) {
        const float share = offset_ / heights_[index_];
        offset_ = std::round(share * measure(rows, index_));
    }

    if (std::abs(viewport.scrolled) > 2 * viewport.height) {
        // A jump passes over rows without measuring them.
        offset_ += estimated_top(index_) + viewport.scrolled;
        at_end_ = offset_ + viewport.height + end_tolerance >= estimated_top(rows.count);
        for (index_ = 0; index_ + 1 < rows.count && offset_ >= heights_[index_];) offset_ -= heights_[index_++];
    } else {
        offset_ += viewport.scrolled;
    }
    if (!at_end_) {
        normalize(rows);
        float bottom = -offset_;
        std::size_t next = index_;
        while (next < rows.count && bottom <= viewport.height + end_tolerance) bottom += measure(rows, next++);
        at_end_ = bottom <= viewport.height + (viewport.scrolled < 0 ? 0 : end_tolerance);
    }
    if (at_end_) anchor_end(rows, viewport.height);
    key_ = rows.key(index_);

    Row row{.index = index_, .top = -offset_};
    while (row.index > 0 && row.top > -viewport.margin) row.top -= measure(rows, --row.index);
    Window window;
    for (; row.index < rows.count && row.top < viewport.height + viewport.margin; ++row.index) {
        row.height = measure(rows, row.index);
        window.rows.push_back(row);
        row.top += row.height;
    }
    window.offset = estimated_top(index_) + offset_;
    window.content = estimated_top(rows.count);
    return window;
}

void ListPosition::go_to(std::string key, float lead) {
    at_end_ = false;
    key_ = std::move(key);
    offset_ = -lead;
}

ListPosition::Row ListPosition::estimate(std::size_t index) const {
    return {.index = index, .top = estimated_top(index) - estimated_top(index_) - offset_, .height = heights_[index]};
}

// A row that is gone leaves the anchor to the one that took its place.
void ListPosition::find_anchor(const Rows& rows) {
    index_ = std::min(index_, rows.count - 1);
    if (key_.empty() || rows.key(index_) == key_) return;
    for (std::size_t index = 0; index < rows.count; ++index) {
        if (rows.key(index) != key_) continue;
        index_ = index;
        return;
    }
    offset_ = 0;
}

float ListPosition::measure(const Rows& rows, std::size_t index) {
    if (std::ranges::find(fresh_, index) == fresh_.end()) {
        heights_[index] = rows.height(index);
        fresh_.push_back(index);
    }
    return heights_[index];
}

void ListPosition::anchor_end(const Rows& rows, float viewport_height) {
    index_ = rows.count - 1;
    offset_ = measure(rows, index_) - viewport_height;
    normalize(rows);
}

// Makes the anchor the row at the top of the viewport.
void ListPosition::normalize(const Rows& rows) {
    while (offset_ < 0 && index_ > 0) offset_ += measure(rows, --index_);
    offset_ = std::max(offset_, 0.F);
    while (index_ + 1 < rows.count && offset_ >= measure(rows, index_)) offset_ -= heights_[index_++];
}

float ListPosition::estimated_top(std::size_t index) const {
    return static_cast<float>(
        std::reduce(heights_.begin(), heights_.begin() + static_cast<std::ptrdiff_t>(index), 0.0));
}

}  // namespace stemma::ui
