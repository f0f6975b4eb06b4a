#include "base/steps.hpp"

namespace stemma {

std::suspend_always Steps::Promise::yield_value(Pause&& next) {
    pause = std::move(next);
    return {};
}

Steps::~Steps() {
    if (handle_) handle_.destroy();
}

bool Steps::next() {
    if (!handle_ || handle_.done()) return false;
    if (!handle_.promise().pause.inner.next()) handle_.resume();
    return !handle_.done();
}

void Steps::finish() {
    while (next()) {
    }
}

float Steps::share_done() const {
    if (!handle_) return 0;
    const Pause& pause = handle_.promise().pause;
    return (static_cast<float>(pause.index) + pause.inner.share_done()) / static_cast<float>(pause.count);
}

bool Steps::waits() const {
    return handle_ && (handle_.promise().pause.waits || handle_.promise().pause.inner.waits());
}

}  // namespace stemma
