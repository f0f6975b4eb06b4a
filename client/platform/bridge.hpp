#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "base/json.hpp"

// The way to and from web/main.js. Values cross as JSON.
namespace stemma::platform {

/// Calls the bridge function `name` and returns what it returns.
Json call(const char* name, const Json& argument = nullptr);
/// For a function that returns a Uint8Array of this size, too large to cross as JSON.
[[nodiscard]] std::string call_for_bytes(const char* name, std::size_t size);
/// For a function that takes a Uint8Array, which is valid until it returns.
void call_with_bytes(const char* name, std::string_view bytes);

using Listener = std::function<void(const Json&)>;

// Each returns the number by which JavaScript reaches `listener`.
[[nodiscard]] int listen(Listener listener);
[[nodiscard]] int listen_once(Listener listener);
void unlisten(int listener);

}  // namespace stemma::platform
