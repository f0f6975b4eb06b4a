#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace stemma {

/// An enum that has its wire names beside it, in the order of its values:
/// `constexpr auto names_of(Mode) { return std::array{"standard", "full"}; }`
template <typename E>
concept Named = requires(E value) { names_of(value); };

using NameList = std::span<const char* const>;

template <Named E>
[[nodiscard]] NameList all_names() {
    if constexpr (std::same_as<decltype(names_of(E{})), NameList>) {
        return names_of(E{});
    } else {
        static constexpr auto names = names_of(E{});
        return names;
    }
}

[[nodiscard]] std::optional<std::size_t> index_of_name(NameList names, std::string_view name);

/// "standard, full", for a message that says what would have been accepted.
[[nodiscard]] std::string list_names(NameList names);

template <Named E>
[[nodiscard]] std::string_view name_of(E value) {
    return all_names<E>()[static_cast<std::size_t>(value)];
}

template <Named E>
[[nodiscard]] std::optional<E> from_name(std::string_view name) {
    const auto index = index_of_name(all_names<E>(), name);
    if (!index) return std::nullopt;
    return static_cast<E>(*index);
}

template <Named E>
[[nodiscard]] std::string list_names() {
    return list_names(all_names<E>());
}

}  // namespace stemma
