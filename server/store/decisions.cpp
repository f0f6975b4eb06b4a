// The decisions of all sessions, and what people have said of those in a project's files.

#include "store/decisions.hpp"

#include "base/find.hpp"
#include "base/names.hpp"
#include "memory/withdrawal.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

void keep_withdrawn(SQLite::Database& database, const SessionState& state, const std::vector<Decision>& decisions,
                    const Event& event) {
    std::vector<Decision> standing;
    for (auto row = sql::query(database,
                               "SELECT id, kind, text FROM decisions WHERE session_id = ? AND stands AND NOT dropped",
                               state.id);
         row.executeStep();) {
        standing.push_back({DecisionId(sql::text_at(row, 0)), from_name<DecisionKind>(sql::text_at(row, 1)).value(),
                            sql::text_at(row, 2)});
    }
    for (const Decision& old : standing) {
        const Decision* present = find_by(decisions, old.id, &Decision::id);
        if (present != nullptr && present->kind == old.kind && present->text == old.text) continue;
        Supersession mark{old.id, event.actor.name, event.at, std::string(withdrawal::removed)};
        if (present != nullptr) {
            mark.decision_id = derive_id(old.id, std::to_string(event.seq));
            mark.reason = withdrawal::reworded;
            mark.successor = {old.id, state.id};
        }
        sql::run(database, R"sql(
            INSERT OR REPLACE INTO decisions
            SELECT session_id, ?, position, kind, text, decided_at, coalesce(superseded, ?), 1, 1
            FROM decisions WHERE session_id = ? AND id = ?)sql",
                 mark.decision_id, dump_json(write_fields(mark)), state.id, old.id);
    }
}

}  // namespace

void project_decisions(SQLite::Database& database, const SessionState& state, const std::vector<Decision>& decisions,
                       const Event& event) {
    if (state.is_example) return;
    if (!state.is_private) keep_withdrawn(database, state, decisions, event);
    const std::string list = dump_json(write_fields(decisions));
    sql::run(database, R"sql(
        DELETE FROM decisions
        WHERE session_id = ? AND NOT dropped AND id NOT IN (SELECT value ->> 'id' FROM json_each(?)))sql",
             state.id, list);
    sql::run(database, R"sql(
        INSERT INTO decisions SELECT ?, value ->> 'id', key, value ->> 'kind', value ->> 'text', ?, NULL, ?, 0
        FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET position = excluded.position, kind = excluded.kind, text = excluded.text,
                                  superseded = iif(dropped, NULL, superseded), dropped = 0)sql",
             state.id, to_iso(event.at), static_cast<int>(state.completion.has_value()), list);
}

void let_decisions_stand(SQLite::Database& database, const SessionState& state) {
    sql::run(database, "UPDATE decisions SET stands = 1 WHERE session_id = ?", state.id);
}

void forget_standing(SQLite::Database& database, const SessionState& state) {
    sql::run(database, "DELETE FROM decisions WHERE session_id = ? AND dropped", state.id);
    sql::run(database, "UPDATE decisions SET stands = ? WHERE session_id = ?",
             static_cast<int>(state.completion.has_value()), state.id);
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
            SELECT session.rowid AS age, id, topic, private, feature_path, deleted_at,
                   (SELECT account FROM audit WHERE action = 'delete_session' AND audit.session_id = session.id
                    ORDER BY audit.id DESC LIMIT 1) AS deleted_by,
                   (SELECT record ->> 'feature_path' FROM workflows
                    WHERE workflows.session_id = session.id AND record ->> 'status' = 'created'
                    ORDER BY workflows.rowid DESC LIMIT 1) AS handed_off_to
            FROM brainstorm_sessions AS session LEFT JOIN trash ON trash.session_id = session.id
            WHERE id IN (SELECT session_id FROM decisions)
              AND profile_id = ? AND (NOT private OR (author = ? AND deleted_at IS NULL)))
        SELECT decisions.id, kind, text, session_id, topic, substr(decided_at, 1, 10),
               iif(feature_path != '', feature_path, handed_off_to), private, superseded,
               stands, deleted_at, deleted_by
        FROM deciders JOIN decisions ON session_id = deciders.id WHERE stands OR deleted_at IS NULL
        ORDER BY age DESC, position, dropped)sql",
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
        if (!row.isColumnNull(8)) {
            decision.superseded_by = read_fields<Supersession>(sql::json_at(row, 8)).value();
        } else if (!row.isColumnNull(10)) {
            decision.superseded_by =
                Supersession{decision.id, sql::text_at(row, 11), from_iso(sql::text_at(row, 10)).value(),
                             std::string(withdrawal::trashed)};
        }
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
