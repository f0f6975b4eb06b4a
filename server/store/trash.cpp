// Deleted sessions, until they are restored or erased.

#include "store/hidden_rows.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

void announce_in_feed(SQLite::Database& database, const SessionId& session_id) {
    sql::run(database, "UPDATE brainstorm_sessions SET position = ? WHERE id = ?", note_change(database), session_id);
}

bool take_from_trash(SQLite::Database& database, const SessionId& session_id) {
    return sql::query(database, "DELETE FROM trash WHERE session_id = ?", session_id).exec() == 1;
}

}  // namespace

void Store::move_to_trash(const SessionId& session_id, Timestamp at) {
    const std::scoped_lock lock(mutex_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    sql::run(*database_, "INSERT INTO trash VALUES (?, ?)", session_id, to_iso(at));
    announce_in_feed(*database_, session_id);
    transaction.commit();
}

std::vector<TrashedSession> Store::trash() {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT deleted_at, session.* FROM trash JOIN brainstorm_sessions AS session ON session.id = session_id
        ORDER BY position DESC)sql");
    std::vector<TrashedSession> sessions;
    while (row.executeStep()) sessions.push_back({summary_in(row), from_iso(sql::text_at(row, 0)).value()});
    return sessions;
}

bool Store::restore(const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (!take_from_trash(*database_, session_id)) return false;
    announce_in_feed(*database_, session_id);
    transaction.commit();
    return true;
}

bool Store::erase(const SessionId& session_id) {
    if (!leave_tombstone(session_id)) return false;
    discard_hidden(session_id);
    return true;
}

bool Store::leave_tombstone(const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    const WithoutForeignKeys rows_stay(*database_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (!take_from_trash(*database_, session_id)) return false;
    sql::run(*database_, R"sql(
        INSERT INTO tombstones SELECT id, profile_id, ?, author, private, withdrawn
        FROM brainstorm_sessions WHERE id = ?)sql",
             note_change(*database_), session_id);
    sql::run(*database_, "DELETE FROM brainstorm_sessions WHERE id = ?", session_id);
    transaction.commit();
    return true;
}

bool Store::was_deleted(const SessionId& session_id) {
    const auto database = readers_.borrow();
    return sql::query(*database,
                      "SELECT 1 FROM trash WHERE session_id = ?1 UNION SELECT 1 FROM tombstones WHERE session_id = ?1",
                      session_id)
        .executeStep();
}

}  // namespace stemma
