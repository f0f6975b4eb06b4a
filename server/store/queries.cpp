// The store's reads of its projections.

#include "base/names.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {
namespace {

/// A JSON array, for `json_each`.
std::string projects_seen_by(const SQLite::Database& database, const Rights& reader) {
    auto ids = sql::ids<ProjectId>(sql::query(database, "SELECT id FROM profiles ORDER BY id"));
    std::erase_if(ids, [&](const ProjectId& id) { return !reader.role_in({id}); });
    return dump_json(ids);
}

Json message_in(const SQLite::Statement& row) {
    Json message;
    message["id"] = sql::text_at(row, 0);
    message["role"] = sql::text_at(row, 1);
    message["content"] = sql::text_at(row, 2);
    message["parts"] = sql::json_at(row, 3);
    message["created_at"] = sql::text_at(row, 4);
    if (const auto ending = from_name<ReplyEnding>(sql::text_at(row, 5))) {
        message["ending"] = name_of(*ending);
        message["model"] = sql::text_at(row, 7);
        if (is_cut_short(*ending)) message["interrupted"] = true;
    }
    if (!row.isColumnNull(6)) message["error"] = sql::json_at(row, 6);
    if (row.getColumn(8).getInt() != 0) message["had_no_tools"] = true;
    if (row.getColumn(9).getInt() != 0) message["saw_no_pictures"] = true;
    return message;
}

}  // namespace

std::vector<SessionSummary> Store::sessions(const Rights& reader, const SessionFilter& filter) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT * FROM brainstorm_sessions
        WHERE ?1 IN ('', profile_id) AND ?2 IN ('', status) AND id NOT IN (SELECT session_id FROM trash)
          AND (?3 = '' OR iif(?4, rowid < (SELECT rowid FROM brainstorm_sessions WHERE id = ?3), created_at < ?3))
          AND profile_id IN (SELECT value FROM json_each(?6)) AND (NOT private OR author = ?7)
        ORDER BY rowid DESC LIMIT ?5)sql",
                          filter.project_id, filter.status, filter.before, static_cast<int>(is_uuid(filter.before)),
                          filter.limit, projects_seen_by(*database, reader), reader.private_reader());
    std::vector<SessionSummary> sessions;
    while (row.executeStep()) sessions.push_back(summary_in(row));
    return sessions;
}

std::optional<Audience> Store::audience_of(const SessionId& session_id) {
    const auto database = readers_.borrow();
    auto row =
        sql::query(*database, "SELECT profile_id, author, private FROM audiences WHERE session_id = ?", session_id);
    if (!row.executeStep()) return std::nullopt;
    return Audience{sql::text_at(row, 0), sql::text_at(row, 1), row.getColumn(2).getInt() != 0};
}

bool Store::was_made_private(const SessionId& session_id) {
    const auto database = readers_.borrow();
    return sql::query(*database, "SELECT 1 FROM audiences WHERE session_id = ? AND withdrawn NOT NULL", session_id)
        .executeStep();
}

std::optional<ProjectId> Store::project_of(const SessionId& session_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(
        *database,
        "SELECT profile_id FROM brainstorm_sessions WHERE id = ? AND id NOT IN (SELECT session_id FROM trash)",
        session_id);
    return row.executeStep() ? std::optional(sql::text_at(row, 0)) : std::nullopt;
}

std::vector<SessionId> Store::unfinished_sessions() {
    const auto database = readers_.borrow();
    return sql::ids<SessionId>(sql::query(
        *database, "SELECT id FROM brainstorm_sessions WHERE unfinished EXCEPT SELECT session_id FROM trash"));
}

std::vector<SessionId> Store::unfinished_private_trash() {
    const auto database = readers_.borrow();
    return sql::ids<SessionId>(sql::query(
        *database, "SELECT id FROM brainstorm_sessions JOIN trash ON session_id = id WHERE unfinished AND private"));
}

std::string Store::topic_of(const SessionId& session_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT topic FROM brainstorm_sessions WHERE id = ?", session_id);
    return row.executeStep() ? sql::text_at(row, 0) : "";
}

std::vector<SessionId> Store::sessions_with_queues(const ProjectId& project_id) {
    const auto database = readers_.borrow();
    return sql::ids<SessionId>(sql::query(*database, R"sql(
        SELECT session.id FROM brainstorm_sessions AS session
        WHERE profile_id = ? AND session.id NOT IN (SELECT session_id FROM trash)
          AND EXISTS (SELECT 1 FROM brainstorm_messages WHERE session_id = session.id AND sequence IS NULL))sql",
                                          project_id));
}

std::vector<Json> Store::messages(const SessionId& session_id, std::span<const MessageRef> wanted) {
    constexpr std::size_t page_size = 200;
    constexpr std::size_t page_bytes = 256U << 10U;
    const auto database = readers_.borrow();
    const SQLite::Transaction one_moment(*database);
    auto row = sql::query(*database, R"sql(
        SELECT id, trim(role), content, parts, created_at, ending, error,
               payload ->> '$.data.model', payload ->> '$.data.had_no_tools', payload ->> '$.data.saw_no_pictures'
        FROM brainstorm_messages AS message
        LEFT JOIN events ON role = 'assistant' AND events.session_id = ?1 AND seq = ?3
        WHERE message.session_id = ?1 AND id = ?2)sql",
                          session_id);
    std::vector<Json> page;
    for (std::size_t bytes = 0; page.size() < std::min(page_size, wanted.size()) && bytes < page_bytes; row.reset()) {
        row.bind(2, wanted[page.size()].id);
        row.bind(3, wanted[page.size()].seq);
        const bool is_there = row.executeStep();
        page.push_back(is_there ? message_in(row) : Json());
        if (is_there) bytes += static_cast<std::size_t>(row.getColumn(3).getBytes());
    }
    return page;
}

Json Store::documents(const SessionId& session_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT json_object('id', id, 'type', type, 'path', path, 'title', title, 'gate', gate_state)
        FROM brainstorm_artifacts WHERE session_id = ? ORDER BY created_at, id)sql",
                          session_id);
    Json documents = Json::array();
    while (row.executeStep()) documents.push_back(sql::json_at(row, 0));
    return documents;
}

Json Store::handoffs(const Rights& reader, const HandoffId& only) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT record FROM workflows JOIN brainstorm_sessions AS session ON session.id = session_id
        WHERE ? IN ('', workflows.id) AND session_id NOT IN (SELECT session_id FROM trash)
          AND profile_id IN (SELECT value FROM json_each(?)) AND (NOT private OR author = ?)
        ORDER BY workflows.rowid DESC)sql",
                          only, projects_seen_by(*database, reader), reader.private_reader());
    Json handoffs = Json::array();
    while (row.executeStep()) handoffs.push_back(sql::json_at(row, 0));
    return handoffs;
}

bool Store::is_shared_document_path(const ProjectId& project_id, const std::string& path, const SessionId& except) {
    const auto database = readers_.borrow();
    return sql::query(*database, R"sql(
        SELECT 1 FROM brainstorm_artifacts JOIN brainstorm_sessions AS session ON session.id = session_id
        WHERE path = ? AND profile_id = ? AND NOT private AND session_id != ?)sql",
                      path, project_id, except)
        .executeStep();
}

std::string Store::requester_elsewhere(const SessionState& state, const Document& document) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT requester FROM change_requests AS request
        JOIN brainstorm_sessions AS session ON session.id = request.session_id
        JOIN brainstorm_artifacts AS document ON document.session_id = session.id AND document.id = artifact_id
        WHERE profile_id = ? AND session.id != ? AND (NOT private OR author = ?)
            AND (fingerprint = ? OR (path = ? AND NOT private)))sql",
                          state.project_id, state.id, state.author, document.graph.head().fingerprint,
                          document.file.deferred ? std::string() : document.path);
    return row.executeStep() ? sql::text_at(row, 0) : "";
}

bool Store::has_change_request(const SessionId& session_id, const std::string& except_by) {
    const auto database = readers_.borrow();
    return sql::query(*database, "SELECT 1 FROM change_requests WHERE session_id = ? AND requester != ?", session_id,
                      except_by)
        .executeStep();
}

Result<ChangesPage> Store::changes_after(const Rights& reader, const std::string& cursor) {
    constexpr std::size_t page_size = 200;
    const auto database = readers_.borrow();
    // Otherwise the cursor could pass a session of a project that was added between two of these queries.
    const SQLite::Transaction one_moment(*database);
    const std::string projects = projects_seen_by(*database, reader);
    // A project that someone has just joined has sessions from before their cursor.
    const std::string ending = reader.owns_relay() ? "" : '.' + derive_id(projects, "feed");
    std::int64_t after = 0;
    if (!cursor.empty() && cursor != "0") {
        const std::size_t dot = cursor.find('.');
        auto known = sql::query(*database, "SELECT position FROM changes WHERE position = ? AND id || ? = ?",
                                cursor.substr(0, dot), ending, cursor.substr(dot + 1));
        if (!known.executeStep()) {
            return refuse(ErrorCode::cursor_mismatch,
                          "That cursor no longer holds: the relay was restored, or your projects have changed. Start "
                          "again without one.");
        }
        after = known.getColumn(0).getInt64();
    }

    auto row = sql::query(*database, R"sql(
        SELECT changed.session_id, heard_at || '.' || changes.id, last.seq, last.payload ->> 'id', session.*
        FROM (SELECT session_id, private AND author != ?4 AS hidden,
                     iif(private AND author != ?4, withdrawn, position) AS heard_at
              FROM audiences WHERE position > ?1 AND heard_at > ?1 AND profile_id IN (SELECT value FROM json_each(?3))
              ORDER BY heard_at LIMIT ?2) AS changed
        JOIN changes ON changes.position = heard_at
        LEFT JOIN brainstorm_sessions AS session ON session.id = changed.session_id AND NOT hidden
            AND session.id NOT IN (SELECT session_id FROM trash)
        LEFT JOIN events AS last ON last.session_id = changed.session_id AND NOT hidden
            AND EXISTS (SELECT 1 FROM brainstorm_sessions WHERE id = changed.session_id)
            AND last.seq = (SELECT max(seq) FROM events WHERE session_id = changed.session_id)
        ORDER BY heard_at)sql",
                          after, static_cast<int>(page_size), projects, reader.private_reader());
    ChangesPage page{.cursor = cursor};
    while (row.executeStep()) {
        page.changes.push_back({sql::text_at(row, 0),
                                row.isColumnNull(4) ? std::nullopt : std::optional(summary_in(row)),
                                {row.getColumn(2).getInt64(), sql::text_at(row, 3)}});
        page.cursor = sql::text_at(row, 1) + ending;
    }
    page.more = page.changes.size() == page_size;
    return page;
}

}  // namespace stemma
