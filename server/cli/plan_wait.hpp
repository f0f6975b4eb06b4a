#pragma once

#include <cstdint>
#include <string>

#include "cli/agent_client.hpp"

// The commands that put a plan before a person, and wait. Each gives the exit status, and none approves on a failure.
namespace stemma {

struct WaitFlags {
    AgentFlags agent;
    std::string thread;
    std::uint32_t timeout_seconds = 0;  ///< 0 is no limit.
};

/// `stemma review --wait`. `file` may be `-`, for standard input.
[[nodiscard]] int wait_for_review(const std::string& file, WaitFlags flags);

/// `stemma hook claude-code`.
[[nodiscard]] int run_claude_code_hook(WaitFlags flags);

/// `stemma hook codex`.
[[nodiscard]] int run_codex_hook(WaitFlags flags);

}  // namespace stemma
