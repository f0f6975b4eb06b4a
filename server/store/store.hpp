#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "comments/notices.hpp"
#include "memory/project_memory.hpp"
#include "protocol/project_settings.hpp"
#include "protocol/summary.hpp"
#include "session/reply.hpp"
#include "session/state.hpp"
#include "store/erasures.hpp"
#include "store/log_batch.hpp"
#include "store/read_connections.hpp"
#include "system/fair_mutex.hpp"
#include "team/records.hpp"
#include "team/rights.hpp"

namespace SQLite {
class Database;
}

namespace stemma {

/// A project: a folder, keyed by its canonical path.
struct ProjectRecord {
    ProjectId id;
    std::filesystem::path path;
};

/// Proof that a person's command was carried out, so that a repeat of it can be answered alike.
struct Receipt {
    CommandId command_id;
    std::string digest;  ///< Empty once its message is erased.
    Seq seq = 0;
    // For the audit trail.
    std::string account;
    std::string type;
    std::string detail;
};

struct SavedNotes {
    std::string text;
    Timestamp saved_at = 0;  ///< No two saves of one project share it. 0 if there was none.
};

struct SessionFilter {
    ProjectId project_id;  ///< Empty for any.
    std::string status;    ///< Empty for any.
    std::string before;    ///< A session's id, or an ISO time; empty to start with the newest.
    std::int64_t limit = 0;
};

struct ChangesPage {
    struct Change {
        SessionId session_id;
        std::optional<SessionSummary> session;  ///< Missing if it was deleted.
        Cursor end;                             ///< Of its log.
    };
    std::vector<Change> changes;
    std::string cursor;
    bool more = false;
};

/// The relay's database. Thread-safe. What a method has written is on disk when it returns; if the
/// database fails, it throws and has written nothing. Writes take turns, and reads do not wait for them.
class Store {
public:
    explicit Store(const std::filesystem::path& file);
    ~Store();

    /// What is wrong with a database, without changing it. Empty if nothing is.
    [[nodiscard]] static std::string check_integrity(const std::filesystem::path& file);
    /// The id of the project in `folder`, without changing the database. Empty if it has none.
    [[nodiscard]] static ProjectId find_project_id(const std::filesystem::path& file,
                                                   const std::filesystem::path& folder);
    /// The settings of the project in `folder`, without changing the database. The defaults if it has none.
    [[nodiscard]] static ProjectSettings find_settings(const std::filesystem::path& file,
                                                       const std::filesystem::path& folder);

    [[nodiscard]] std::filesystem::path file() const;
    [[nodiscard]] std::string relay_id();
    /// When this database last took another's place as a restored backup; 0 if it never has.
    [[nodiscard]] Timestamp restored_at();
    /// Also brings back one that was removed.
    ProjectRecord ensure_project(const std::filesystem::path& canonical_path);
    [[nodiscard]] std::vector<ProjectRecord> projects();
    void remove_project(const ProjectId& project_id);
    [[nodiscard]] std::vector<ProjectId> removed_projects();
    /// What was pinned to a project by its last save up to that time.
    [[nodiscard]] SavedNotes saved_notes(const ProjectId& project_id,
                                         Timestamp until = std::numeric_limits<Timestamp>::max());
    void save_notes(const ProjectId& project_id, const std::string& notes);
    [[nodiscard]] ProjectSettings settings(const ProjectId& project_id);
    void save_settings(const ProjectId& project_id, const ProjectSettings& settings);

    /// Appends to the log and updates the projections in one transaction. `state` has the events folded in.
    /// A message that they take back is erased.
    void append(const SessionState& state, const LogBatch& batch, const std::optional<Receipt>& receipt,
                std::span<const Notice> notices = {});
    /// The same for a part of a new session's log. It stays hidden until `append` adds the last part.
    void append_hidden(const SessionState& state, const LogBatch& batch);
    /// Deletes all that is hidden of a session, in short transactions. Nobody may be writing that session.
    void discard_hidden(const SessionId& session_id);
    /// Those that are being written or erased, or that a crash has left so.
    [[nodiscard]] std::vector<SessionId> hidden_sessions();

    [[nodiscard]] std::optional<std::string> picture(const SessionId& session_id, const std::string& file);
    /// In bytes, by file.
    [[nodiscard]] std::map<std::string, std::size_t> picture_sizes(const SessionId& session_id);

    /// Hides a session from every list and look-up, as if it were gone.
    void move_to_trash(const SessionId& session_id, Timestamp at);
    /// The last to be deleted comes first.
    [[nodiscard]] std::vector<TrashedSession> trash();
    /// These two return whether the session was in the trash.
    bool restore(const SessionId& session_id);
    /// Leaves nothing but a tombstone. The session is gone at once, and `discard_hidden` then takes its rows.
    bool erase(const SessionId& session_id);
    /// Whether it is in the trash, or has been erased.
    [[nodiscard]] bool was_deleted(const SessionId& session_id);

    /// All that has been erased, sessions and messages.
    [[nodiscard]] Erasures erasures();
    /// Grows with each erasure of this run.
    [[nodiscard]] std::size_t erasure_count() const { return erasure_count_; }

    /// The next events as JSON text: a page, bounded in count and bytes. Empty at the end of the log.
    [[nodiscard]] std::vector<std::string> events_after(const SessionId& session_id, Seq after);
    /// Also one that is hidden.
    [[nodiscard]] std::string event_at(const SessionId& session_id, Seq seq);
    /// Whether no log has this event, though its session was not erased on purpose.
    [[nodiscard]] bool has_lost(const SessionId& session_id, const Cursor& event);
    [[nodiscard]] std::optional<Receipt> receipt(const SessionId& session_id, const CommandId& command_id);

    /// The text of the reply that is being written. It goes when the reply ends. This never waits for the disk...
    void stage_checkpoint(const SessionId& session_id, const std::vector<Delta>& deltas);
    /// ...and this writes those of all sessions in one transaction.
    void save_checkpoints();
    [[nodiscard]] std::vector<Delta> checkpoint(const SessionId& session_id);

    [[nodiscard]] std::vector<SessionSummary> sessions(const Rights& reader, const SessionFilter& filter);
    /// Also of a session that was deleted.
    [[nodiscard]] std::optional<Audience> audience_of(const SessionId& session_id);
    /// Whether it was ever made private after it had been shared.
    [[nodiscard]] bool was_made_private(const SessionId& session_id);
    [[nodiscard]] std::optional<ProjectId> project_of(const SessionId& session_id);
    [[nodiscard]] std::vector<SessionId> unfinished_sessions();
    [[nodiscard]] std::vector<SessionId> unfinished_private_trash();
    [[nodiscard]] std::string topic_of(const SessionId& session_id);
    /// Those of a project in which a message is waiting.
    [[nodiscard]] std::vector<SessionId> sessions_with_queues(const ProjectId& project_id);
    /// A page of the first of `wanted`, with what the API gives of their texts. One that is gone is null.
    [[nodiscard]] std::vector<Json> messages(const SessionId& session_id, std::span<const MessageRef> wanted);
    /// Each with its `id`, `type`, `path`, `title` and the state of its `gate`.
    [[nodiscard]] Json documents(const SessionId& session_id);
    /// Those of the project's shared sessions and of `private_reader`'s own, the newest session first.
    [[nodiscard]] std::vector<SessionDecision> decisions(const ProjectId& project_id,
                                                         const std::string& private_reader);
    /// Of decisions that only the project's files have, and so no session's log.
    [[nodiscard]] std::vector<Supersession> file_supersessions(const ProjectId& project_id);
    void add_file_supersession(const ProjectId& project_id, const Supersession& mark, const AuditEntry& entry);
    void remove_file_supersession(const ProjectId& project_id, const DecisionId& decision_id, const AuditEntry& entry);
    /// All of them, the newest first; or the one with this id.
    [[nodiscard]] Json handoffs(const Rights& reader, const HandoffId& only = {});
    /// Whether a session that is not private, other than `except`, has a document there.
    [[nodiscard]] bool is_shared_document_path(const ProjectId& project_id, const std::string& path,
                                               const SessionId& except);
    /// Who has a request for changes standing on the document's text or file in another session of the project, in the
    /// trash too. Other people's private sessions have no say. Empty if nobody has.
    [[nodiscard]] std::string requester_elsewhere(const SessionState& state, const Document& document);
    [[nodiscard]] bool has_change_request(const SessionId& session_id, const std::string& except_by);

    /// What needs this person, of the sessions that they can see now. The unread come first, and then the newest.
    [[nodiscard]] std::vector<InboxEntry> inbox(const Rights& reader);
    void mark_read(const std::string& account, const std::vector<EventId>& ids);
    [[nodiscard]] std::vector<std::string> review_askers(const SessionId& session_id, const ArtifactId& artifact_id);

    /// An empty cursor starts at the beginning. One that this database never gave out is `cursor_mismatch`, and so is
    /// one from before the reader joined or left a project.
    [[nodiscard]] Result<ChangesPage> changes_after(const Rights& reader, const std::string& cursor);

private:
    friend class TeamStore;

    /// What goes before the writer's lock is taken. Gives the scope of the erasure, if the batch asks for one.
    std::optional<ErasureScope> prepare_for(const SessionId& session_id, const LogBatch& batch);
    void add_rows(const SessionState& state, const LogBatch& batch, const std::optional<ErasureScope>& erasure);
    bool leave_tombstone(const SessionId& session_id);
    void drop_staged_checkpoint(const SessionId& session_id);
    void add_picture(const SessionId& session_id, const std::string& file, const std::string& bytes);
    void note_erasure();
    void empty_write_ahead_log();

    FairMutex mutex_;  ///< Over `database_`, the one connection that writes.
    std::unique_ptr<SQLite::Database> database_;
    ReadConnections readers_;  ///< They close first, so that the writer folds the write-ahead log in.
    bool log_holds_erased_text_ = false;
    std::atomic<std::size_t> erasure_count_ = 0;
    std::mutex staged_mutex_;
    std::map<SessionId, std::string> staged_checkpoints_;
};

}  // namespace stemma
