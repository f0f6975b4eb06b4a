#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "handoff/handoff_summary.hpp"
#include "handoff/preview.hpp"
#include "protocol/model_choice.hpp"
#include "protocol/playbook_info.hpp"
#include "protocol/project_settings.hpp"
#include "sync/open_session.hpp"
#include "sync/recovery.hpp"
#include "sync/session_copy.hpp"
#include "team/rights.hpp"
#include "text/splice.hpp"

// What this browser knows of the relay and has yet to tell it. Every feature may read it; only updates change it.
namespace stemma::app {

/// A spell of typing in one idea or document. It lasts until the person leaves its fields.
struct EditSession {
    SessionId session_id;
    ArtifactId artifact_id;
    bool has_title = true;  ///< A document's title follows its heading instead.
    VersionId base;         ///< The version on which typing began, or the last that this edit session made.
    Content base_text;
    std::optional<OptimisticMerge> base_merge;
    VersionId version_id;  ///< What `text` will be called once it is sent; `base` while the two are the same.
    Content text;
    std::set<VersionId> stored_drafts;  ///< Each `version_id` since `base`.
    bool composing = false;
    std::vector<std::string> audience;  ///< As it was when the unsent text was begun.

    bool is_spliced = false;       ///< It is typed in the source editor, and its draft is a journal.
    std::vector<Splice> unstored;  ///< What the journal lacks.
    /// At least this many bytes at each end of the body are as they were in `base_text`.
    std::size_t same_start = std::string::npos;
    std::size_t same_end = std::string::npos;
};

struct StoredJournal {
    std::string folder;
    VersionId base;  ///< The edit session's. Empty if the journal must be written afresh.
    std::size_t length = 0;
};

struct Project {
    ProjectId id;
    std::string name;
    std::string path;
    std::string notes;
    ProjectSettings settings;
    Checkout checkout;
    std::string active_feature;  ///< Its path, if there is one.
    MemberRole role = MemberRole::owner;
    bool is_shared = false;
    std::optional<ChosenModel> own_model;
    std::vector<PlaybookInfo> playbooks;
};

/// One person on one relay. Each has a store of its own in the browser.
struct Account {
    AccountId id;
    std::string name;
};

struct BrowserStore {
    enum class Status { closed, opening, open, unavailable };

    Status status = Status::closed;
    bool full = false;    ///< A write has failed, so this page stores no more logs.
    bool lags = false;    ///< It may lack some of what only this browser has.
    bool locked = false;  ///< The relay has refused this account, so nothing opens without a sign-in.
    std::size_t budget_bytes = 256U << 20U;  ///< For the logs of sessions that are not in use.

    // What it holds, so that only changes are written.
    std::string relay_info;
    std::map<CommandId, std::string> outbox;
    std::pair<VersionId, VersionId> draft;  ///< The edit session's version and base.
    StoredJournal journal;

    [[nodiscard]] bool keeps_logs() const { return status == Status::open && !full; }
};

enum class Access {
    starting,
    signed_out,
    token_refused,  ///< Signed out, and the token that was just tried is wrong.
    signed_in,
};

enum class Connection { connecting, online, reconnecting };

struct Browser {
    std::string origin;  ///< What comes before `/#` in the app's addresses.
    bool has_command_key = false;
};

/// One tab at a time may send the outbox, which all of them share.
enum class SendLock { none, asked, held };

/// As the relay last described itself.
struct RelayInfo {
    std::vector<Project> projects;
    std::map<ProjectId, std::vector<std::string>> readers;  ///< Of each project's shared sessions.
    std::map<ProjectId, std::vector<std::string>> viewers;  ///< Those of them who cannot comment.
    ChosenModel model;
    ModelOffers model_offers;
    std::vector<TargetInfo> targets;
    Limits limits;
    bool has_passwords = false;
};

/// The stored logs that may still hold the text of a message that was taken back.
struct Erasures {
    /// By log name: those messages, besides the ones that the log itself names.
    std::map<std::string, std::set<MessageId>> due;
    std::string reading;
    bool is_stale = false;  ///< More has become due in that log since it was asked for.
};

/// What is under way between this page and the relay.
struct Network {
    std::string token;    ///< Held until the relay has traded it for a cookie.
    bool paused = false;  ///< Until the relay has said who is signed in, nothing in the queue goes to it.
    bool socket_wanted = false;
    bool retry_scheduled = false;
    int failures = 0;
    std::string held_notice;
    std::set<SessionId> held_sessions;  ///< The relay failed on their next command, which waits for the retry.

    SendLock send_lock = SendLock::none;

    std::string changes_cursor;
    bool reading_changes = false;
    bool changes_stale = false;
    bool feed_is_read = false;

    bool downloading = false;  ///< Part of a log, for its copy.
    /// The copies that are behind, the next one last. It holds until anything else changes them, or they outgrow
    /// `room`.
    std::vector<SessionId> to_download;
    std::size_t room = 0;  ///< What is left of the store's budget.
};

struct SyncState {
    Browser browser;
    Access access = Access::starting;
    Connection connection = Connection::connecting;
    Network network;
    Account account;
    RelayInfo relay;

    Project project;
    ProjectId wanted_project;  ///< Named by the URL before the relay has described any.
    bool read_only = false;    ///< For a viewer or a commenter, and on an exported page.
    ChosenModel model;         ///< The project's own, or else the relay's.
    std::vector<PlaybookInfo> playbooks;
    std::string chosen_playbook;           ///< The last choice made in this tab.
    std::vector<SessionSummary> sessions;  ///< Of this project, the most recently active first.
    bool sessions_loaded = false;

    std::optional<OpenSession> open;
    std::vector<Outgoing> outbox;
    std::optional<EditSession> edit_session;
    std::string notice;  ///< Why the last thing that the person asked for was not done.
    /// An action that adds to this has changed nothing else but the live reply.
    std::uint64_t deltas_received = 0;

    BrowserStore store;
    std::map<SessionId, SessionCopy> copies;
    std::map<std::string, SessionCopy> diverged;  ///< By log name: copies that hold what a restored relay has lost.
    RecoveryState recovery;
    Erasures erasures;

    /// Such a page has one session and no relay.
    [[nodiscard]] bool is_export() const { return read_only && account.id.empty(); }
    /// What this person is here, for the rules that ask. On an exported page, a viewer.
    [[nodiscard]] MemberRole role() const { return is_export() ? MemberRole::viewer : project.role; }
    /// Comment, suggest, reply and sign off.
    [[nodiscard]] bool may_comment() const { return role() >= MemberRole::commenter; }
    [[nodiscard]] bool may_edit() const { return !read_only; }
    [[nodiscard]] bool owns_relay() const { return account.name.empty() || account.name == relay_owner; }
    [[nodiscard]] bool is_offline() const { return connection == Connection::reconnecting; }
    [[nodiscard]] bool has_ready_session() const { return open && open->load == OpenSession::Load::ready; }
    /// Whether the command that makes the open session is still in the outbox.
    [[nodiscard]] bool is_being_created() const;
    [[nodiscard]] Outgoing* find_outgoing(const CommandId& command_id);
    [[nodiscard]] SessionCopy* find_copy(const SessionId& session_id);
    [[nodiscard]] auto* find_project(this auto& self, const ProjectId& project_id) {
        if (project_id == self.project.id) return &self.project;
        const auto found = std::ranges::find(self.relay.projects, project_id, &Project::id);
        return found == self.relay.projects.end() ? nullptr : &*found;
    }
    /// Whether the relay is known to have lost something that this browser has.
    [[nodiscard]] bool has_work_to_put_back() const;
    /// Who can read it, as far as this page knows. Empty if it does not.
    [[nodiscard]] std::vector<std::string> audience_of(const SessionId& session_id) const;
    /// Whether a command for it has had to wait, and is not with the relay yet.
    [[nodiscard]] bool has_waiting(const SessionId& session_id) const;
    [[nodiscard]] bool is_waiting(const Version& version) const;

    /// For a new session: the last one chosen or, failing that, the newest session's.
    [[nodiscard]] std::string_view next_playbook() const;
    [[nodiscard]] bool offers_playbook(std::string_view name) const;
    /// The open session's or, with none open, the next one's.
    [[nodiscard]] std::string_view playbook() const;
    [[nodiscard]] bool ends_in_feature(std::string_view playbook_name) const;
    /// Whether the open session ends in a feature. If not, nothing on screen speaks of features or implementation.
    [[nodiscard]] bool ends_in_feature() const { return ends_in_feature(playbook()); }
    /// Whether a button's command for the open session is on its way, so that a second press would repeat it.
    [[nodiscard]] bool awaits_relay() const;
    /// Whether the open session can only be read or edited by hand: it is finished, or `read_only`.
    [[nodiscard]] bool is_closed() const { return read_only || (open && open->state.completion); }
    [[nodiscard]] bool needs_first_run() const {
        return access == Access::signed_in && owns_relay() && model.driver.empty() && !open;
    }
};

}  // namespace stemma::app
