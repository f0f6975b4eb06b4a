#include "store/read_connections.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

namespace stemma {

ReadConnections::ReadConnections(const std::filesystem::path& file, int busy_timeout_ms) {
    constexpr std::size_t count = 8;
    while (all_.size() < count) {
        all_.push_back(std::make_unique<SQLite::Database>(file.string(), SQLite::OPEN_READONLY, busy_timeout_ms));
        idle_.push_back(all_.back().get());
    }
}

ReadConnections::~ReadConnections() = default;

ReadConnections::Borrowed ReadConnections::borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return !idle_.empty(); });
    SQLite::Database* warmest = idle_.back();
    idle_.pop_back();
    return {warmest, [this](SQLite::Database* database) {
                const std::scoped_lock returning(mutex_);
                idle_.push_back(database);
                returned_.notify_one();
            }};
}

}  // namespace stemma
