#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>

#include "base/time.hpp"

namespace stemma {

/// Allows each key so many uses in any stretch of time of one length.
class RateLimit {
public:
    /// A `most` of 0 allows everything.
    RateLimit(std::size_t most, Timestamp window_ms) : most_(most), window_ms_(window_ms) {}

    /// How many seconds `key` must wait before `count` more uses. More than the limit fit into an empty window.
    [[nodiscard]] int wait(const std::string& key, Timestamp now, std::size_t count = 1);
    void use(const std::string& key, Timestamp now, std::size_t count = 1);
    /// Takes back the last use.
    void refund(const std::string& key);

private:
    std::size_t most_;
    Timestamp window_ms_;
    Timestamp swept_at_ = 0;
    std::map<std::string, std::deque<Timestamp>> uses_;
};

/// "40 seconds", "3 minutes" or "5 hours", rounded up.
[[nodiscard]] std::string spell_wait(int seconds);

}  // namespace stemma
