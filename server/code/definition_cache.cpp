#include "code/definition_cache.hpp"

namespace stemma::code {

std::shared_ptr<const ParsedSource> DefinitionCache::parse(const std::string& content_id, std::string_view source,
                                                           const Language& language, const std::stop_token& stop) {
    const Key key{content_id, &language};
    std::unique_lock lock(mutex_);
    if (const auto known = by_key_.find(key); known != by_key_.end()) {
        entries_.splice(entries_.begin(), entries_, known->second);
        return known->second->second;
    }
    lock.unlock();
    auto parsed = std::make_shared<const ParsedSource>(parse_definitions(source, language, stop));
    lock.lock();
    if (stop.stop_requested() || by_key_.contains(key)) return parsed;
    entries_.emplace_front(key, parsed);
    by_key_.emplace(key, entries_.begin());
    for (size_ += parsed->definitions.size() + 1; size_ > max_definitions; entries_.pop_back()) {
        size_ -= entries_.back().second->definitions.size() + 1;
        by_key_.erase(entries_.back().first);
    }
    return parsed;
}

}  // namespace stemma::code
