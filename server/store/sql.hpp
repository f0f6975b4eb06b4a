#pragma once

#include <map>
#include <string>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "base/json.hpp"

// Statements with their values bound in order.
namespace stemma::sql {

template <typename... Values>
[[nodiscard]] SQLite::Statement query(const SQLite::Database& database, const char* text, const Values&... values) {
    SQLite::Statement statement(database, text);
    [[maybe_unused]] int index = 0;
    (statement.bind(++index, values), ...);
    return statement;
}

/// While one lives, `run` prepares each statement of its connection only once.
class StatementCache {
public:
    explicit StatementCache(const SQLite::Database& database) : database_(database) {
        sqlite3_set_clientdata(database_.getHandle(), name, this, nullptr);
    }
    StatementCache(const StatementCache&) = delete;
    StatementCache& operator=(const StatementCache&) = delete;
    ~StatementCache() { sqlite3_set_clientdata(database_.getHandle(), name, nullptr, nullptr); }

    [[nodiscard]] static StatementCache* of(const SQLite::Database& database) {
        return static_cast<StatementCache*>(sqlite3_get_clientdata(database.getHandle(), name));
    }
    [[nodiscard]] SQLite::Statement& prepared(const char* text) {
        return statements_.try_emplace(text, database_, text).first->second;
    }

private:
    static constexpr const char* name = "statements";
    const SQLite::Database& database_;
    std::map<std::string, SQLite::Statement> statements_;
};

template <typename... Values>
void run(const SQLite::Database& database, const char* text, const Values&... values) {
    StatementCache* cache = StatementCache::of(database);
    if (cache == nullptr) return void(query(database, text, values...).exec());
    SQLite::Statement& statement = cache->prepared(text);
    [[maybe_unused]] int index = 0;
    (statement.bind(++index, values), ...);
    statement.exec();
    statement.reset();
}

[[nodiscard]] inline std::string text_at(const SQLite::Statement& row, int column) {
    return row.getColumn(column).getString();
}

/// The first column of every row.
template <typename Id>
[[nodiscard]] std::vector<Id> ids(SQLite::Statement rows) {
    std::vector<Id> found;
    while (rows.executeStep()) found.emplace_back(text_at(rows, 0));
    return found;
}

[[nodiscard]] inline Json json_at(const SQLite::Statement& row, int column) {
    return Json::parse(text_at(row, column));
}

}  // namespace stemma::sql
