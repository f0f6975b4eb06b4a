#pragma once

#include <concepts>
#include <functional>

namespace stemma::ui {

/// The contents of a container. It may run several times in a pass, to be measured; it sees events in one run only.
using Body = std::function<void()>;

/// A parameter that runs a body without owning it. Hundreds of lambdas are passed so, and as a `Body` each would cost
/// an allocation and seven functions. It cannot be copied, so that nothing keeps it by mistake.
class BodyRef {
public:
    BodyRef() = default;
    template <std::invocable Lambda>
    BodyRef(const Lambda& body)
        : body_(&body), run_([](const void* erased) { (*static_cast<const Lambda*>(erased))(); }) {
        if constexpr (std::same_as<Lambda, Body>) {
            if (!body) run_ = nullptr;
        }
    }
    BodyRef(const BodyRef&) = delete;
    BodyRef& operator=(const BodyRef&) = delete;

    explicit operator bool() const { return run_ != nullptr; }
    void operator()() const { run_(body_); }

private:
    const void* body_ = nullptr;
    void (*run_)(const void*) = nullptr;
};

}  // namespace stemma::ui
