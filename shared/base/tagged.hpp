#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "base/fields.hpp"

namespace stemma {

namespace detail {

struct TaggedReader {
    std::string_view type;
    Read read = nullptr;
};

template <typename Tagged, typename Alternative>
consteval TaggedReader tagged_reader() {
    if constexpr (Record<Alternative>) {
        return {Alternative::type, [](FieldReader& reader, const Json& json, void* tagged) {
                    reader.read("body", json, static_cast<Tagged*>(tagged)->template emplace<Alternative>());
                }};
    } else {
        return {};
    }
}

template <typename Tagged, typename Variant = typename Tagged::Variant>
inline constexpr auto tagged_readers = nullptr;
template <typename Tagged, typename... Alternatives>
inline constexpr auto tagged_readers<Tagged, std::variant<Alternatives...>> =
    std::array{tagged_reader<Tagged, Alternatives>()...};

}  // namespace detail

/// Reads `json` as the alternative whose static `type` is `type`. `Tagged` is a `OneOf`. Nothing if there is no such
/// alternative with `fields`.
template <typename Tagged>
[[nodiscard]] std::optional<Result<Tagged>> read_tagged(std::string_view type, const Json& json) {
    for (const detail::TaggedReader& reader : detail::tagged_readers<Tagged>) {
        if (reader.read == nullptr || reader.type != type) continue;
        Tagged tagged;
        if (const Result<> read = detail::read_body(json, &tagged, reader.read); !read) return propagate(read);
        return Result<Tagged>(std::move(tagged));
    }
    return std::nullopt;
}

}  // namespace stemma
