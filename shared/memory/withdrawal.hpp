#pragma once

#include <string_view>

#include "session/supersession.hpp"

// The reasons that Stemma records when a person ends a standing decision by another act than superseding it.
namespace stemma::withdrawal {

constexpr std::string_view removed = "It was removed from its session.";
constexpr std::string_view reworded = "It was reworded in its session.";
constexpr std::string_view trashed = "Its session was moved to the trash.";

[[nodiscard]] inline bool is_one(const Supersession& mark) {
    return mark.reason == removed || mark.reason == reworded || mark.reason == trashed;
}

}  // namespace stemma::withdrawal
