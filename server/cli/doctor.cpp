#include <functional>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/relay_client.hpp"
#include "disk/data_folder.hpp"
#include "disk/file_system.hpp"
#include "drivers/local/driver.hpp"
#include "git/repository.hpp"
#include "http/server.hpp"
#include "system/or_throw.hpp"
#include "system/process.hpp"
#include "text/plain.hpp"
#include "workspace/project_check.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// Whether Stemma could write in the folder, making it first if need be.
void require_writable(const fs::path& folder, std::string_view cure) {
    fs::path existing = folder;
    while (!fs::exists(existing)) existing = existing.parent_path();
    if (!fs::is_directory(existing) || access(existing.c_str(), W_OK | X_OK) != 0)
        throw std::runtime_error(fmt::format("{} is not a folder that you can write in. {}", existing.string(), cure));
    constexpr std::uint64_t least_free_bytes = 100'000'000;
    if (const std::uint64_t free = fs::space(existing).available; free < least_free_bytes)
        throw std::runtime_error(
            fmt::format("The disk of {} has only {} free. Make room.", folder.string(), spell_bytes(free)));
}

/// Each check gives what it found, or throws what is wrong together with the cure.
class Doctor {
public:
    explicit Doctor(const ServeFlags& flags) : flags_(flags) {}

    bool run() {
        examine("Project", &Doctor::project);
        examine("Files", &Doctor::files);
        examine("Data", &Doctor::data);
        examine("Database", &Doctor::database);
        if (!examine("Config", &Doctor::config)) return false;
        examine("Port", &Doctor::port);
        if (examine("Model", &Doctor::model) && ascii_lower(trim(settings_.driver)) == "local")
            examine("Runtime", &Doctor::runtime);
        return is_healthy_;
    }

private:
    bool examine(std::string_view subject, const std::function<std::string(Doctor*)>& check) {
        const auto print = [&](std::string_view verdict, std::string_view finding) {
            std::cout << fmt::format("{:<7}{:<10}{}\n", verdict, subject, one_line(finding)) << std::flush;
        };
        try {
            print("ok", check(this));
            return true;
        } catch (const std::exception& fault) {
            print("FAULT", fault.what());
            return is_healthy_ = false;
        }
    }

    [[nodiscard]] std::string project() const {
        const fs::path folder = flags_.project_folder();
        require_writable(folder, "Documents are saved there: change its permissions, or name another folder.");
        const std::string branch = current_branch(folder);
        return branch.empty() ? folder.string() : fmt::format("{}, on branch {}", folder.string(), branch);
    }

    [[nodiscard]] std::string files() const {
        const fs::path folder = flags_.project_folder();
        const ProjectSettings settings = Store::find_settings(flags_.database_file(), folder);
        return or_throw(check_project(folder, settings.document_folders));
    }

    [[nodiscard]] std::string data() const {
        require_writable(flags_.data_folder(), "Change its permissions, or pass --data DIR.");
        std::ignore = known_token(flags_.data_folder());
        if (const std::string warning = network_disk_warning(flags_.data_folder()); !warning.empty())
            throw std::runtime_error(warning);
        return flags_.data_folder().string();
    }

    [[nodiscard]] std::string database() const {
        const fs::path file = flags_.database_file();
        if (!fs::exists(file)) return "None yet";
        if (const std::string fault = Store::check_integrity(file); !fault.empty())
            throw std::runtime_error(fmt::format("{}: {}", file.string(), fault));
        return fmt::format("Sound, {}", spell_bytes(fs::file_size(file)));
    }

    std::string config() {
        config_ = flags_.configure();
        return fs::exists(flags_.config_file()) ? flags_.config_file().string() : "None, so the defaults hold";
    }

    [[nodiscard]] std::string port() const {
        if (const auto relay = RelayClient::find(flags_.data_folder()))
            return "Stemma is running at " + relay->page_origin;
        const HttpServer trial(config_.host, config_.port, config_.tls);
        return fmt::format("{} is free", trial.port());
    }

    DriverHost host() {
        return {unused_, "", flags_.data_folder(), config_.claude_program, config_.llama_program, config_.limits};
    }

    std::string model() {
        settings_ = SavedModelChoice::read(flags_.data_folder()).settings_at_start(driver_settings(config_));
        if (settings_.driver.empty()) return "None is chosen yet. The app asks when it opens.";
        const auto works =
            make_driver(settings_, host()).and_then([](const auto& driver) { return driver->check({}); });
        if (!works) throw std::runtime_error(fmt::format("{}: {}", settings_.driver, works.error().message));
        return settings_.model.empty() ? settings_.driver : fmt::format("{}, {}", settings_.driver, settings_.model);
    }

    std::string runtime() { return or_throw(local::measure(settings_, host())); }

    const ServeFlags& flags_;
    Config config_;
    DriverSettings settings_;
    McpEndpoint unused_;
    bool is_healthy_ = true;
};

}  // namespace

bool run_doctor(const ServeFlags& flags) {
    allow_open_files(0);
    return Doctor(flags).run();
}

}  // namespace stemma
