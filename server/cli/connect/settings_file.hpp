#pragma once

#include <filesystem>
#include <string>

// Another program's settings on disk. Each function throws, with a message for a person, if it fails.
namespace stemma {

/// Empty if there is no such file.
[[nodiscard]] std::string read_settings_file(const std::filesystem::path& path);

void require_writable(const std::filesystem::path& path);

/// Replaces the file whole, unless it no longer holds `before`. A link stays one, and the permissions stay.
void write_settings_file(const std::filesystem::path& path, const std::string& before, const std::string& after);

}  // namespace stemma
