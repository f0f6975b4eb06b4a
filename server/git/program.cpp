#include "git/program.hpp"

#include <fmt/format.h>

#include "disk/paths.hpp"
#include "git/output.hpp"
#include "system/child_process.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The person's own settings hold, since they say what is ignored and which repositories are trusted. Nothing else
/// is passed on: no key of the relay's, and no `GIT_DIR` of a hook that started it.
Environment git_environment() {
    Environment environment = current_environment();
    std::erase_if(environment, [](const auto& entry) {
        const std::string& name = entry.first;
        return !name.starts_with("GIT_CONFIG_") && name != "PATH" && name != "HOME" && name != "XDG_CONFIG_HOME" &&
               name != "SUDO_UID" && name != "DEVELOPER_DIR";
    });
    environment.insert({{"LC_ALL", "C"},
                        {"GIT_OPTIONAL_LOCKS", "0"},
                        {"GIT_DISCOVERY_ACROSS_FILESYSTEM", "1"},
                        {"GIT_TERMINAL_PROMPT", "0"},
                        {"GIT_NO_LAZY_FETCH", "1"},
                        // For a git that does not know the one above. No setting of a repository overrides it.
                        {"GIT_ALLOW_PROTOCOL", ""}});
    return environment;
}

std::vector<std::string> git_command(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"git", "--no-pager", "-C", folder.native()};
    for (const char* setting : {"core.fsmonitor=", "core.hooksPath=/dev/null", "core.quotePath=false",
                                "log.showSignature=false", "log.follow=false", "log.showRoot=true",
                                "submodule.recurse=false", "color.ui=never", "i18n.logOutputEncoding=UTF-8"})
        command.insert(command.end(), {"-c", setting});
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

std::unexpected<Error> git_failure(const std::string& errors) {
    const std::string said = "Git says: " + printable(one_line(errors));
    // Not 404: the path is there, and its repository is broken.
    if (errors.contains("not a git repository"))
        return with_status(HttpStatus::unavailable, {ErrorCode::no_repository, said});
    if (contains_any(errors, {"promisor", "lazy fetch"})) return refuse(ErrorCode::not_fetched);
    return refuse(ErrorCode::git_failed, said);
}

}  // namespace

Result<std::string> run_git(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                            const GitOptions& options) {
    ChildProcess git;
    // Not started in the project, where a relative entry of PATH would find a program called git.
    if (const auto failure = git.start(git_command(folder, arguments), git_environment(), "/")) {
        return refuse(ErrorCode::git_missing,
                      fmt::format("The git program, which says what files the project has, cannot be started: {}. "
                                  "Install git on the relay's machine.",
                                  failure.message()));
    }
    git.write(options.input);
    const auto deadline = std::chrono::steady_clock::now() + options.timeout;
    std::string output;
    while (git.has_output()) {
        if (!git.has_input()) git.close_input();
        output += git.read(std::chrono::milliseconds(50));
        if (options.stop.stop_requested()) return refuse(ErrorCode::stopped);
        if (output.size() > options.max_bytes && options.may_be_cut) return output;
        if (output.size() > options.max_bytes || std::chrono::steady_clock::now() > deadline)
            return refuse(ErrorCode::git_too_slow);
    }
    const int status = git.finish(options.timeout);
    if (status == 0 || (status == 1 && !contains_any(git.errors(), {"error:", "fatal:"}))) return output;
    return git_failure(git.errors());
}

Result<std::vector<std::string>> read_git_objects(const std::filesystem::path& folder,
                                                  const std::vector<std::string>& names, const std::stop_token& stop) {
    if (names.empty()) return {};
    GitOptions options{.stop = stop};
    for (const std::string& name : names) options.input.append(name).push_back('\n');
    return run_git(folder, {"cat-file", "--buffer", "--batch=%(objectsize)"}, options).transform(read_object_batch);
}

}  // namespace stemma
