#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "cli/serve_flags.hpp"
#include "http/tool_server.hpp"
#include "protocol/project_settings.hpp"

namespace stemma {

/// The model that would review in a project, for a command that calls it by itself. It changes nothing in the data
/// folder's settings, and works beside a running relay.
class CommandModel {
public:
    /// The flags' model if they name one. Otherwise the project's reviewer, as the running relay or the data folder has
    /// it. Throws, with a message for a person, if a file of settings is invalid.
    CommandModel(const ServeFlags& flags, const std::filesystem::path& project);

    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const ProjectSettings& project_settings() const { return project_settings_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// It must not outlive this. `no_model` if none is chosen.
    [[nodiscard]] const Result<std::shared_ptr<Driver>>& driver() const { return driver_; }

private:
    Config config_;
    ProjectSettings project_settings_;
    std::string name_;
    McpEndpoint tools_;
    std::optional<ToolServer> tool_server_;
    Result<std::shared_ptr<Driver>> driver_ = refuse(ErrorCode::no_model);
};

}  // namespace stemma
