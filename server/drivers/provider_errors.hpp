#pragma once

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "net/transport_errors.hpp"

// The ways in which a model call fails, worded once for every driver.
namespace stemma::failure {

/// Whether a shorter prompt may succeed where this one failed.
[[nodiscard]] bool asks_for_less(const Error& error);
/// Whether it is of a kind that a provider gives for a picture that it cannot or will not read.
[[nodiscard]] bool may_be_about_pictures(const Error& error);
[[nodiscard]] std::unexpected<Error> too_many_rounds(std::size_t max_tool_rounds);
[[nodiscard]] std::unexpected<Error> too_large(std::size_t reply_bytes);

/// What a provider's word for how a reply ended means. One that is not known is a failure; none at all is not.
[[nodiscard]] Result<> check_finish_reason(std::string_view reason);

/// A provider's own account of what went wrong.
struct ProviderError {
    int status = 0;  ///< HTTP status; 0 when there is none, as in mid-stream.
    std::string message;
    std::string labels;  ///< The provider's codes for it: good for matching, not for showing.
    std::optional<std::chrono::milliseconds> retry_after;  ///< If the body asks for a wait.

    /// Whether the message or a label holds any of `phrases`, which are in lower case.
    [[nodiscard]] bool mentions(std::initializer_list<std::string_view> phrases) const;
};

/// Reads the body of an error, in whichever shape the server gives it.
[[nodiscard]] ProviderError read_provider_error(int status, std::string_view body);

/// Says what to do about a provider's error, and quotes it without `keys`.
[[nodiscard]] std::unexpected<Error> explain(const ProviderError& provider_error, std::span<const std::string> keys);

/// A stranger's text as one short line, with each of `keys` masked.
[[nodiscard]] std::string quote(std::string text, std::span<const std::string> keys);

}  // namespace stemma::failure
