#pragma once

#include <chrono>
#include <string_view>

#include <fmt/format.h>

#include "base/error.hpp"

namespace stemma::failure {

// The ways in which a call fails before any answer, worded once for HTTP and for programs.

[[nodiscard]] inline std::unexpected<Error> stopped() {
    return refuse(ErrorCode::stopped, "The model call was stopped.");
}

[[nodiscard]] inline std::unexpected<Error> stalled(std::chrono::seconds silence_limit) {
    return refuse(ErrorCode::model_stalled,
                  fmt::format("The model sent nothing for {} seconds (limits.model_silence_seconds). Check that it is "
                              "still running, then retry.",
                              silence_limit.count()));
}

/// `how` goes on from "The proxy". Its address is not given, as it may hold a password.
[[nodiscard]] inline std::unexpected<Error> proxy_failed(std::string_view how) {
    return refuse(ErrorCode::proxy_failed,
                  fmt::format("The proxy {}. Check HTTPS_PROXY and NO_PROXY where Stemma is started.", how));
}

}  // namespace stemma::failure
