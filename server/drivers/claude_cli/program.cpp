#include "drivers/claude_cli/program.hpp"

#include <array>
#include <fstream>

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/atomic_files.hpp"
#include "drivers/claude_cli/login_settings.hpp"
#include "drivers/claude_cli/output.hpp"
#include "drivers/provider_errors.hpp"
#include "system/machine.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma::claude_cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto stop_check_interval = 20ms;
constexpr auto time_to_stop = 500ms;
constexpr auto time_to_exit = 5s;
constexpr auto time_to_answer = 30s;

/// Earlier versions ignore `client_composed`, and would run a person's "/clear".
constexpr std::array oldest_version{2, 1, 248};

Environment child_environment(const Limits& limits) {
    Environment environment = current_environment();
    // CLAUDECODE is set in a terminal that Claude Code itself opened, and makes the CLI behave as its child.
    std::erase_if(environment,
                  [](const auto& entry) { return entry.first.starts_with("STEMMA_") || entry.first == "CLAUDECODE"; });
    environment["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1";
    environment["CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS"] = "0";  // Wait for a slow tool rather than go on without it.
    environment["MAX_MCP_OUTPUT_TOKENS"] = "500000";
    // Its default of ten retries, a refused key included, would keep a person waiting for minutes.
    environment.try_emplace("CLAUDE_CODE_MAX_RETRIES", std::to_string(std::min<std::size_t>(limits.model_retries, 2)));
    // Its own summaries would be invisible, and would not keep the ideas and decisions whole.
    environment["DISABLE_COMPACT"] = "1";

    // Tool calls go to the relay, which a proxy cannot reach.
    std::string direct = environment["no_proxy"].empty() ? environment["NO_PROXY"] : environment["no_proxy"];
    if (direct != "*") direct += direct.empty() ? "127.0.0.1,localhost,::1" : ",127.0.0.1,localhost,::1";
    environment["no_proxy"] = environment["NO_PROXY"] = direct;
    return environment;
}

std::unexpected<Error> cannot_write(const std::filesystem::path& folder) {
    return refuse(
        ErrorCode::scratch_unwritable,
        fmt::format("Stemma cannot write in {}. Check its permissions and the free disk space.", folder.string()));
}

/// Holds what may be too long for an argument, or would be visible to other users there.
class ScratchFile : public TemporaryPath {
public:
    ScratchFile(const std::filesystem::path& folder, const std::string& name)
        : TemporaryPath(folder / (random_uuid() + '-' + name)) {}

    [[nodiscard]] bool write(std::string_view text) const {
        namespace fs = std::filesystem;
        std::error_code ignored;  // The write below fails too.
        fs::create_directories(path().parent_path(), ignored);
        std::ofstream file(path(), std::ios::binary);
        fs::permissions(path(), fs::perms::owner_read | fs::perms::owner_write, ignored);
        return (file << text << std::flush).good();
    }
};

/// Asks the CLI to end the turn itself, because only then does its session keep the partial reply.
void shut_down(ChildProcess& child, OutputReader& output) {
    child.interrupt();
    child.close_input();
    const auto deadline = Clock::now() + time_to_stop;
    while (child.has_output() && Clock::now() < deadline) output.add(child.read(stop_check_interval));
}

}  // namespace

Program::Program(const DriverHost& host)
    : path_(is_blank(host.claude_program) ? "claude" : expand_home(trim(host.claude_program))),
      scratch_folder_(std::filesystem::absolute(host.data_folder / "scratch")),
      silence_limit_(host.silence_limit()),
      environment_(child_environment(host.limits)) {}

std::vector<std::string> Program::keys() const {
    const Json login = read_login_settings(environment_);
    std::vector<std::string> keys;
    for (const char* name : {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"}) {
        if (environment_.contains(name)) keys.push_back(environment_.at(name));
        keys.push_back(text_member(member(login, "env"), name));
    }
    return keys;
}

Result<> Program::run(const Run& run, OutputReader& output, const std::stop_token& stop) const {
    const ScratchFile prompt(scratch_folder_, "prompt.txt");
    if (!prompt.write(run.system)) return cannot_write(scratch_folder_);

    // clang-format off
    std::vector<std::string> arguments{
        "--print", "--verbose", "--include-partial-messages", "--thinking-display", "summarized",
        "--input-format", "stream-json", "--output-format", "stream-json", "--system-prompt-file", prompt.path(),
        // None of the CLI's own tools, and none of the person's hooks, plugins or MCP servers.
        "--tools", "", "--restricted", "--setting-sources", "", "--strict-mcp-config"};
    // clang-format on
    arguments.insert(arguments.end(), run.arguments.begin(), run.arguments.end());
    const ScratchFile settings(scratch_folder_, "settings.json");
    const Json login = read_login_settings(environment_);
    if (!login.is_null()) {
        if (!settings.write(dump_json(login))) return cannot_write(scratch_folder_);
        arguments.push_back("--settings=" + settings.path().string());
    }
    ChildProcess child;
    if (auto started = start(child, std::move(arguments), run.mcp_token); !started) return started;
    child.write(run.input);

    for (auto last_heard = Clock::now(); !output.has_ended();) {
        if (stop.stop_requested()) {
            shut_down(child, output);
            return failure::stopped();
        }
        if (!child.has_output()) return died(child);
        if (Clock::now() - last_heard > silence_limit_) return failure::stalled(silence_limit_);
        if (const std::string bytes = child.read(stop_check_interval); !bytes.empty()) {
            output.add(bytes);
            last_heard = Clock::now();
        }
    }
    Result<> outcome = output.outcome(run.max_tool_rounds, keys());
    if (!outcome) child.interrupt();
    child.finish(time_to_exit);  // It may still be saving its session or its login.
    return outcome;
}

Result<> Program::check(const std::stop_token& stop) const {
    const Result<std::string> about = ask({"--version"}, stop);
    if (!about) return propagate(about);
    std::array<int, 3> version{};
    if (!RE2::PartialMatch(*about, R"((\d+)\.(\d+)\.(\d+).*Claude Code)", &version[0], &version[1], &version[2])) {
        return refuse(ErrorCode::cli_missing,
                      fmt::format("\"{}\" is not the Claude CLI. Give the path of the claude program.", path_));
    }
    if (version < oldest_version) {
        return refuse(ErrorCode::cli_too_old,
                      fmt::format("Claude CLI {}.{}.{} is too old for Stemma. Run `claude update`.", version[0],
                                  version[1], version[2]));
    }
    const Result<std::string> status = ask({"auth", "status"}, stop);
    if (!status) return propagate(status);
    if (member(parse_split_json(*status), "loggedIn") != true) return refuse(ErrorCode::cli_not_logged_in);
    return {};
}

Result<> Program::start(ChildProcess& child, std::vector<std::string> arguments, std::string_view mcp_token) const {
    // Always the same folder, because the CLI files its sessions by folder. It stays empty.
    const std::filesystem::path working_folder = scratch_folder_ / "claude-cli";
    std::error_code error;
    std::filesystem::create_directories(working_folder, error);
    if (error) return cannot_write(scratch_folder_);

    Environment environment = environment_;
    environment.emplace(mcp_token_variable, mcp_token);
    if (const std::string hosts = read_direct_hosts(environment_); !hosts.empty() && environment["NO_PROXY"] != "*") {
        // A star means every host only where it stands alone.
        const std::string direct = hosts == "*" ? hosts : fmt::format("{},{}", hosts, environment["NO_PROXY"]);
        environment["no_proxy"] = environment["NO_PROXY"] = direct;
    }
    arguments.insert(arguments.begin(), path_);
    error = child.start(arguments, environment, working_folder);
    if (!error) return {};
    return refuse(ErrorCode::cli_missing,
                  fmt::format("The Claude CLI could not be started as \"{}\" ({}). Install it with `npm install -g "
                              "@anthropic-ai/claude-code`, or give the path of the claude program.",
                              path_, error.message()));
}

Result<std::string> Program::ask(std::vector<std::string> arguments, const std::stop_token& stop) const {
    ChildProcess child;
    if (const auto started = start(child, std::move(arguments), ""); !started) return propagate(started);
    child.close_input();
    std::string answer;
    for (const auto deadline = Clock::now() + time_to_answer; child.has_output();) {
        if (stop.stop_requested()) return failure::stopped();
        if (Clock::now() > deadline) return failure::stalled(time_to_answer);
        const std::string bytes = child.read(stop_check_interval);
        if (constexpr std::size_t enough = 65'536; answer.size() < enough) answer += bytes;
    }
    if (is_blank(answer)) return died(child);
    return answer;
}

std::unexpected<Error> Program::died(ChildProcess& child) const {
    const int status = child.finish(time_to_exit);
    std::string message = fmt::format(
        "The Claude CLI ended unexpectedly, with status {}. Retry; if it happens again, run `claude update`.", status);
    if (!is_blank(child.errors())) message += " It said: " + failure::quote(child.errors(), keys());
    return refuse(ErrorCode::cli_died, std::move(message));
}

}  // namespace stemma::claude_cli
