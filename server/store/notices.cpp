// Each person's list of what needs them.

#include "store/notices.hpp"

#include "base/fields.hpp"
#include "base/names.hpp"
#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

constexpr int max_notices_kept = 1000;  // For each person.

void note_lapses(SQLite::Database& database, const SessionState& state) {
    std::vector<std::int64_t> lapsed;
    auto row = sql::query(database, R"sql(
        SELECT rowid, account, seq, artifact_id, kind FROM notices
        WHERE session_id = ? AND NOT lapsed AND kind IN ('review', 'changes_requested'))sql",
                          state.id);
    while (row.executeStep()) {
        const Notice notice{sql::text_at(row, 1),
                            row.getColumn(2).getInt64(),
                            sql::text_at(row, 3),
                            {.kind = from_name<NoticeKind>(sql::text_at(row, 4)).value_or(NoticeKind::review)}};
        if (!still_stands(state, notice)) lapsed.push_back(row.getColumn(0).getInt64());
    }
    for (const std::int64_t id : lapsed) sql::run(database, "UPDATE notices SET lapsed = 1 WHERE rowid = ?", id);
}

}  // namespace

void update_notices(SQLite::Database& database, const SessionState& state, std::span<const Notice> added) {
    for (const Notice& notice : added) {
        const InboxEntry& entry = notice.entry;
        sql::run(database, "INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0)", notice.account, entry.id,
                 state.id, notice.seq, notice.artifact_id, std::string(name_of(entry.kind)), entry.by,
                 dump_json(write_fields(entry)));
        sql::run(database, R"sql(
            DELETE FROM notices WHERE rowid IN (
                SELECT rowid FROM notices WHERE account = ? AND kind IN ('mention', 'reply', 'comment')
                ORDER BY rowid DESC LIMIT -1 OFFSET ?))sql",
                 notice.account, max_notices_kept);
    }
    note_lapses(database, state);
}

std::vector<std::string> Store::review_askers(const SessionId& session_id, const ArtifactId& artifact_id) {
    const auto database = readers_.borrow();
    return sql::ids<std::string>(sql::query(
        *database, "SELECT DISTINCT sender FROM notices WHERE session_id = ? AND artifact_id = ? AND kind = 'review'",
        session_id, artifact_id));
}

std::vector<InboxEntry> Store::inbox(const Rights& reader) {
    constexpr std::size_t max_entries = 200;
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT profile_id, author, private, entry, coalesce(document.title, topic), is_read FROM notices
        JOIN brainstorm_sessions AS session ON session.id = notices.session_id
        JOIN profiles ON profiles.id = profile_id
        LEFT JOIN brainstorm_artifacts AS document ON document.session_id = session.id AND document.id = artifact_id
        WHERE account = ? AND NOT lapsed AND NOT removed AND session.id NOT IN (SELECT session_id FROM trash)
        ORDER BY is_read, notices.rowid DESC)sql",
                          reader.name);
    std::vector<InboxEntry> entries;
    while (entries.size() < max_entries && row.executeStep()) {
        const Audience audience{sql::text_at(row, 0), sql::text_at(row, 1), row.getColumn(2).getInt() != 0};
        if (!reader.role_in(audience)) continue;
        InboxEntry& entry = entries.emplace_back(read_fields<InboxEntry>(sql::json_at(row, 3)).value());
        entry.project_id = audience.project_id;
        entry.title = sql::text_at(row, 4);
        entry.is_read = row.getColumn(5).getInt() != 0;
    }
    return entries;
}

void Store::mark_read(const std::string& account, const std::vector<EventId>& ids) {
    const std::scoped_lock lock(mutex_);
    sql::run(*database_, "UPDATE notices SET is_read = 1 WHERE account = ? AND id IN (SELECT value FROM json_each(?))",
             account, dump_json(ids));
}

}  // namespace stemma
