#include "drivers/local/package.hpp"

#include <fstream>

#include <fmt/format.h>

#include "drivers/local/gpu.hpp"
#include "drivers/provider_errors.hpp"
#include "system/child_process.hpp"
#include "system/machine.hpp"
#include "text/plain.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view llama_build = "9222";
constexpr std::string_view ollama_version = "0.24.0";
constexpr std::string_view complete_mark = ".complete";

/// Both the build and the installation put it here.
fs::path installer() { return own_program().parent_path().parent_path() / "libexec/stemma/micromamba"; }

std::unexpected<Error> cannot_install(std::string_view cause) {
    return refuse(ErrorCode::install_failed,
                  fmt::format("The local runtime could not be installed: {} To use a llama-server of your own, set "
                              "llama_program in the config file.",
                              cause));
}

}  // namespace

Package Package::llama_cpp(const DriverHost& host) {
    if (!is_blank(host.llama_program)) return {"llama.cpp", expand_home(trim(host.llama_program))};
    const fs::path prefix = host.data_folder / fmt::format("llama.cpp-{}", llama_build);
    // Beside NVIDIA's driver, the solver takes the CUDA build with its libraries.
    const std::uint64_t bytes = has_nvidia_driver() ? 6'000'000'000 : 1'500'000'000;
    return {"llama.cpp", prefix / "bin/llama-server", prefix, fmt::format("llama.cpp={}", llama_build), bytes};
}

Package Package::ollama(const DriverHost& host) {
    const fs::path prefix = host.data_folder / fmt::format("ollama-{}", ollama_version);
    return {fmt::format("Ollama {}", ollama_version), prefix / "bin/ollama", prefix,
            fmt::format("ollama={}=cpu*", ollama_version), 500'000'000};
}

bool Package::is_installed() const { return is_own() || fs::exists(folder / complete_mark); }

Result<> Package::check() const {
    if (is_own() && !fs::exists(program) && !is_on_path(program.native())) {
        return refuse(ErrorCode::llama_missing,
                      program.string() + " does not exist. Correct llama_program in the config file, or remove it.");
    }
    if (is_installed() || fs::exists(installer())) return {};
    return cannot_install(installer().string() + " is missing. Unpack or build Stemma again.");
}

Result<> Package::install(const std::stop_token& stop) const {
    // Downloads stay here until the end, so that a second try need not fetch them again.
    const fs::path packages = folder.parent_path() / "runtime-packages";
    fs::remove_all(folder);
    Environment environment = current_environment();
    environment["MAMBA_ROOT_PREFIX"] = packages;
    environment["CONDA_PKGS_DIRS"] = packages / "pkgs";

    ChildProcess child;
    const std::error_code error = child.start({installer(), "create", "--yes", "--quiet", "--prefix", folder,
                                               "--override-channels", "--channel", "conda-forge", spec},
                                              environment, folder.parent_path());
    if (error) return cannot_install(error.message() + '.');
    child.close_input();
    while (child.has_output()) {
        if (stop.stop_requested()) return failure::stopped();
        std::ignore = child.read(100ms);
    }
    if (child.finish(10s) != 0 || !fs::exists(program)) {
        return cannot_install(fmt::format("conda-forge did not supply it. Check the network and try again. It said: {}",
                                          failure::quote(child.errors(), {})));
    }
    std::ofstream(folder / complete_mark).put('\n');
    fs::remove_all(packages);
    return {};
}

}  // namespace stemma::local
