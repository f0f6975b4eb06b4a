#include "store/erasures.hpp"

#include <algorithm>

#include "session/erasure.hpp"
#include "session/named_pictures.hpp"
#include "store/hidden_rows.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "system/clock.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

/// Adds the events after its end that hold one of the messages, a topic or a picture's name.
void extend(ErasureScope& scope, SQLite::Database& database, const SessionId& session_id) {
    auto last = sql::query(database, "SELECT max(seq) FROM events WHERE session_id = ?", session_id);
    last.executeStep();
    auto row = sql::query(database, R"sql(
        SELECT seq FROM events WHERE session_id = ?1 AND seq > ?2 AND CASE payload ->> 'event_type'
            WHEN ?3 THEN payload ->> '$.data.message_id' IN (SELECT value FROM json_each(?4))
                OR json_array_length(payload, '$.data.pictures') > 0
            ELSE payload ->> 'event_type' IN (?5, ?6, ?7) END
        ORDER BY seq)sql",
                          session_id, scope.end, std::string(MessageSent::type), dump_json(scope.message_ids),
                          std::string(MessageWithdrawn::type), std::string(SessionRenamed::type),
                          std::string(PictureAdded::type));
    while (row.executeStep()) scope.events.push_back(row.getColumn(0).getInt64());
    scope.end = last.getColumn(0).getInt64();
}

std::vector<Event> events_in(ErasureScope& scope, SQLite::Database& database, const SessionId& session_id) {
    extend(scope, database, session_id);
    auto row = sql::query(database, R"sql(
        SELECT payload FROM events WHERE session_id = ? AND seq IN (SELECT value FROM json_each(?)) ORDER BY seq)sql",
                          session_id, dump_json(scope.events));
    std::vector<Event> events;
    while (row.executeStep()) {
        if (auto event = event_from_json(sql::json_at(row, 0))) events.push_back(std::move(*event));
    }
    return events;
}

/// Another message or a document may have the same picture.
void keep_only_pictures(SQLite::Database& database, const SessionId& session_id,
                        const std::vector<std::string>& named) {
    if (!database.tableExists("pictures")) return;
    sql::run(database, "DELETE FROM pictures WHERE session_id = ? AND file NOT IN (SELECT value FROM json_each(?))",
             session_id, dump_json(named));
}

/// The backup may be from a time when they were still waiting, so its log gets the withdrawals too.
void withdraw_in_backup(SQLite::Database& backup, const SessionId& session_id, const std::set<MessageId>& message_ids) {
    ErasureScope scope{message_ids};
    const std::vector<Event> log = events_in(scope, backup, session_id);
    const std::set<MessageId> withdrawn = withdrawn_in(log);
    std::set<MessageId> erased;
    for (const Event& event : log) {
        const auto* sent = std::get_if<MessageSent>(&event.payload);
        if (sent == nullptr || is_erased(*sent) || !message_ids.contains(sent->message_id)) continue;
        const MessageId& id = sent->message_id;
        // In the history that a restore has replaced, it may have become part of the conversation.
        if (sql::query(backup,
                       "SELECT 1 FROM brainstorm_messages WHERE session_id = ? AND id = ? AND sequence NOT NULL",
                       session_id, id)
                .executeStep())
            continue;
        erased.insert(id);
        if (backup.tableExists("erasures"))
            sql::run(backup, "INSERT OR IGNORE INTO erasures VALUES (?, ?)", session_id, id);
        if (withdrawn.contains(id)) continue;
        auto end = sql::query(backup, "SELECT max(seq) FROM events WHERE session_id = ?", session_id);
        end.executeStep();
        const Event added{
            session_id,          end.getColumn(0).getInt64() + 1, random_uuid(), random_uuid(), now(), event.actor,
            MessageWithdrawn{id}};
        end.reset();
        sql::run(backup, "INSERT INTO events VALUES (?, ?, ?)", session_id, added.seq, dump_json(event_to_json(added)));
    }
    scope.message_ids = std::move(erased);
    if (!scope.message_ids.empty()) erase_withdrawn(backup, session_id, std::move(scope));
}

/// Its tombstone keeps a browser from putting the session back after a restore.
void add_tombstone_to_backup(SQLite::Database& backup, const SessionId& session_id, const std::string& change_id) {
    const auto finds = [&](const char* query, const std::string& id) {
        return sql::query(backup, query, id).executeStep();
    };
    // A backup that knows of the erasure has the session because it was imported again.
    if (!finds("SELECT 1 FROM brainstorm_sessions WHERE id = ?", session_id) ||
        finds("SELECT 1 FROM changes WHERE id = ?", change_id))
        return;
    sql::run(backup, "INSERT INTO changes (id) VALUES (?)", change_id);
    sql::run(backup,
             backup.tableExists("accounts")
                 ? "INSERT INTO tombstones SELECT id, profile_id, ?, author, private, withdrawn FROM "
                   "brainstorm_sessions WHERE id = ?"
                 : "INSERT INTO tombstones SELECT id, profile_id, ? FROM brainstorm_sessions WHERE id = ?",
             backup.getLastInsertRowid(), session_id);
    sql::run(backup, "DELETE FROM brainstorm_sessions WHERE id = ?", session_id);
}

}  // namespace

std::string padding_for(const SessionState& state, const Event& event) {
    constexpr std::size_t page_bytes = 4096;
    const bool waits = std::holds_alternative<MessageSent>(event.payload) &&
                       std::ranges::binary_search(state.queue, event.seq, {}, &MessageRef::seq);
    return waits ? std::string(page_bytes, ' ') : std::string();
}

ErasureScope scope_of_erasure(SQLite::Database& database, const SessionId& session_id, std::set<MessageId> withdrawn) {
    ErasureScope scope{std::move(withdrawn)};
    // The import of an erased session may have brought one back, and it may be part of the conversation by now.
    auto row = sql::query(database, R"sql(
        SELECT message_id FROM erasures WHERE session_id = ?1
            AND NOT EXISTS (SELECT 1 FROM brainstorm_messages WHERE session_id = ?1 AND id = message_id))sql",
                          session_id);
    while (row.executeStep()) scope.message_ids.emplace(sql::text_at(row, 0));
    extend(scope, database, session_id);
    return scope;
}

void erase_withdrawn(SQLite::Database& database, const SessionId& session_id, ErasureScope scope) {
    Eraser eraser(scope.message_ids);
    std::vector<Event> events = events_in(scope, database, session_id);
    for (Event& event : events) {
        if (!eraser.erase(event)) continue;
        sql::run(database, "UPDATE events SET payload = ? WHERE session_id = ? AND seq = ?",
                 dump_json(event_to_json(event)), session_id, event.seq);
    }
    for (const MessageId& id : scope.message_ids) {
        sql::run(database, "DELETE FROM brainstorm_messages WHERE session_id = ? AND id = ?", session_id, id);
        // A digest would confirm a guess at the text.
        sql::run(database, "UPDATE receipts SET digest = '' WHERE session_id = ? AND command_id = ?", session_id, id);
    }
    keep_only_pictures(database, session_id, pictures_named_in(events));
    if (!eraser.took_topic()) return;
    sql::run(database, "UPDATE brainstorm_sessions SET topic = '', position = ? WHERE id = ?", note_change(database),
             session_id);
}

void erase_all_withdrawn(SQLite::Database& database) {
    sql::run(database, R"sql(
        INSERT OR IGNORE INTO erasures SELECT session_id, payload ->> '$.data.message_id' FROM events
        WHERE instr(payload, ?1) AND payload ->> 'event_type' = ?1)sql",
             std::string(MessageWithdrawn::type));
    for (const auto& [session_id, ids] : erasures_in(database).messages) erase_withdrawn(database, session_id, {ids});
}

Erasures erasures_in(SQLite::Database& database) {
    Erasures erasures;
    for (auto row = sql::query(database, "SELECT session_id, id FROM tombstones JOIN changes USING (position)");
         row.executeStep();)
        erasures.sessions.emplace(sql::text_at(row, 0), sql::text_at(row, 1));
    for (auto row = sql::query(database, "SELECT session_id, message_id FROM erasures"); row.executeStep();)
        erasures.messages[sql::text_at(row, 0)].insert(sql::text_at(row, 1));
    return erasures;
}

void erase_from_backup(const std::filesystem::path& file, const Erasures& erasures) {
    if (erasures.sessions.empty() && erasures.messages.empty()) return;
    const auto taken_at = std::filesystem::last_write_time(file);
    {
        SQLite::Database backup(file.string(), SQLite::OPEN_READWRITE, 5000);
        backup.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
        SQLite::Transaction transaction(backup, SQLite::TransactionBehavior::IMMEDIATE);
        delete_hidden_rows(backup);
        for (const auto& [session_id, change_id] : erasures.sessions)
            add_tombstone_to_backup(backup, session_id, change_id);
        for (const auto& [session_id, ids] : erasures.messages) withdraw_in_backup(backup, session_id, ids);
        transaction.commit();
        if (backup.getTotalChanges() > 0) backup.exec("VACUUM");  // Its pages may hold stray copies of those rows.
    }
    std::filesystem::last_write_time(file, taken_at);
}

}  // namespace stemma
