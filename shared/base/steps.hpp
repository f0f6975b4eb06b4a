#pragma once

#include <coroutine>
#include <cstddef>
#include <utility>

namespace stemma {

/// Long work, written as a coroutine that pauses often. Whoever runs it decides how many steps to take at a time, and
/// cancels it by letting it go. It does nothing until `next`, so what it takes by reference must outlast it.
class [[nodiscard]] Steps {
public:
    struct Pause;
    struct Promise;
    using promise_type = Promise;

    Steps() = default;
    Steps(Steps&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Steps& operator=(Steps&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Steps();

    /// Takes one step. Returns whether there are more.
    bool next();
    void finish();
    /// From 0 to 1.
    [[nodiscard]] float share_done() const;
    /// Whether the last step found that it needs something that has not come yet.
    [[nodiscard]] bool waits() const;

private:
    std::coroutine_handle<Promise> handle_;
};

/// What is given to `co_yield`: the work has come to item `index` of `count`, and goes on once `inner` has ended.
struct Steps::Pause {
    std::size_t index = 0;
    std::size_t count = 1;
    Steps inner;
    bool waits = false;
};

struct Steps::Promise {
    Pause pause;

    Steps get_return_object() {
        Steps steps;
        steps.handle_ = std::coroutine_handle<Promise>::from_promise(*this);
        return steps;
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(Pause&& next);
    void return_void() {}
    void unhandled_exception() { throw; }
};

}  // namespace stemma
