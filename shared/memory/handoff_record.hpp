#pragma once

#include <string>
#include <string_view>

#include "memory/standing_decision.hpp"

namespace stemma {

/// What a line of a handoff record says. It undoes `markdown_line`.
[[nodiscard]] std::string read_record_line(std::string_view line);

/// The decisions that a handoff record lists.
[[nodiscard]] StandingDecisions read_handoff_decisions(const std::string& feature_path, const std::string& path,
                                                       std::string_view record);

}  // namespace stemma
