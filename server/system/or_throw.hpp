#pragma once

#include <stdexcept>

#include "base/error.hpp"

namespace stemma {

/// For a failure that the caller cannot go on from. The exception has the error's message, which is for a person.
template <typename T>
T or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace stemma
