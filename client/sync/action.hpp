#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace stemma::app {

/// Something that a person asks for, or that has happened. It holds any plain struct, so each feature declares its own.
/// Every feature's `update` sees every action, and handles those that concern it.
class Action {
public:
    template <typename T>
        requires(std::is_aggregate_v<T> || std::is_enum_v<T>)
    Action(T value)
        : Action(&type_of<T>, new T(std::move(value)), [](const void* held) { delete static_cast<const T*>(held); }) {}

    template <typename T>
    [[nodiscard]] const T* get_if() const {
        return type_ == &type_of<T> ? static_cast<const T*>(value_.get()) : nullptr;
    }

    template <typename... Ts>
    [[nodiscard]] bool is() const {
        return ((get_if<Ts>() != nullptr) || ...);
    }

    /// Calls the lambda if its parameter has the action's type.
    template <typename Handler>
    void on(const Handler& handler) const {
        call(handler, &Handler::operator());
    }

    [[nodiscard]] bool was_handled() const { return was_handled_; }

private:
    /// Its address stands for the type. With std::any, each of the hundreds of actions would need five functions.
    template <typename T>
    static inline char type_of = 0;

    Action(const char* type, const void* value, void (*destroy)(const void*)) : type_(type), value_(value, destroy) {}

    template <typename Handler, typename T>
    void call(const Handler& handler, void (Handler::* /*signature*/)(const T&) const) const {
        const T* value = get_if<T>();
        if (value == nullptr) return;
        was_handled_ = true;
        handler(*value);
    }

    const char* type_;
    std::shared_ptr<const void> value_;
    mutable bool was_handled_ = false;
};

using Actions = std::vector<Action>;

}  // namespace stemma::app
