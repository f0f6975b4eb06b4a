#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "memory/adr.hpp"
#include "workspace/project_files.hpp"

namespace stemma {

/// The decisions that a project's files hold, as far as a model may read those. Thread-safe.
class DecisionFiles {
public:
    /// `root` is canonical. `files` outlives this.
    DecisionFiles(std::filesystem::path root, const ProjectFiles& files) : root_(std::move(root)), files_(files) {}

    /// A file is parsed again only when it has changed.
    [[nodiscard]] std::vector<Adr> adrs() const;
    /// Those of the feature's handoff record, if it has one.
    [[nodiscard]] StandingDecisions of_feature(const std::string& feature_path) const;

    /// Writes the project's next ADR, and gives its path. It replaces no file.
    [[nodiscard]] Result<std::string> add_adr(const StandingDecision& decision,
                                              const std::vector<Decision>& rejected) const;

private:
    struct Parsed {
        std::filesystem::file_time_type changed_at;
        std::uintmax_t size = 0;
        std::optional<Adr> adr;
    };

    /// The ones that the project's settings name come first, even if they do not exist yet.
    [[nodiscard]] std::vector<std::string> folders() const;

    std::filesystem::path root_;
    const ProjectFiles& files_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Parsed> cache_;
};

}  // namespace stemma
