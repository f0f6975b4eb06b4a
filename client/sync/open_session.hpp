#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "comments/placer.hpp"
#include "protocol/progress.hpp"
#include "rules/decide.hpp"
#include "session/reply.hpp"
#include "sync/foundation_cache.hpp"
#include "sync/outgoing.hpp"
#include "sync/store_keys.hpp"

namespace stemma::app {

/// The session on screen: the relay's events, and after them those that the outbox is expected to bring about.
struct OpenSession {
    enum class Load { loading, ready, not_found, update_needed };

    SessionId id;
    Load load = Load::loading;
    SessionState state;
    std::vector<Event> log;  ///< Without those that a snapshot has passed over, which `event` finds too.
    /// Grows whenever `state` changes, which its `seq` need not: optimistic events are taken back.
    std::uint64_t revision = 0;
    /// Grows when a version that was shown is taken back, or changes its place among the others.
    std::uint64_t rewinds = 0;
    LiveReply reply;
    std::map<TaskId, std::vector<Content>> task_output;                 ///< What each running task has written so far.
    std::map<TaskId, std::pair<std::size_t, std::size_t>> task_pieces;  ///< How many it has read, and of how many.
    std::map<AnyId, ReviewProgress> review_progress;
    std::string wait_cause;  ///< Why a model call is put off.
    Timestamp wait_ends_at = 0;

    std::string log_name;  ///< Of the stored copy that holds this same history.
    bool reading_store = false;
    std::string awaited_read;  ///< Tells the store's answer from those to an earlier visit.
    Seq snapshot_seq = 0;      ///< Where the log ended when a snapshot was last read or considered.
    /// The start of the log, as far as the snapshot went. It is read after the session has opened, from its end.
    struct {
        Seq passed_over = 0;        ///< How many events `log` lacks.
        Seq unread = 0;             ///< The last that is still to come from the store.
        std::vector<Event> events;  ///< From the snapshot's last one backwards. Those that `log` has are left empty.
    } earlier;
    bool following = false;                  ///< Whether the socket's events are known to continue this log.
    std::vector<Event> arriving;             ///< Of a command whose last event is still to come.
    std::unordered_set<CommandId> commands;  ///< Those that the relay's events show.
    std::optional<SessionState> confirmed;   ///< The relay's state, while `state` is ahead of it.
    struct {
        Seq after = 0;
        std::vector<VersionId> versions;
    } optimistic;
    mutable CommentPlacer comment_placer;  ///< For `place_comments`.
    mutable FoundationCache foundations;

    [[nodiscard]] EventReader reader() const;
    /// Only a message's events can be missing, and only for a moment after a long session has opened.
    [[nodiscard]] bool has_event(Seq seq) const;
    [[nodiscard]] bool has_whole_log() const { return earlier.unread == 0; }
    [[nodiscard]] const Event& event(Seq seq) const;
    /// That part of `log`.
    [[nodiscard]] std::span<const Event> events_after(Seq seq) const;
    /// Needs `has_whole_log`.
    [[nodiscard]] std::vector<Event> whole_log() const;
    [[nodiscard]] const ReplyEnded& reply_of(const MessageRef& message) const;
    /// Rebuilds the text from the log, so a view keeps the result by version id.
    [[nodiscard]] Content content_of(const Artifact& artifact, const Version& version) const;
    /// One place for each of the artifact's comments, in `version` or in a body that is being typed over it. A view
    /// keeps the result by `revision`.
    [[nodiscard]] std::vector<AnchorPlace> place_comments(const Artifact& artifact, const Version& version,
                                                          std::optional<std::string_view> typed = std::nullopt) const;
    /// Whether this browser has worked the version out ahead of the relay, which may arrive at another.
    [[nodiscard]] bool is_provisional(const Version& version) const;

    /// The log up to here is the relay's and never changes. The rest is optimistic.
    [[nodiscard]] Seq confirmed_seq() const { return confirmed ? confirmed->seq : state.seq; }
    /// The last event that the relay has sent.
    [[nodiscard]] Cursor end() const;

    /// Folds the relay's next event, in place of the optimistic ones.
    void confirm(Event event);
    /// Shows what the waiting commands will do, as far as that is known without the relay.
    void apply_optimistic(const std::vector<Outgoing>& outbox, const Actor& person, const Limits& limits);
    void undo_optimistic();
};

}  // namespace stemma::app
