#include "store/snapshots.hpp"

#include <ranges>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "system/clock.hpp"
#include "system/jobs.hpp"
#include "system/log.hpp"
#include "system/metrics.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// The folder may hold other files, which are not the relay's to change or remove.
bool is_snapshot(const fs::path& path) {
    static const RE2 name(R"(stemma-\d{4}-\d\d-\d\d\.db(\.unfinished.*)?)");
    return RE2::FullMatch(path.filename().native(), name);
}

void prune_snapshots(const fs::path& folder, const fs::path& today, std::size_t keep) {
    std::set<fs::path, std::greater<>> earlier;
    for (const fs::path& path : fs::directory_iterator(folder)) {
        if (path == today || !is_snapshot(path)) continue;
        path.extension() == ".db" ? earlier.insert(path).second : fs::remove(path);
    }
    for (const fs::path& path : earlier | std::views::drop(keep - 1)) fs::remove(path);
}

void take_snapshot(const fs::path& database, const fs::path& file, const BackupSettings& settings,
                   const std::stop_token& stop) {
    if (fs::create_directories(file.parent_path())) fs::permissions(file.parent_path(), fs::perms::owner_all);
    // A snapshot must not be what fills the disk.
    if (const auto needed = 2 * database_bytes(database); fs::space(file.parent_path()).available < needed)
        throw std::runtime_error(fmt::format("{} needs {} free.", file.parent_path().string(), spell_bytes(needed)));
    back_up(database, file, settings, stop);
    write_log(LogLevel::info, "snapshot taken", {{"file", file.string()}, {"bytes", fs::file_size(file)}});
}

double written_at(const fs::path& file) {
    const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file));
    return std::chrono::duration<double>(time.time_since_epoch()).count();
}

std::vector<fs::path> kept_copies(const fs::path& database, const fs::path& folder) {
    std::vector<fs::path> files = displaced_databases(database.parent_path());
    if (!fs::is_directory(folder)) return files;
    for (const fs::path& path : fs::directory_iterator(folder)) {
        if (is_snapshot(path) && path.extension() == ".db") files.push_back(path);
    }
    return files;
}

/// `done` has the messages that all copies are already rid of.
void erase_from_copies(Store& store, const fs::path& folder, std::map<SessionId, std::set<MessageId>>& done) {
    Erasures due = store.erasures();
    auto all = due.messages;
    std::erase_if(due.messages, [&](const auto& each) { return done[each.first] == each.second; });
    bool all_erased = true;
    for (const fs::path& file : kept_copies(store.file(), folder)) {
        try {
            erase_from_backup(file, due);
        } catch (const std::exception& failure) {
            all_erased = false;
            write_log(LogLevel::error, "erasing failed", {{"file", file.string()}, {"cause", failure.what()}});
        }
    }
    if (all_erased) done = std::move(all);
}

/// Until the time is over or more is erased. False on `stop`.
bool await_erasure(const Store& store, std::size_t count, const std::stop_token& stop) {
    const auto due = std::chrono::steady_clock::now() + std::chrono::minutes(15);
    while (store.erasure_count() == count && std::chrono::steady_clock::now() < due) {
        if (!sleep_for(std::chrono::milliseconds(500), stop)) return store.erasure_count() != count;
    }
    return true;
}

}  // namespace

void keep_snapshots(Store& store, const SnapshotSettings& settings,
                    const std::function<BackupSettings()>& backup_settings, const std::stop_token& stop) {
    const fs::path database = store.file();
    const fs::path folder = database.parent_path() / settings.folder;
    if (settings.keep > 0) metrics::set(metrics::snapshot_time, 0);
    std::map<SessionId, std::set<MessageId>> erased;
    std::size_t erasure_count = 0;
    do {
        erasure_count = store.erasure_count();
        try {
            erase_from_copies(store, folder, erased);
            if (settings.keep == 0) continue;
            const fs::path today = folder / fmt::format("stemma-{:.10}.db", to_iso(now()));
            if (!fs::exists(today)) take_snapshot(database, today, backup_settings(), stop);
            prune_snapshots(folder, today, settings.keep);
            metrics::set(metrics::snapshot_time, written_at(today));
        } catch (const std::exception& failure) {
            if (!stop.stop_requested()) write_log(LogLevel::error, "snapshot failed", {{"cause", failure.what()}});
        }
    } while (await_erasure(store, erasure_count, stop));
}

}  // namespace stemma
