#include "cli/connect/agent_setups.hpp"

#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "handoff/coding_agents.hpp"
#include "system/machine.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

// Four days, so that a plan can wait over a weekend. The agents' own limits are minutes.
constexpr int wait_seconds = 345'600;

fs::path folder_from(const char* variable, const char* in_home) {
    const std::string named = environment_variable(variable);
    if (!named.empty()) return fs::absolute(expand_home(named));
    const fs::path home = environment_variable("HOME");
    if (!home.is_absolute())
        throw std::runtime_error(fmt::format("Set HOME or {}, to say where the settings are.", variable));
    return home / in_home;
}

SettingPath below(SettingPath path, std::initializer_list<std::string> keys) {
    path.insert(path.end(), keys);
    return path;
}

/// Refuses a command line that does more than run the hook, since rewriting it would lose the rest.
void require_only_hook(const std::string& command) {
    constexpr std::string_view word = R"re((?:'[^']*'|"[^"]*"|\\.|[^\s;&|<>'"\\])+)re";
    if (RE2::FullMatch(command, fmt::format(R"(\s*{0}\s+hook(?:[ \t]+{0})+\s*)", word))) return;
    throw std::runtime_error("A hook of your own runs Stemma along with something else. Change that hook by hand.");
}

/// Claude Code and Codex both list, for each event, groups of hooks.
struct PlanHook {
    std::string_view agent;
    SettingPath event;
    Json group;  ///< Without its hooks.
    StemmaCall call;

    [[nodiscard]] std::string bare_command() const {
        return fmt::format("{} hook {}", shell_word(call.program), agent);
    }

    /// Wherever the program was then, and also if a person wrote it.
    [[nodiscard]] std::vector<SettingPath> find_in(const Settings& settings) const {
        const RE2 pattern(fmt::format(R"((?i:stemma)[^/]*\shook\s+{}(\s|$))", agent));
        const auto size_of = [&](const SettingPath& list) {
            return settings.at(list).is_array() ? settings.at(list).size() : 0;
        };
        std::vector<SettingPath> found;
        for (std::size_t in_event = 0; in_event < size_of(event); ++in_event) {
            const SettingPath hooks = below(event, {std::to_string(in_event), "hooks"});
            for (std::size_t in_group = 0; in_group < size_of(hooks); ++in_group) {
                const SettingPath hook = below(hooks, {std::to_string(in_group)});
                const std::string command = text_member(settings.at(hook), "command");
                if (!RE2::PartialMatch(command, pattern) && !command.starts_with(bare_command())) continue;
                require_only_hook(command);
                found.push_back(hook);
            }
        }
        return found;
    }

    void remove_after(Settings& settings, std::size_t kept) const {
        const std::vector<SettingPath> found = find_in(settings);
        for (const SettingPath& hook : found | std::views::drop(kept) | std::views::reverse) {
            const SettingPath its_group(hook.begin(), hook.end() - 2);
            settings.remove(settings.at(below(its_group, {"hooks"})).size() == 1 ? its_group : hook);
        }
    }

    void add_to(Settings& settings) const {
        std::string command = bare_command();
        for (const std::string& word : call.flags) command += ' ' + (word.starts_with("--") ? word : shell_word(word));
        remove_after(settings, 1);
        if (const auto found = find_in(settings); !found.empty()) {
            settings.set(below(found.front(), {"command"}), command);
            return settings.set(below(found.front(), {"timeout"}), wait_seconds);
        }
        Json added = group;
        added["hooks"] = Json::array({{{"type", "command"}, {"command", command}, {"timeout", wait_seconds}}});
        const Json& groups = settings.at(event);
        if (groups.is_null()) return settings.set(event, Json::array({added}));
        if (!groups.is_array()) throw std::runtime_error(fmt::format("`hooks.{}` is no list.", event.back()));
        settings.set(below(event, {std::to_string(groups.size())}), added);
    }

    [[nodiscard]] SettingsEdit edit_of(fs::path file) const {
        return {std::move(file), &json_syntax, [hook = *this](Settings& settings) { hook.add_to(settings); },
                [hook = *this](Settings& settings) { hook.remove_after(settings, 0); }};
    }
};

using ServerKeys = std::vector<std::pair<std::string, Json>>;

/// What a person has added to the server's entry stays, and so do their values for `defaults`.
SettingsEdit server_edit(fs::path file, const SettingsSyntax& syntax, const std::string& table, const ServerKeys& keys,
                         const ServerKeys& defaults = {}) {
    const SettingPath server{table, "stemma"};
    const auto connect = [=](Settings& settings) {
        for (const auto& [key, value] : keys) settings.set(below(server, {key}), value);
        for (const auto& [key, value] : defaults) {
            if (settings.at(below(server, {key})).is_null()) settings.set(below(server, {key}), value);
        }
    };
    return {std::move(file), &syntax, connect, [=](Settings& settings) { settings.remove(server); }};
}

std::vector<std::string> server_words(std::vector<std::string> start, const StemmaCall& call) {
    start.insert(start.end(), call.flags.begin(), call.flags.end());
    return start;
}

AgentSetup claude_code_setup(const StemmaCall& call) {
    const PlanHook hook{claude_code.id, {"hooks", "PermissionRequest"}, {{"matcher", "ExitPlanMode"}}, call};
    // It reads no servers from settings.json.
    return {{hook.edit_of(folder_from("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"),
             server_edit(folder_from("CLAUDE_CONFIG_DIR", "") / ".claude.json", json_syntax, "mcpServers",
                         {{"type", "stdio"}, {"command", call.program}, {"args", server_words({"mcp"}, call)}})},
            "Start Claude Code anew. When it leaves plan mode, the plan opens in Stemma."};
}

AgentSetup codex_setup(const StemmaCall& call) {
    // Codex gives a server hardly any variables. These find the relay, its model and the desktop's browser.
    const Json variables{"STEMMA_TOKEN",
                         "STEMMA_API_KEY",
                         "ANTHROPIC_API_KEY",
                         "XDG_DATA_HOME",
                         "XDG_RUNTIME_DIR",
                         "XDG_CURRENT_DESKTOP",
                         "DBUS_SESSION_BUS_ADDRESS",
                         "DISPLAY",
                         "WAYLAND_DISPLAY",
                         "XAUTHORITY",
                         "BROWSER"};
    const fs::path home = folder_from("CODEX_HOME", ".codex");
    const PlanHook hook{codex.id, {"hooks", "Stop"}, Json::object(), call};
    return {{hook.edit_of(home / "hooks.json"),
             server_edit(home / "config.toml", toml_syntax, "mcp_servers",
                         {{"command", call.program}, {"args", server_words({"mcp"}, call)}},
                         {{"env_vars", variables}, {"tool_timeout_sec", wait_seconds}})},
            "Start Codex anew, and trust Stemma's hook under /hooks: Codex runs no hook until you do. After that, each "
            "plan of its plan mode opens in Stemma."};
}

AgentSetup opencode_setup(const StemmaCall& call) {
    const fs::path folder = folder_from("XDG_CONFIG_HOME", ".config") / "opencode";
    AgentSetup setup{.next_step = "Start OpenCode anew. It is told to send its plans to Stemma."};
    // It merges these, and the first prevails. The entry goes into that one, and is removed from both.
    const bool has_jsonc = fs::exists(folder / "opencode.jsonc");
    for (const std::string_view name : {"opencode.jsonc", "opencode.json"}) {
        SettingsEdit edit = server_edit(folder / name, jsonc_syntax, "mcp",
                                        {{"type", "local"}, {"command", server_words({call.program, "mcp"}, call)}});
        if (name.ends_with(".jsonc") != has_jsonc) edit.connect = [](Settings& /*settings*/) {};
        setup.edits.push_back(std::move(edit));
    }
    return setup;
}

}  // namespace

AgentSetup setup_for(std::string_view agent, const StemmaCall& call) {
    if (agent == claude_code.id) return claude_code_setup(call);
    return agent == codex.id ? codex_setup(call) : opencode_setup(call);
}

}  // namespace stemma
