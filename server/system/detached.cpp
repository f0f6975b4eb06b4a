#include "system/detached.hpp"

#include <array>

#include <fcntl.h>
#include <poll.h>
#include <reproc++/run.hpp>
#include <sys/wait.h>
#include <unistd.h>

namespace stemma {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& each : words) pointers.push_back(each.data());
    pointers.push_back(nullptr);
    return pointers;
}

// Between a fork and an exec, so it allocates nothing.
[[noreturn]] void become(char* const* arguments, char* const* variables, int output, const char* log) {
    constexpr int highest_inherited = 1023;
    // The second fork leaves it without a parent.
    if (setsid() < 0 || fork() != 0 || chdir("/") != 0) _exit(0);
    dup2(output, STDOUT_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(open(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, S_IRUSR | S_IWUSR), STDERR_FILENO);
    for (int number = STDERR_FILENO + 1; number <= highest_inherited; ++number) close(number);
    execve(*arguments, arguments, variables);
    _exit(1);
}

}  // namespace

bool start_detached(std::vector<std::string> command, const Environment& environment, const std::filesystem::path& log,
                    std::chrono::milliseconds timeout) {
    std::vector<std::string> settings;
    settings.reserve(environment.size());
    for (const auto& [name, value] : environment) settings.emplace_back(name).append("=").append(value);
    const std::vector<char*> arguments = null_terminated(command);
    const std::vector<char*> variables = null_terminated(settings);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return false;
    const pid_t child = fork();
    if (child == 0) become(arguments.data(), variables.data(), ends[1], log.c_str());
    close(ends[1]);
    if (child > 0) waitpid(child, nullptr, 0);

    pollfd output{.fd = ends[0], .events = POLLIN};
    char first = 0;
    const bool has_printed = poll(&output, 1, static_cast<int>(timeout.count())) > 0 && read(ends[0], &first, 1) == 1;
    close(ends[0]);
    return has_printed;
}

void open_in_browser(const std::string& address) {
#ifdef __APPLE__
    const std::string opener = "open";
#else
    const std::string opener = "xdg-open";
#endif
    reproc::options options;
    options.redirect.discard = true;
    reproc::run(std::vector<std::string>{"sh", "-c", R"("$0" "$1" &)", opener, address}, options);
}

}  // namespace stemma
