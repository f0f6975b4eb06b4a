#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "import/import_session.hpp"

namespace stemma {

/// Is told often how far an import has come. Returns whether it should go on.
using ImportWatcher = std::function<bool(const ImportProgress&)>;

/// Imports all that is readable in a zip, JSON, Word or markdown file, holding one conversation in memory at a time.
/// `name` is what the person calls the file.
[[nodiscard]] ImportReport import_file(const std::filesystem::path& path, const std::string& name,
                                       const ImportTarget& target, const ImportWatcher& watch);

}  // namespace stemma
