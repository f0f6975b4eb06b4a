#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "accounts/team.hpp"
#include "agent/agent_session.hpp"
#include "comments/placer.hpp"
#include "context/briefer.hpp"
#include "sessions/job_requesters.hpp"
#include "store/stored_log.hpp"

namespace stemma {

/// One session's log and what it folds to. The only code that appends: it decides, commits, and only then
/// broadcasts. For one thread at a time; `Session` holds the lock.
class SessionLog final : public AgentLog {
public:
    /// Throws if the stored log cannot be read. A session that is not stored starts empty.
    SessionLog(SessionId session_id, Store& store, Team& team, const Limits& limits, Briefer briefer = make_briefer());
    SessionLog(const SessionLog&) = delete;
    SessionLog& operator=(const SessionLog&) = delete;

    [[nodiscard]] const SessionState& state() const override { return state_; }
    [[nodiscard]] const LiveReply& reply() const override { return reply_; }
    [[nodiscard]] const JobRequesters& requesters() const { return requesters_; }
    [[nodiscard]] Audience audience() const { return {state_.project_id, state_.author, state_.is_private}; }
    [[nodiscard]] const EventReader& reader() const override { return context_.log; }
    [[nodiscard]] const Limits& limits() const override { return context_.limits; }
    [[nodiscard]] const Briefer& briefer() const { return context_.brief; }
    [[nodiscard]] const Accounts& accounts() const { return team_.accounts; }
    [[nodiscard]] std::optional<std::string> picture(const std::string& file) const override {
        return store_.picture(session_id_, file);
    }
    [[nodiscard]] std::map<std::string, std::size_t> picture_sizes() const { return store_.picture_sizes(session_id_); }
    /// In the artifact's head.
    [[nodiscard]] std::vector<AnchorPlace> place_comments(const Artifact& artifact) const {
        return placer_.place(artifact, artifact.graph.head(), reader());
    }

    /// Refuses a cursor that belongs to another history of this session.
    [[nodiscard]] Result<> check(const Cursor& cursor) const;

    /// Decides and folds, in memory. A refusal changes nothing, and `admit` may still give one when it sees the facts.
    Result<> stage(const Command& command, const Actor& actor, MemberRole role = MemberRole::editor,
                   const std::function<Result<>(const EventPayloads&)>& admit = {});
    Result<> stage(CommandPayload request, const Actor& actor = the_relay) override;
    /// Takes out of the queue each message whose sender can no longer write in the session. `stage` does so first.
    void drop_orphaned_messages();
    /// Folds an event that was decided elsewhere, as the next one of this log. `check_log` must have passed it.
    /// A long new log goes to the store in parts meanwhile, which stay hidden until the commit.
    void stage_imported(Event event);
    /// Whether committing more than is staged would keep others waiting.
    [[nodiscard]] bool has_full_batch() const { return staged_.is_full(); }
    /// They are stored with the next commit. An event must name each.
    void stage_pictures(PictureBytes pictures) { staged_.add(std::move(pictures)); }
    void commit() override { commit(std::nullopt); }
    void commit(const std::optional<Receipt>& receipt);
    /// Forgets what is staged and not committed. If it throws, the state is stale until the store can be read again.
    void roll_back();
    /// Throws while it cannot be. Staging does this first, so that nothing is ever decided on a stale state.
    void reload_if_stale();

    void stream(const Delta& delta) override;
    void stream(TaskProgress progress) override;
    void stream(ReviewProgress progress) override;
    void stream(const ModelWait& wait) override;
    /// What is being written, as the payloads that someone who has read the log still lacks.
    [[nodiscard]] std::vector<std::string> unlogged() const;
    void checkpoint() override;
    /// As `checkpoint`, but leaves the writing to `Store::save_checkpoints`.
    void stage_checkpoint();

    /// Leaves the state empty.
    void move_to_trash();

private:
    void load();
    [[nodiscard]] std::vector<Notice> staged_notices(const CommandId& command_id) const;
    void publish(Hub::Kind kind, const Json& payload);
    void store_hidden_part();

    SessionId session_id_;
    Store& store_;
    Team& team_;
    CommandContext context_;
    SessionState state_;
    LogBatch staged_;
    bool has_hidden_part_ = false;  ///< The events before `staged_` are stored, but not committed.
    bool is_stale_ = false;         ///< `state_` has events that were rolled back.
    LiveReply reply_;
    JobRequesters requesters_;
    mutable CommentPlacer placer_;
    bool reply_saved_ = true;
    std::map<TaskId, TaskProgress> progress_;
    std::map<AnyId, ReviewProgress> review_progress_;
    std::string wait_cause_;
    Timestamp wait_ends_at_ = 0;
};

}  // namespace stemma
