#include "store/backup.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "disk/atomic_files.hpp"
#include "disk/file_system.hpp"
#include "store/erasures.hpp"
#include "store/migrations.hpp"
#include "store/sql.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr int copy_timeout_ms = 5000;
constexpr std::string_view displaced_prefix = "before-restore-";

fs::path with_ending(fs::path path, std::string_view ending) { return path += ending; }

void check_written(std::error_code failure, const fs::path& file) {
    if (failure) throw std::system_error(failure, "Cannot write " + file.string());
}

/// A copy of a database beside the file that it is to become. Only its owner can read it.
class StagedCopy {
public:
    explicit StagedCopy(const fs::path& file) : file_(fs::absolute(file)), path_(with_ending(file_, ".unfinished")) {
        discard();  // One that is there was left by a crash.
        check_written(create_file(path_, "", fs::perms::owner_read | fs::perms::owner_write), file_);
    }
    StagedCopy(const StagedCopy&) = delete;
    StagedCopy& operator=(const StagedCopy&) = delete;
    ~StagedCopy() { discard(); }

    // Unlike SQLite's backup API in steps, this is not started afresh by each write to the source.
    void copy(SQLite::Database& source) const {
        // Or the copy has stray duplicates of rows, which no erasure would reach.
        source.exec("PRAGMA secure_delete = ON");
        sql::run(source, "VACUUM INTO ?", path_.string());
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

    void sync() const {
        const FileDescriptor written(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
        if (flush_to_drive(written.number()) != 0) check_written(last_system_error(), file_);
    }

    void note_restore() const {
        SQLite::Database database(path_.string(), SQLite::OPEN_READWRITE);
        migrate(database);
        sql::run(database, "UPDATE relay SET restored_at = ?", now());
    }

    void finish() const {
        check_written(rename_if_free(path_, file_), file_);
        check_written(sync_folder(file_.parent_path()), file_);
    }

private:
    void discard() const {
        std::error_code ignored;
        for (const char* ending : {"", "-journal"}) fs::remove(with_ending(path_, ending), ignored);
    }

    fs::path file_;
    fs::path path_;
};

void check_backup(SQLite::Database& backup) {
    if (is_from_a_later_release(backup)) throw SQLite::Exception("a later version of Stemma wrote it");
    if (!backup.tableExists("relay") || !backup.tableExists("events"))
        throw SQLite::Exception("it is no backup of Stemma's");
    if (backup.execAndGet("PRAGMA integrity_check(1)").getString() != "ok") throw SQLite::Exception("it is damaged");
}

void add_settings(const fs::path& file, const BackupSettings& settings) {
    SQLite::Database backup(file.string(), SQLite::OPEN_READWRITE);
    backup.exec("CREATE TABLE kept_settings (open TEXT NOT NULL, sealed BLOB NOT NULL) STRICT");
    auto insert = sql::query(backup, "INSERT INTO kept_settings VALUES (?, ?)", settings.open);
    insert.bind(2, settings.sealed.data(), static_cast<int>(settings.sealed.size()));
    insert.exec();
}

BackupSettings take_settings(const fs::path& file) {
    SQLite::Database backup(file.string(), SQLite::OPEN_READWRITE);
    if (!backup.tableExists("kept_settings")) return {};
    BackupSettings settings;
    for (auto row = sql::query(backup, "SELECT open, sealed FROM kept_settings"); row.executeStep();)
        settings = {sql::text_at(row, 0), sql::text_at(row, 1)};
    backup.exec("PRAGMA secure_delete = ON; DROP TABLE kept_settings");
    return settings;
}

/// Not its erased sessions: getting one back is a reason to restore. None if it is missing or damaged, which is
/// another.
Erasures erased_messages_of(const fs::path& database) {
    try {
        SQLite::Database replaced(database.string(), SQLite::OPEN_READONLY, copy_timeout_ms);
        return {.messages = erasures_in(replaced).messages};
    } catch (const SQLite::Exception&) {
        return {};
    }
}

std::optional<fs::path> move_aside(const fs::path& database) {
    std::string time = to_iso(now());
    std::erase(time, ':');
    const fs::path aside = database.parent_path() / fmt::format("{}{}.db", displaced_prefix, time);
    // The write-ahead log first: left without its database, it would be taken for rubbish.
    for (const char* ending : {"-wal", "-shm", ""}) {
        if (fs::exists(with_ending(database, ending)))
            fs::rename(with_ending(database, ending), with_ending(aside, ending));
    }
    return fs::exists(aside) ? std::optional(aside) : std::nullopt;
}

}  // namespace

void back_up(const fs::path& database, const fs::path& file, const BackupSettings& settings,
             const std::stop_token& stop) {
    if (fs::exists(file)) throw std::runtime_error(file.string() + " exists. Name a new file, or remove that one.");
    try {
        SQLite::Database source(database.string(), SQLite::OPEN_READONLY, copy_timeout_ms);
        const auto is_stopped = [](void* token) {
            return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
        };
        std::stop_token token = stop;
        sqlite3_progress_handler(source.getHandle(), 10'000, is_stopped, &token);
        const StagedCopy staged(file);
        staged.copy(source);
        add_settings(staged.path(), settings);
        staged.sync();
        staged.finish();
    } catch (const SQLite::Exception& failure) {
        throw std::runtime_error(
            fmt::format("{} could not be copied to {}: {}.", database.string(), file.string(), failure.what()));
    }
}

RestoredBackup restore_backup(const fs::path& file, const DataFolder& data) {
    const fs::path database = data.path() / DataFolder::database_file;
    const StagedCopy staged(database);
    RestoredBackup restored;
    try {
        SQLite::Database backup(file.string(), SQLite::OPEN_READONLY, copy_timeout_ms);
        check_backup(backup);
        staged.copy(backup);
        staged.note_restore();
        restored.settings = take_settings(staged.path());
        erase_from_backup(staged.path(), erased_messages_of(database));
        carry_revocations(database, staged.path());
        staged.sync();
    } catch (const SQLite::Exception& failure) {
        throw std::runtime_error(
            fmt::format("{} cannot be restored: {}. Nothing was changed.", file.string(), failure.what()));
    }
    restored.displaced = move_aside(database);
    staged.finish();
    return restored;
}

std::vector<fs::path> displaced_databases(const fs::path& data_folder) {
    std::vector<fs::path> files;
    for (const fs::path& path : fs::directory_iterator(data_folder)) {
        if (path.filename().native().starts_with(displaced_prefix) && path.extension() == ".db") files.push_back(path);
    }
    return files;
}

std::uintmax_t database_bytes(const fs::path& database) {
    std::error_code missing;
    const std::uintmax_t log_bytes = fs::file_size(with_ending(database, "-wal"), missing);
    return fs::file_size(database) + (missing ? 0 : log_bytes);
}

}  // namespace stemma
