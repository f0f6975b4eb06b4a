#pragma once

#include <array>
#include <utility>

#include "base/one_of.hpp"

// For the one file that says `template class OneOf<...>` of a given variant.
namespace stemma {

template <typename Variant, typename T>
Variant variant_moved_from(void* value) {
    return std::move(*static_cast<T*>(value));
}

template <typename... Ts>
OneOf<std::variant<Ts...>>::OneOf(std::size_t index, void* value)
    : std::variant<Ts...>(std::array{&variant_moved_from<std::variant<Ts...>, Ts>...}[index](value)) {}

template <typename... Ts>
OneOf<std::variant<Ts...>>::OneOf() = default;
template <typename... Ts>
OneOf<std::variant<Ts...>>::OneOf(const OneOf& other) = default;
template <typename... Ts>
OneOf<std::variant<Ts...>>::OneOf(OneOf&& other) noexcept = default;
template <typename... Ts>
OneOf<std::variant<Ts...>>::~OneOf() = default;

// The variant's own assignment would add each alternative's two assignments to the client's download.
template <typename... Ts>
auto OneOf<std::variant<Ts...>>::operator=(const OneOf& other) -> OneOf& {
    *this = OneOf(other);
    return *this;
}
template <typename... Ts>
auto OneOf<std::variant<Ts...>>::operator=(OneOf&& other) noexcept -> OneOf& {
    if (this != &other)
        std::visit([this]<typename T>(T& value) { this->template emplace<T>(std::move(value)); }, other);
    return *this;
}

}  // namespace stemma
