#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/connect/settings.hpp"

// What each coding agent needs in its settings, and where it keeps them.
namespace stemma {

/// How an agent is to call Stemma.
struct StemmaCall {
    std::string program;
    std::vector<std::string> flags;
};

struct SettingsEdit {
    std::filesystem::path file;
    const SettingsSyntax* syntax = nullptr;
    std::function<void(Settings&)> connect;
    std::function<void(Settings&)> remove;
};

struct AgentSetup {
    std::vector<SettingsEdit> edits;
    std::string next_step;  ///< For the person, once the edits are made.
};

/// `agent` is the id of one of the `coding_agents`.
[[nodiscard]] AgentSetup setup_for(std::string_view agent, const StemmaCall& call);

}  // namespace stemma
