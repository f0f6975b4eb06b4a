#include "store/hidden_rows.hpp"

#include <chrono>
#include <format>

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

/// For each table that a session has rows in, the statement that deletes one of them.
std::vector<std::string> row_deletions(const SQLite::Database& database) {
    auto table = sql::query(database, R"sql(
        SELECT tables.name, keys."from",
               iif(tables.wr, (SELECT group_concat(name) FROM pragma_table_info(tables.name) WHERE pk), 'rowid')
        FROM pragma_table_list AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE keys."table" = 'brainstorm_sessions' ORDER BY tables.name = 'events')sql");
    std::vector<std::string> statements;
    while (table.executeStep()) {
        statements.push_back(std::format("DELETE FROM {0} WHERE ({2}) = (SELECT {2} FROM {0} WHERE {1} = ? LIMIT 1)",
                                         sql::text_at(table, 0), sql::text_at(table, 1), sql::text_at(table, 2)));
    }
    return statements;
}

/// Takes from `deletions` those that have no row left.
void delete_for_a_while(SQLite::Database& database, const SessionId& session_id,
                        std::span<const std::string>& deletions) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
    sql::StatementCache statements(database);
    do {
        sql::run(database, deletions.front().c_str(), session_id);
        if (database.getChanges() == 0) deletions = deletions.subspan(1);
    } while (!deletions.empty() && std::chrono::steady_clock::now() < until);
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
        const std::vector<std::string> all = row_deletions(backup);
        for (std::span left(all); !left.empty();) delete_for_a_while(backup, session_id, left);
    }
}

std::vector<SessionId> Store::hidden_sessions() { return hidden_sessions_in(*readers_.borrow()); }

void Store::discard_hidden(const SessionId& session_id) {
    if (!has_hidden_rows(*readers_.borrow(), session_id)) return;
    const std::vector<std::string> all = row_deletions(*readers_.borrow());
    for (std::span left(all); !left.empty();) {
        const std::scoped_lock lock(mutex_);
        SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
        delete_for_a_while(*database_, session_id, left);
        transaction.commit();
    }
    const std::scoped_lock lock(mutex_);
    note_erasure();
}

}  // namespace stemma
