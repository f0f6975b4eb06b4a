#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/config.hpp"
#include "disk/data_folder.hpp"

namespace stemma {

/// What `serve` is given. `doctor` takes the same, to judge the same relay.
struct ServeFlags {
    std::filesystem::path folder;
    std::filesystem::path data;
    std::filesystem::path config;
    std::optional<std::string> host;
    std::optional<std::uint16_t> port;
    std::optional<std::string> driver;
    std::optional<std::string> model;
    std::optional<std::string> base_url;
    bool no_open = false;

    /// The one named, or the current one. Where that is plainly no project, a folder under Documents, which may not
    /// exist yet.
    [[nodiscard]] std::filesystem::path project_folder() const;
    [[nodiscard]] std::filesystem::path data_folder() const;
    [[nodiscard]] std::filesystem::path database_file() const { return data_folder() / DataFolder::database_file; }
    [[nodiscard]] std::filesystem::path config_file() const;
    /// The config file, overridden by the flags. Throws, with a message for a person, if it is invalid.
    [[nodiscard]] Config configure() const;
    /// What no model may read, even if it lies in a project.
    [[nodiscard]] std::vector<std::filesystem::path> private_paths(const Config& merged) const;
};

/// Whether the folder is the home folder or holds it, and so has far more in it than a project.
[[nodiscard]] bool holds_home(const std::filesystem::path& folder);
/// The project for work that starts in no project. It may not exist yet.
[[nodiscard]] std::filesystem::path spare_project();

[[nodiscard]] DriverSettings driver_settings(const Config& config);

}  // namespace stemma
