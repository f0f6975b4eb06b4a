#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "system/data_folder.hpp"

// Copies of the database. Each function throws, with a message for a person, if it cannot do its job.
namespace stemma {

/// Writes one moment of a database, which may be in use, to a new file. The file appears whole or not at all.
void back_up(const std::filesystem::path& database, const std::filesystem::path& file,
             const std::stop_token& stop = {});

/// Checks a backup, and makes a copy of it the folder's database. Gives the new name of the one that was there.
std::optional<std::filesystem::path> restore_backup(const std::filesystem::path& file, const DataFolder& data);

/// With its write-ahead log.
[[nodiscard]] std::uintmax_t database_bytes(const std::filesystem::path& database);

}  // namespace stemma
