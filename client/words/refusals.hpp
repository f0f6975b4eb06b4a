#pragma once

#include <string>
#include <string_view>

namespace stemma {

/// A refusal or a failure in the reader's language. The relay and the rules speak English, so `message` is what an
/// English reader sees, and what anyone sees if `code` is a rare one.
[[nodiscard]] std::string explain(std::string_view code, std::string_view message);

/// For an `Error` or a `Failure`.
[[nodiscard]] std::string explain(const auto& error) { return explain(error.code, error.message); }

}  // namespace stemma
