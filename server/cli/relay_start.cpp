#include "cli/relay_start.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "models/saved_choice.hpp"
#include "system/detached.hpp"
#include "system/machine.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::vector<std::string> serve_command(const ServeFlags& flags) {
    std::vector<std::string> command{own_program(),       "serve",    flags.project_folder(), "--data",
                                     flags.data_folder(), "--no-open"};
    const auto add = [&](const char* flag, const std::optional<std::string>& value) {
        if (value) command.push_back(fmt::format("{}={}", flag, *value));
    };
    if (!flags.config.empty()) add("--config", flags.config_file());
    if (flags.port) add("--port", std::to_string(*flags.port));
    add("--driver", flags.driver);
    add("--model", flags.model);
    add("--base-url", flags.base_url);
    return command;
}

/// The relay outlives the agent's session, and starts agents of its own, which must not take that session for theirs.
bool is_of_agent_session(std::string_view variable) {
    return starts_with_any(variable, {"AI_AGENT", "CLAUDECODE", "CLAUDE_CODE_CHILD_", "CLAUDE_CODE_ENTRYPOINT",
                                      "CLAUDE_CODE_MESSAGING_", "CLAUDE_CODE_SESSION_", "CLAUDE_CODE_SSE_PORT",
                                      "CLAUDE_CODE_STARTER_", "CLAUDE_EFFORT", "CLAUDE_PID", "CLAUDE_PROJECT_DIR"});
}

/// It may come from one repository's settings for the agent. The relay would spend it on all its projects, in place of
/// the person's own sign-in to the Claude CLI or the key that they saved.
bool is_of_agent_login(std::string_view variable) {
    return starts_with_any(variable, {"ANTHROPIC_", "CLAUDE_CODE_API_KEY_", "CLAUDE_CODE_OAUTH_", "CLAUDE_CODE_USE_"});
}

Environment environment_for_relay(const ServeFlags& flags) {
    const Config config = flags.configure();
    Environment environment = current_environment();
    // Whoever names this driver, and gives it no other key, means it to use that one.
    const std::string usual_key = environment_variable("ANTHROPIC_API_KEY");
    const auto has_saved_key = [&] {
        const auto saved = SavedModelChoice::read(flags.data_folder());
        return !saved.settings_for({config.driver, config.model, config.base_url}).api_key.empty();
    };
    if (config.driver == "anthropic" && config.api_key == trim(usual_key) && !has_saved_key())
        environment[config.api_key_env] = usual_key;
    std::erase_if(environment, [&](const auto& entry) {
        return entry.first != config.api_key_env &&
               (is_of_agent_session(entry.first) || is_of_agent_login(entry.first));
    });
    return environment;
}

Result<> launch(const ServeFlags& flags) {
    constexpr std::chrono::seconds patience(60);
    const std::filesystem::path log = flags.data_folder() / "relay.log";
    if (start_detached(serve_command(flags), environment_for_relay(flags), log, patience)) return {};
    const std::string said = read_whole_file(log).value_or("");
    const std::vector<std::string_view> lines = split_lines(said);
    std::string_view reason = lines.empty() ? "" : lines.back();
    skip_prefix(reason, {"stemma: "});
    return refuse(ErrorCode::relay_unreachable,
                  fmt::format("The relay did not start. {} See {}.", reason, log.string()));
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
