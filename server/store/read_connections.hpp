#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace SQLite {
class Database;
}

namespace stemma {

/// Connections that only read. Each sees the last commit, and waits for no write that is under way. Thread-safe.
class ReadConnections {
public:
    /// It goes back when this ends. Hold one at a time.
    using Borrowed = std::unique_ptr<SQLite::Database, std::function<void(SQLite::Database*)>>;

    ReadConnections(const std::filesystem::path& file, int busy_timeout_ms);
    ~ReadConnections();

    [[nodiscard]] Borrowed borrow();

private:
    std::vector<std::unique_ptr<SQLite::Database>> all_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::vector<SQLite::Database*> idle_;
};

}  // namespace stemma
