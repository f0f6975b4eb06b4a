#include "team/rate_limit.hpp"

#include <algorithm>

namespace stemma {

int RateLimit::wait(const std::string& key, Timestamp now, std::size_t count) {
    const auto found = uses_.find(key);
    if (found == uses_.end()) return 0;
    std::deque<Timestamp>& uses = found->second;
    while (!uses.empty() && uses.front() + window_ms_ <= now) uses.pop_front();
    if (uses.empty() || uses.size() + count <= most_) return 0;
    const Timestamp last_to_expire = uses[std::min(uses.size() + count - most_, uses.size()) - 1];
    return static_cast<int>((last_to_expire + window_ms_ - now + 999) / 1000);
}

void RateLimit::use(const std::string& key, Timestamp now, std::size_t count) {
    if (most_ == 0) return;
    // Strangers choose some keys, so the old ones must go.
    if (swept_at_ + window_ms_ <= now) {
        std::erase_if(uses_,
                      [&](const auto& each) { return each.second.empty() || each.second.back() + window_ms_ <= now; });
        swept_at_ = now;
    }
    std::deque<Timestamp>& uses = uses_[key];
    uses.insert(uses.end(), count, now);
}

void RateLimit::refund(const std::string& key) {
    if (const auto found = uses_.find(key); found != uses_.end() && !found->second.empty()) found->second.pop_back();
}

std::string spell_wait(int seconds) {
    const auto in = [&](int unit, const char* name) {
        const int count = (seconds + unit - 1) / unit;
        return std::to_string(count) + ' ' + name + (count == 1 ? "" : "s");
    };
    if (seconds > 2 * 3600) return in(3600, "hour");
    return seconds > 120 ? in(60, "minute") : in(1, "second");
}

}  // namespace stemma
