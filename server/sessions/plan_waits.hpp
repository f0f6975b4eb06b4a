#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "base/id.hpp"

namespace stemma {

/// Knows whether the agent of a plan's round is still asking for its answer. Thread-safe.
class PlanWaits {
public:
    /// An agent that waits is heard from several times a second.
    void hear_from(const CommandId& round_id) {
        const std::scoped_lock lock(mutex_);
        heard_at_[round_id] = Clock::now();
    }

    /// The time counts from the first question, so that an agent can come back after the relay's restart.
    [[nodiscard]] bool has_lost(const CommandId& round_id) {
        constexpr std::chrono::seconds patience(3);
        const std::scoped_lock lock(mutex_);
        return Clock::now() - heard_at_.try_emplace(round_id, Clock::now()).first->second > patience;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::mutex mutex_;
    std::map<CommandId, Clock::time_point> heard_at_;
};

}  // namespace stemma
