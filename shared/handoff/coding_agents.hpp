#pragma once

#include <array>
#include <string>
#include <string_view>

#include "session/handoff.hpp"

namespace stemma {

struct CodingAgent {
    std::string_view id;  ///< As `stemma connect` takes it. The name that it gives an MCP server starts with it.
    std::string_view name;
    std::string_view start;  ///< Opens it in a terminal, on the prompt that follows.
};

inline constexpr CodingAgent claude_code{"claude-code", "Claude Code", "claude"};
inline constexpr CodingAgent codex{"codex", "Codex", "codex"};
inline constexpr CodingAgent opencode{"opencode", "OpenCode", "opencode --prompt"};
inline constexpr std::array coding_agents{claude_code, codex, opencode};

// kickoff.cpp

/// `text` as one word for a POSIX shell.
[[nodiscard]] std::string shell_word(std::string_view text);

/// `start` with the prompt as its one argument, for a POSIX shell. An agent's `id` stands for its `start`.
[[nodiscard]] std::string start_command(const Handoff& handoff, std::string_view prompt, std::string_view start);

}  // namespace stemma
