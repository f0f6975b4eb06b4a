#pragma once

#include <expected>
#include <string>
#include <utility>

namespace stemma {

/// What kind of refusal this is. The relay maps each to an HTTP status.
enum class Fault {
    invalid,
    unauthorized,
    forbidden,
    not_found,
    conflict,
    too_large,
    upstream,
    unavailable,
    internal,
    too_many
};

/// A refusal or failure. `code` is stable and for programs; `message` tells a person what to do.
struct Error {
    Fault fault = Fault::invalid;
    std::string code;
    std::string message;
    int retry_after = 0;  ///< In seconds, if waiting is what helps.

    bool operator==(const Error&) const = default;
};

template <typename T = void>
using Result = std::expected<T, Error>;

[[nodiscard]] inline std::unexpected<Error> refuse(Fault fault, std::string code, std::string message) {
    return std::unexpected(Error{fault, std::move(code), std::move(message)});
}

/// Passes on the error of a result that failed.
template <typename T>
[[nodiscard]] std::unexpected<Error> pass_on(const Result<T>& failed) {
    return std::unexpected(failed.error());
}

}  // namespace stemma
