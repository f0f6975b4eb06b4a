#pragma once

#include <mutex>

namespace stemma {

/// A thread that unlocks it and locks it again lets one that was waiting go first. `std::mutex` would seldom do so.
class FairMutex {
public:
    void lock() {
        const std::scoped_lock next(turnstile_);
        held_.lock();
    }
    void unlock() { held_.unlock(); }

private:
    std::mutex turnstile_;
    std::mutex held_;
};

}  // namespace stemma
