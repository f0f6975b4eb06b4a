#include "store/store.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/fields.hpp"
#include "session/erasure.hpp"
#include "store/hidden_rows.hpp"
#include "store/migrations.hpp"
#include "store/notices.hpp"
#include "store/projections.hpp"
#include "store/sql.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

constexpr int oldest_safe_sqlite = 3'051'003;  // Earlier ones have a race that can corrupt a WAL database.
constexpr int busy_timeout_ms = 5000;

}  // namespace

Store::Store(const std::filesystem::path& file)
    : database_(std::make_unique<SQLite::Database>(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   busy_timeout_ms)),
      readers_(file, busy_timeout_ms) {
    if (SQLite::getLibVersionNumber() < oldest_safe_sqlite)
        throw std::runtime_error("Stemma needs SQLite 3.51.3 or later.");
    database_->exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; "
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000");
    migrate(*database_);
    empty_write_ahead_log();  // Of what a migration has erased, or a run that ended before it could do this.
}

Store::~Store() = default;

std::string Store::check_integrity(const std::filesystem::path& file) {
    try {
        SQLite::Database database(file.string(), SQLite::OPEN_READONLY, busy_timeout_ms);
        if (is_from_a_later_release(database)) return "A later version of Stemma wrote it. Update Stemma.";
        const std::string report = database.execAndGet("PRAGMA quick_check(1)").getString();
        if (report == "ok") return "";
        throw SQLite::Exception(report);
    } catch (const SQLite::Exception& failure) {
        return fmt::format("SQLite cannot read it ({}). Put a backup in its place, or move it away to start afresh.",
                           failure.what());
    }
}

ProjectId Store::find_project_id(const std::filesystem::path& file, const std::filesystem::path& folder) {
    try {
        SQLite::Database database(file.string(), SQLite::OPEN_READONLY, busy_timeout_ms);
        auto row = sql::query(database, "SELECT id FROM profiles WHERE path = ?", folder.string());
        return row.executeStep() ? ProjectId(sql::text_at(row, 0)) : ProjectId();
    } catch (const SQLite::Exception& /*what_check_integrity_reports*/) {
        return {};
    }
}

ProjectSettings Store::find_settings(const std::filesystem::path& file, const std::filesystem::path& folder) {
    try {
        SQLite::Database database(file.string(), SQLite::OPEN_READONLY, busy_timeout_ms);
        auto row = sql::query(database, "SELECT settings FROM profiles WHERE path = ?", folder.string());
        if (!row.executeStep()) return {};
        return read_fields<ProjectSettings>(sql::json_at(row, 0)).value_or(ProjectSettings{});
    } catch (const SQLite::Exception& /*what_check_integrity_reports*/) {
        return {};
    }
}

std::filesystem::path Store::file() const { return database_->getFilename(); }

std::string Store::relay_id() {
    const auto database = readers_.borrow();
    return database->execAndGet("SELECT id FROM relay").getString();
}

Timestamp Store::restored_at() {
    const auto database = readers_.borrow();
    return database->execAndGet("SELECT restored_at FROM relay").getInt64();
}

ProjectRecord Store::ensure_project(const std::filesystem::path& canonical_path) {
    const std::scoped_lock lock(mutex_);
    sql::run(*database_,
             "INSERT INTO profiles (id, path) VALUES (?, ?) ON CONFLICT DO UPDATE SET removed = 0 WHERE removed",
             random_uuid(), canonical_path.string());
    auto row = sql::query(*database_, "SELECT id FROM profiles WHERE path = ?", canonical_path.string());
    row.executeStep();
    return {sql::text_at(row, 0), canonical_path};
}

std::vector<ProjectRecord> Store::projects() {
    const auto database = readers_.borrow();
    std::vector<ProjectRecord> projects;
    for (auto row = sql::query(*database, "SELECT id, path FROM profiles"); row.executeStep();) {
        projects.push_back({sql::text_at(row, 0), sql::text_at(row, 1)});
    }
    return projects;
}

void Store::remove_project(const ProjectId& project_id) {
    const std::scoped_lock lock(mutex_);
    sql::run(*database_, "UPDATE profiles SET removed = 1 WHERE id = ?", project_id);
}

std::vector<ProjectId> Store::removed_projects() {
    const auto database = readers_.borrow();
    return sql::ids<ProjectId>(sql::query(*database, "SELECT id FROM profiles WHERE removed"));
}

ProjectSettings Store::settings(const ProjectId& project_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT settings FROM profiles WHERE id = ?", project_id);
    row.executeStep();
    return read_fields<ProjectSettings>(sql::json_at(row, 0)).value();
}

void Store::save_settings(const ProjectId& project_id, const ProjectSettings& settings) {
    const std::scoped_lock lock(mutex_);
    sql::run(*database_, "UPDATE profiles SET settings = ? WHERE id = ?", dump_json(write_fields(settings)),
             project_id);
}

std::optional<ErasureScope> Store::prepare_for(const SessionId& session_id, const LogBatch& batch) {
    if (!batch.events.empty() && batch.events.front().seq == 1) discard_hidden(session_id);
    const std::set<MessageId> withdrawn = withdrawn_in(batch.events);
    if (withdrawn.empty()) return std::nullopt;
    return scope_of_erasure(*readers_.borrow(), session_id, withdrawn);
}

void Store::add_rows(const SessionState& state, const LogBatch& batch, const std::optional<ErasureScope>& erasure) {
    for (const auto& [event, payload] : std::views::zip(batch.events, batch.payloads)) {
        sql::run(*database_, "INSERT INTO events VALUES (?, ?, ?)", state.id, event.seq,
                 padding_for(state, event) + payload);
        project_event(*database_, state, event);
    }
    for (const auto& [file, bytes] : batch.pictures) add_picture(state.id, file, bytes);
    if (erasure) erase_withdrawn(*database_, state.id, *erasure);
}

void Store::append_hidden(const SessionState& state, const LogBatch& batch) {
    const auto erasure = prepare_for(state.id, batch);
    const std::scoped_lock lock(mutex_);
    const WithoutForeignKeys hidden(*database_);
    sql::StatementCache statements(*database_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    add_rows(state, batch, erasure);
    transaction.commit();
    if (erasure) note_erasure();
}

void Store::append(const SessionState& state, const LogBatch& batch, const std::optional<Receipt>& receipt,
                   std::span<const Notice> notices) {
    const auto erasure = prepare_for(state.id, batch);
    const std::scoped_lock lock(mutex_);
    sql::StatementCache statements(*database_);
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (!batch.events.empty()) {
        project_session(*database_, state, note_change(*database_));
        // An import brings an erased session back.
        sql::run(*database_, "DELETE FROM tombstones WHERE session_id = ?", state.id);
    }
    add_rows(state, batch, erasure);
    if (std::ranges::any_of(batch.events, bears_on_notices)) update_notices(*database_, state, notices);
    if (receipt) {
        sql::run(*database_, "INSERT INTO receipts VALUES (?, ?, ?, ?)", state.id, receipt->command_id, receipt->digest,
                 receipt->seq);
        note_in_audit(*database_, {.account = receipt->account,
                                   .action = receipt->type,
                                   .project_id = state.project_id,
                                   .session_id = state.id,
                                   .detail = receipt->detail});
    }
    transaction.commit();
    if (state.running_turn() == nullptr) drop_staged_checkpoint(state.id);
    if (erasure) note_erasure();
}

void Store::note_erasure() {
    ++erasure_count_;
    empty_write_ahead_log();
}

// A reader, such as a backup, keeps it from being emptied. Nobody waits long for that: `save_checkpoints` tries again.
void Store::empty_write_ahead_log() {
    constexpr int timeout_ms = 50;
    sqlite3* handle = database_->getHandle();
    sqlite3_busy_timeout(handle, log_holds_erased_text_ ? 0 : timeout_ms);
    log_holds_erased_text_ =
        sqlite3_wal_checkpoint_v2(handle, nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr) != SQLITE_OK;
    sqlite3_busy_timeout(handle, busy_timeout_ms);
}

Erasures Store::erasures() {
    const auto database = readers_.borrow();
    return erasures_in(*database);
}

std::vector<std::string> Store::events_after(const SessionId& session_id, Seq after) {
    constexpr std::size_t page_bytes = 1U << 20U;
    const auto database = readers_.borrow();
    auto row = sql::query(*database, R"sql(
        SELECT ltrim(payload) FROM events
        WHERE session_id = ?1 AND seq > ?2 AND EXISTS (SELECT 1 FROM brainstorm_sessions WHERE id = ?1)
        ORDER BY seq LIMIT 500)sql",
                          session_id, after);
    std::vector<std::string> page;
    for (std::size_t bytes = 0; bytes < page_bytes && row.executeStep();) {
        bytes += page.emplace_back(sql::text_at(row, 0)).size();
    }
    return page;
}

std::string Store::event_at(const SessionId& session_id, Seq seq) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT payload FROM events WHERE session_id = ? AND seq = ?", session_id, seq);
    row.executeStep();
    return sql::text_at(row, 0);
}

std::optional<Receipt> Store::receipt(const SessionId& session_id, const CommandId& command_id) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT digest, seq FROM receipts WHERE session_id = ? AND command_id = ?",
                          session_id, command_id);
    if (!row.executeStep()) return std::nullopt;
    return Receipt{command_id, sql::text_at(row, 0), row.getColumn(1).getInt64()};
}

}  // namespace stemma
