#pragma once

#include "workspace/workspace.hpp"

namespace stemma {

/// A project's folder that no relay serves.
struct LoneProject final : Workspace {
    explicit LoneProject(const std::filesystem::path& folder, std::vector<std::filesystem::path> off_limits = {},
                         ProjectSettings settings = {})
        : Workspace(folder, std::move(off_limits)), chosen(std::move(settings)) {}

    [[nodiscard]] ProjectSettings settings() const override { return chosen; }
    [[nodiscard]] bool is_shared_by_another(const SessionState& /*state*/, const std::string& /*path*/) const override {
        return false;
    }

    ProjectSettings chosen;
};

}  // namespace stemma
