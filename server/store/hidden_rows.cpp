#include "store/hidden_rows.hpp"

#include <chrono>

#include <fmt/format.h>

#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

std::vector<SessionId> hidden_sessions_in(const SQLite::Database& database) {
    // It steps from one log to the next, where DISTINCT would read every event's key.
    return sql::ids<SessionId>(sql::query(database, R"sql(
        WITH RECURSIVE logs (id) AS (
            SELECT min(session_id) FROM events
            UNION ALL SELECT (SELECT min(session_id) FROM events WHERE session_id > id) FROM logs WHERE id NOT NULL)
        SELECT id FROM logs WHERE id NOT NULL AND id NOT IN (SELECT id FROM brainstorm_sessions))sql"));
}

bool has_hidden_rows(const SQLite::Database& database, const SessionId& session_id) {
    return sql::query(database, R"sql(
        SELECT 1 FROM events
        WHERE session_id = ?1 AND NOT EXISTS (SELECT 1 FROM brainstorm_sessions WHERE id = ?1) LIMIT 1)sql",
                      session_id)
        .executeStep();
}

/// A session's rows in one table.
struct RowsToDelete {
    std::string statement;             ///< Deletes one, given the session's id and one of `places`.
    std::vector<std::int64_t> places;  ///< The last goes first.
};

RowsToDelete rows_in(const SQLite::Database& database, const SQLite::Statement& table, const SessionId& session_id) {
    const std::string rows = fmt::format("{} WHERE {} = ?1", sql::text_at(table, 0), sql::text_at(table, 1));
    const bool has_rowid = table.isColumnNull(2);
    // In the order in which they are stored, so that a page is written once. Without a rowid, that is the first each
    // time.
    RowsToDelete found{has_rowid ? fmt::format("DELETE FROM {} AND rowid = ?2", rows)
                                 : fmt::format("DELETE FROM {2} WHERE ({1}) = (SELECT {1} FROM {0} LIMIT 1 OFFSET ?2)",
                                               rows, sql::text_at(table, 2), sql::text_at(table, 0))};
    const std::string places = fmt::format("SELECT {} FROM {} ORDER BY 1 DESC", has_rowid ? "rowid" : "0", rows);
    for (auto row = sql::query(database, places.c_str(), session_id); row.executeStep();)
        found.places.push_back(row.getColumn(0).getInt64());
    return found;
}

/// From every table that names a session. The events come first, and so go last.
std::vector<RowsToDelete> rows_of_session(const SQLite::Database& database, const SessionId& session_id) {
    auto table = sql::query(database, R"sql(
        SELECT tables.name, keys."from",
               iif(tables.wr, (SELECT group_concat(name) FROM pragma_table_info(tables.name) WHERE pk), NULL)
        FROM pragma_table_list AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE keys."table" = 'brainstorm_sessions' ORDER BY tables.name != 'events')sql");
    std::vector<RowsToDelete> all;
    while (table.executeStep()) all.push_back(rows_in(database, table, session_id));
    std::erase_if(all, [](const RowsToDelete& rows) { return rows.places.empty(); });
    return all;
}

void delete_for_a_while(SQLite::Database& database, const SessionId& session_id, std::vector<RowsToDelete>& left) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
    sql::StatementCache statements(database);
    do {
        RowsToDelete& rows = left.back();
        sql::run(database, rows.statement.c_str(), session_id, rows.places.back());
        rows.places.pop_back();
        if (rows.places.empty()) left.pop_back();
    } while (!left.empty() && std::chrono::steady_clock::now() < until);
}

}  // namespace

WithoutForeignKeys::WithoutForeignKeys(SQLite::Database& database) : database_(database) {
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_ENABLE_FKEY, 0, nullptr);
}

WithoutForeignKeys::~WithoutForeignKeys() {
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
}

void delete_hidden_rows(SQLite::Database& backup) {
    for (const SessionId& session_id : hidden_sessions_in(backup)) {
        for (auto left = rows_of_session(backup, session_id); !left.empty();)
            delete_for_a_while(backup, session_id, left);
    }
}

std::vector<SessionId> Store::hidden_sessions() { return hidden_sessions_in(*readers_.borrow()); }

void Store::discard_hidden(const SessionId& session_id) {
    if (!has_hidden_rows(*readers_.borrow(), session_id)) return;
    for (auto left = rows_of_session(*readers_.borrow(), session_id); !left.empty();) {
        const std::scoped_lock lock(mutex_);
        SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
        delete_for_a_while(*database_, session_id, left);
        transaction.commit();
    }
    const std::scoped_lock lock(mutex_);
    note_erasure();
}

}  // namespace stemma
