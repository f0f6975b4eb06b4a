#pragma once

#include <span>
#include <string_view>

namespace stemma::fuzz {

/// Gives any bytes to some parsers, and aborts if one of them breaks its promise.
struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    std::size_t max_bytes = 400;  ///< Short inputs are tried many times as fast.
};

[[nodiscard]] std::span<const Target> all_targets();

}  // namespace stemma::fuzz
