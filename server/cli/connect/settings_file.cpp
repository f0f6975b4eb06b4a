#include "cli/connect/settings_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "disk/text_file.hpp"
#include "system/or_throw.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// Also follows a link to a file that is still to be made.
fs::path behind_links(fs::path path) {
    constexpr int most_links = 40;
    for (int followed = 0; followed < most_links && fs::is_symlink(path); ++followed)
        path = path.parent_path() / fs::read_symlink(path);
    return path;
}

void check_written(std::error_code failure) {
    if (failure) throw std::runtime_error("It could not be written: " + failure.message() + '.');
}

}  // namespace

std::string read_settings_file(const fs::path& path) {
    constexpr std::size_t max_bytes = std::size_t{64} << 20U;
    return fs::exists(path) ? or_throw(read_bytes(behind_links(path), "It", max_bytes)) : "";
}

void require_writable(const fs::path& path) {
    if (!fs::exists(path)) return;
    if ((fs::status(path).permissions() & fs::perms::owner_write) == fs::perms::none || access(path.c_str(), W_OK) != 0)
        throw std::runtime_error("It is read-only.");
}

void write_settings_file(const fs::path& path, const std::string& before, const std::string& after) {
    const fs::path file = behind_links(path);
    check_written(create_folders(file.parent_path()));
    struct stat old{};
    const bool exists = stat(file.c_str(), &old) == 0;
    const TemporaryPath staged(file.parent_path() / (".stemma-" + random_uuid()));
    check_written(create_file(staged.path(), after, fs::perms::owner_read | fs::perms::owner_write));
    if (exists) {
        // Under sudo, the file would become root's. Anyone else may be refused the group, which is no reason to stop.
        std::ignore = chown(staged.path().c_str(), old.st_uid, old.st_gid);
        fs::permissions(staged.path(), fs::status(file).permissions());
    }
    if (read_settings_file(path) != before)
        throw std::runtime_error("Another program has just changed it. Run this again.");
    fs::rename(staged.path(), file);
}

}  // namespace stemma
