#include "system/machine.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <ranges>

#include <arpa/inet.h>
#include <re2/re2.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace stemma {

namespace fs = std::filesystem;

std::uint64_t memory_bytes() {
    const auto physical =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    std::uint64_t share = 0;
    return std::ifstream("/sys/fs/cgroup/memory.max") >> share ? std::min(physical, share) : physical;
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool is_on_path(std::string_view program) {
    return std::ranges::any_of(environment_variable("PATH") | std::views::split(':'), [&](const auto& folder) {
        return access((fs::path(std::string_view(folder)) / program).c_str(), X_OK) == 0;
    });
}

fs::path own_program() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return fs::weakly_canonical(path.data());
#else
    return fs::read_symlink("/proc/self/exe");
#endif
}

fs::path expand_home(std::string_view path) {
    return path.starts_with("~/") ? fs::path(environment_variable("HOME")) / path.substr(2) : fs::path(path);
}

fs::path documents_folder() {
    std::ifstream names(expand_home("~/.config/user-dirs.dirs"));
    for (std::string line, folder; std::getline(names, line);) {
        if (RE2::FullMatch(line, R"re(XDG_DOCUMENTS_DIR="\$HOME/(.+)")re", &folder)) return expand_home("~/" + folder);
    }
    return expand_home("~/Documents");
}

int free_port() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    inet_pton(AF_INET, "127.0.0.1", &address.sin_addr);
    socklen_t size = sizeof address;
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    const bool is_bound = bind(probe, any_address, size) == 0 && getsockname(probe, any_address, &size) == 0;
    close(probe);
    return is_bound ? ntohs(address.sin_port) : 0;
}

}  // namespace stemma
