#include "store/snapshots.hpp"

#include <format>
#include <ranges>
#include <set>

#include <re2/re2.h>

#include "store/backup.hpp"
#include "system/clock.hpp"
#include "system/jobs.hpp"
#include "system/log.hpp"
#include "system/metrics.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// The folder may hold other files, which are not the relay's to remove.
void prune_snapshots(const fs::path& folder, const fs::path& today, std::size_t keep) {
    const RE2 name(R"(stemma-\d{4}-\d\d-\d\d\.db(\.unfinished.*)?)");
    std::set<fs::path, std::greater<>> earlier;
    for (const fs::path& path : fs::directory_iterator(folder)) {
        if (path == today || !RE2::FullMatch(path.filename().native(), name)) continue;
        path.extension() == ".db" ? earlier.insert(path).second : fs::remove(path);
    }
    for (const fs::path& path : earlier | std::views::drop(keep - 1)) fs::remove(path);
}

void take_snapshot(const fs::path& database, const fs::path& file, const std::stop_token& stop) {
    if (fs::create_directories(file.parent_path())) fs::permissions(file.parent_path(), fs::perms::owner_all);
    // A snapshot must not be what fills the disk.
    if (const auto needed = 2 * database_bytes(database); fs::space(file.parent_path()).available < needed)
        throw std::runtime_error(std::format("{} needs {} free.", file.parent_path().string(), spell_bytes(needed)));
    back_up(database, file, stop);
    write_log(LogLevel::info, "snapshot taken", {{"file", file.string()}, {"bytes", fs::file_size(file)}});
}

double written_at(const fs::path& file) {
    const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file));
    return std::chrono::duration<double>(time.time_since_epoch()).count();
}

}  // namespace

void keep_snapshots(const fs::path& database, const SnapshotSettings& settings, const std::stop_token& stop) {
    if (settings.keep == 0) return;
    const fs::path folder = database.parent_path() / settings.folder;
    metrics::set(metrics::snapshot_time, 0);
    do {
        try {
            const fs::path today = folder / std::format("stemma-{:.10}.db", to_iso(now()));
            if (!fs::exists(today)) take_snapshot(database, today, stop);
            prune_snapshots(folder, today, settings.keep);
            metrics::set(metrics::snapshot_time, written_at(today));
        } catch (const std::exception& failure) {
            if (!stop.stop_requested()) write_log(LogLevel::error, "snapshot failed", {{"cause", failure.what()}});
        }
    } while (sleep_for(std::chrono::minutes(15), stop));
}

}  // namespace stemma
