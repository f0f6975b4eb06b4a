#include "disk/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace stemma {

namespace fs = std::filesystem;

fs::path DataFolder::usual_path() {
    if (const fs::path data_home = environment_variable("XDG_DATA_HOME"); !data_home.empty())
        return data_home / "stemma";
    const fs::path home = environment_variable("HOME");
    if (home.empty()) throw std::runtime_error("HOME is not set, so there is no usual data folder. Pass --data DIR.");
#ifdef __APPLE__
    return home / "Library/Application Support/Stemma";
#else
    return home / ".local/share/stemma";
#endif
}

void DataFolder::create(const fs::path& path) {
    if (fs::create_directories(path)) fs::permissions(path, fs::perms::owner_all);
}

DataFolder::DataFolder(const fs::path& path) {
    create(path);
    path_ = fs::canonical(path);
    // The system lets go of the lock however the process ends.
    lock_.emplace(open((path_ / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!*lock_) throw std::system_error(last_system_error(), "Cannot write in " + path_.string());
    if (flock(lock_->number(), LOCK_EX | LOCK_NB) != 0) throw InUse("Another stemma is using " + path_.string() + '.');
    fs::remove(path_ / contact_file);
}

void DataFolder::write_secret(std::string_view name, std::string_view text) const {
    const fs::path staged = (path_ / name).concat(".new");
    unlink(staged.c_str());  // One that is there was left by a crash.
    if (const auto failure = create_file(staged, text, fs::perms::owner_read | fs::perms::owner_write))
        throw std::system_error(failure, "Cannot write " + staged.string());
    fs::rename(staged, path_ / name);
}

}  // namespace stemma
