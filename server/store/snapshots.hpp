#pragma once

#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>

namespace stemma {

/// The config file's `[snapshots]` table.
struct SnapshotSettings {
    std::size_t keep = 7;              ///< 0 takes none.
    std::string folder = "snapshots";  ///< Unless it is absolute, beside the database.

    void fields(this auto& self, auto& field) {
        field("keep", self.keep);
        field("folder", self.folder);
    }
};

/// Backs the database up once on each day, in UTC, and removes the oldest of those backups. Runs until `stop`.
void keep_snapshots(const std::filesystem::path& database, const SnapshotSettings& settings,
                    const std::stop_token& stop);

}  // namespace stemma
