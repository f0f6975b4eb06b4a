#include "markdown/page_cache.hpp"

#include <algorithm>
#include <utility>

namespace stemma::markdown {

bool PageCache::has(std::string_view source) const { return std::ranges::contains(entries_, source, &Entry::source); }

std::shared_ptr<const Mapped> PageCache::read(std::string_view source) {
    constexpr std::size_t capacity = 4;  // Two versions, their redline, and the next version.
    Entry entry;
    if (const auto found = std::ranges::find(entries_, source, &Entry::source); found != entries_.end()) {
        entry = std::move(*found);
        entries_.erase(found);
    } else {
        if (entries_.size() == capacity) entries_.erase(entries_.begin());
        entry = {std::string(source), std::make_shared<const Mapped>(parse_page(source, labels_()))};
    }
    return entries_.emplace_back(std::move(entry)).page;
}

}  // namespace stemma::markdown
