// The decisions of all sessions, and what people have said of those in a project's files.

#include "store/decisions.hpp"

#include "base/names.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {

void project_decisions(SQLite::Database& database, const SessionState& state, const std::vector<Decision>& decisions,
                       Timestamp at) {
    if (state.is_example) return;
    const std::string list = dump_json(write_fields(decisions));
    sql::run(database,
             "DELETE FROM decisions WHERE session_id = ? AND id NOT IN (SELECT value ->> 'id' FROM json_each(?))",
             state.id, list);
    sql::run(database, R"sql(
        INSERT INTO decisions SELECT ?, value ->> 'id', key, value ->> 'kind', value ->> 'text', ?, NULL
        FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET position = excluded.position, kind = excluded.kind, text = excluded.text)sql",
             state.id, to_iso(at), list);
}

void project_supersession(SQLite::Database& database, const SessionState& state, const DecisionId& decision_id) {
    const Supersession* mark = state.supersession_of(decision_id);
    sql::run(database, "UPDATE decisions SET superseded = nullif(?, '') WHERE session_id = ? AND id = ?",
             mark == nullptr ? "" : dump_json(write_fields(*mark)), state.id, decision_id);
}

std::vector<SessionDecision> Store::decisions(const ProjectId& project_id, const std::string& private_reader) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        WITH deciders AS MATERIALIZED (
            SELECT rowid AS age, id, topic, private, status, feature_path,
                   (SELECT record ->> 'feature_path' FROM workflows
                    WHERE session_id = session.id AND record ->> 'status' = 'created'
                    ORDER BY workflows.rowid DESC LIMIT 1) AS handed_off_to
            FROM brainstorm_sessions AS session
            WHERE id IN (SELECT session_id FROM decisions EXCEPT SELECT session_id FROM trash)
              AND profile_id = ? AND (NOT private OR author = ?))
        SELECT decisions.id, kind, text, session_id, topic, substr(decided_at, 1, 10),
               iif(feature_path != '', feature_path, handed_off_to), private, superseded,
               status = 'completed' OR handed_off_to NOT NULL
        FROM deciders JOIN decisions ON session_id = deciders.id ORDER BY age DESC, position)sql",
                          project_id, private_reader);
    std::vector<SessionDecision> found;
    while (row.executeStep()) {
        StandingDecision decision{.id = sql::text_at(row, 0),
                                  .kind = from_name<DecisionKind>(sql::text_at(row, 1)).value(),
                                  .text = sql::text_at(row, 2),
                                  .session_id = sql::text_at(row, 3),
                                  .topic = sql::text_at(row, 4),
                                  .date = sql::text_at(row, 5),
                                  .feature_path = sql::text_at(row, 6),
                                  .is_private = row.getColumn(7).getInt() != 0};
        if (!row.isColumnNull(8)) decision.superseded_by = read_fields<Supersession>(sql::json_at(row, 8)).value();
        found.push_back({std::move(decision), row.getColumn(9).getInt() != 0});
    }
    return found;
}

std::vector<Supersession> Store::file_supersessions(const ProjectId& project_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT superseded FROM file_supersessions WHERE profile_id = ?", project_id);
    std::vector<Supersession> found;
    while (row.executeStep()) found.push_back(read_fields<Supersession>(sql::json_at(row, 0)).value());
    return found;
}

void Store::add_file_supersession(const ProjectId& project_id, const Supersession& mark, const AuditEntry& entry) {
    const std::scoped_lock lock(mutex_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    sql::run(*database_, "INSERT OR REPLACE INTO file_supersessions VALUES (?, ?, ?)", project_id, mark.decision_id,
             dump_json(write_fields(mark)));
    note_in_audit(*database_, entry);
    transaction.commit();
}

void Store::remove_file_supersession(const ProjectId& project_id, const DecisionId& decision_id,
                                     const AuditEntry& entry) {
    const std::scoped_lock lock(mutex_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    auto removal = sql::query(*database_, "DELETE FROM file_supersessions WHERE profile_id = ? AND decision_id = ?",
                              project_id, decision_id);
    if (removal.exec() > 0) note_in_audit(*database_, entry);
    transaction.commit();
}

}  // namespace stemma
