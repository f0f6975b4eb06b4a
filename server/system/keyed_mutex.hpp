#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

namespace stemma {

/// A mutex for each key, so that nobody waits for work on another key.
class KeyedMutex {
public:
    class Lock {
    public:
        Lock(KeyedMutex& all, std::string key) : all_(all), key_(std::move(key)) {
            std::unique_lock lock(all_.mutex_);
            all_.released_.wait(lock, [this] { return all_.held_.insert(key_).second; });
        }
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;
        ~Lock() {
            const std::scoped_lock lock(all_.mutex_);
            all_.held_.erase(key_);
            all_.released_.notify_all();
        }

    private:
        KeyedMutex& all_;
        std::string key_;
    };

private:
    std::mutex mutex_;
    std::condition_variable released_;
    std::set<std::string> held_;
};

}  // namespace stemma
