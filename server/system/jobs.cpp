#include "system/jobs.hpp"

#include <system_error>
#include <utility>

#include <spdlog/spdlog.h>

namespace stemma {

bool Jobs::start(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    if (closing_.stop_requested() || running_.size() >= max_running_) return false;
    const auto self = running_.emplace(running_.end());
    try {
        *self = std::jthread([this, self, job = std::move(job)]() mutable {
            try {
                job();
            } catch (const std::exception& failure) {
                spdlog::error("a background job failed: {}", failure.what());
            }
            job = nullptr;  // What it holds must not wait for the next job to end.
            retire(self);
        });
    } catch (const std::system_error&) {
        running_.erase(self);
        return false;
    }
    return true;
}

// Not detached: OpenSSL frees a thread's state as the thread ends, which must be before the process does.
void Jobs::retire(Threads::iterator self) {
    std::jthread earlier;  // Joined after the lock is released.
    const std::scoped_lock lock(mutex_);
    earlier = std::exchange(last_retired_, std::move(*self));
    running_.erase(self);
    finished_.notify_all();
}

void Jobs::close() {
    closing_.request_stop();
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [this] { return running_.empty(); });
    if (last_retired_.joinable()) last_retired_.join();
}

std::size_t Jobs::running() {
    const std::scoped_lock lock(mutex_);
    return running_.size();
}

bool sleep_for(std::chrono::milliseconds duration, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !stop.stop_requested();
}

}  // namespace stemma
