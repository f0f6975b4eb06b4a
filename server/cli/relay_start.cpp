#include "cli/relay_start.hpp"

#include <algorithm>
#include <array>
#include <format>

#include <fcntl.h>
#include <sys/file.h>

#include "system/detached.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::vector<std::string> serve_command(const ServeFlags& flags) {
    std::vector<std::string> command{own_program(),       "serve",    flags.project_folder(), "--data",
                                     flags.data_folder(), "--no-open"};
    const auto add = [&](const char* flag, const std::optional<std::string>& value) {
        if (value) command.push_back(std::format("{}={}", flag, *value));
    };
    if (!flags.config.empty()) add("--config", flags.config_file());
    if (flags.port) add("--port", std::to_string(*flags.port));
    add("--driver", flags.driver);
    add("--model", flags.model);
    add("--base-url", flags.base_url);
    return command;
}

/// The relay outlives the agent's session, and starts agents of its own, which must not take that session for theirs.
Environment without_agent_session(Environment environment) {
    static constexpr auto prefixes =
        std::to_array<std::string_view>({"AI_AGENT", "CLAUDECODE", "CLAUDE_CODE_CHILD_", "CLAUDE_CODE_ENTRYPOINT",
                                         "CLAUDE_CODE_MESSAGING_", "CLAUDE_CODE_SESSION_", "CLAUDE_CODE_SSE_PORT",
                                         "CLAUDE_CODE_STARTER_", "CLAUDE_EFFORT", "CLAUDE_PID", "CLAUDE_PROJECT_DIR"});
    std::erase_if(environment, [](const auto& entry) {
        return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return entry.first.starts_with(prefix); });
    });
    return environment;
}

Result<> launch(const ServeFlags& flags) {
    constexpr std::chrono::seconds patience(60);
    const std::filesystem::path log = flags.data_folder() / "relay.log";
    if (start_detached(serve_command(flags), without_agent_session(current_environment()), log, patience)) return {};
    const std::string said = read_whole_file(log).value_or("");
    const std::vector<std::string_view> lines = split_lines(said);
    std::string_view reason = lines.empty() ? "" : lines.back();
    skip_prefix(reason, {"stemma: "});
    return refuse(ErrorCode::relay_unreachable,
                  std::format("The relay did not start. {} See {}.", reason, log.string()));
}

}  // namespace

Result<> start_relay(const ServeFlags& flags, const std::function<bool()>& is_running) {
    const std::filesystem::path data = flags.data_folder();
    DataFolder::create(data);
    const FileDescriptor turn(open((data / "start-lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!turn || flock(turn.number(), LOCK_EX) != 0)
        throw std::system_error(last_system_error(), "Cannot write in " + data.string());
    if (is_running()) return {};

    const bool has_usual_port = !flags.port && flags.configure().port == Config{}.port;
    const Result<> started = launch(flags);
    if (started || !has_usual_port || !started.error().message.contains("Cannot listen")) return started;
    ServeFlags on_any_port = flags;
    on_any_port.port = 0;
    return launch(on_any_port);
}

}  // namespace stemma
