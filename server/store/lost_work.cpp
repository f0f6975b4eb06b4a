// What tells whether a browser has something that this database, restored from a backup, has lost.

#include "store/sql.hpp"
#include "store/store.hpp"
#include "system/clock.hpp"

namespace stemma {

bool Store::has_lost(const SessionId& session_id, const Cursor& event) {
    const auto database = readers_.borrow();
    return !sql::query(*database, R"sql(
        SELECT 1 FROM brainstorm_sessions JOIN events ON session_id = id
        WHERE id = ?1 AND seq = ?2 AND payload ->> 'id' = ?3
        UNION ALL SELECT 1 FROM tombstones WHERE session_id = ?1)sql",
                       session_id, event.seq, event.event_id)
                .executeStep();
}

SavedNotes Store::saved_notes(const ProjectId& project_id, Timestamp until) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT notes, saved_at FROM saved_notes WHERE profile_id = ? AND saved_at <= ?
        ORDER BY saved_at DESC LIMIT 1)sql",
                          project_id, until);
    return row.executeStep() ? SavedNotes{sql::text_at(row, 0), row.getColumn(1).getInt64()} : SavedNotes{};
}

void Store::save_notes(const ProjectId& project_id, const std::string& notes) {
    const std::scoped_lock lock(mutex_);
    sql::run(*database_, R"sql(
        INSERT INTO saved_notes
        SELECT ?1, max(?2, coalesce(max(saved_at), 0) + 1), ?3 FROM saved_notes WHERE profile_id = ?1)sql",
             project_id, now(), notes);
}

}  // namespace stemma
