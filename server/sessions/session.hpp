#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

#include "projects/project.hpp"
#include "projects/services.hpp"
#include "sessions/file_sync.hpp"
#include "sessions/plan_waits.hpp"
#include "sessions/session_log.hpp"

namespace stemma {

struct CodeAtHandoff;

/// A session at work. It lets one thread at a time reach the log, and afterwards does what the new state
/// asks for: it writes files, and starts and stops the model's turns, reviews and tasks.
class Session final : public AgentSession, public std::enable_shared_from_this<Session> {
public:
    Session(const SessionId& id, std::shared_ptr<Project> project, const Services& services);

    [[nodiscard]] Project& project() const { return *project_; }
    [[nodiscard]] const Services& services() const { return services_; }

    /// Carries out a person's or an agent's command, once however often it is sent, if they may change the session.
    /// Gives the log's length just after it.
    Result<Seq> submit(Command command, const Actor& person);

    /// As `read` and `change`, with all of the log.
    template <typename Reader>
    auto read_log(const Reader& reader) {
        const std::scoped_lock lock(mutex_);
        log_.reload_if_stale();
        return reader(std::as_const(log_));
    }
    void change_log(const std::function<void(SessionLog&)>& change);

    void change(const std::function<void(AgentLog&)>& change) override { change_log(std::cref(change)); }
    void end_job(const CommandPayload& request) override;
    [[nodiscard]] std::stop_source stop_source_of(const TaskId& task_id) override;
    [[nodiscard]] const Workspace& workspace() const override { return *project_; }
    [[nodiscard]] const ReferenceResolver& resolver() const override { return project_->resolver; }
    void sync_files() override;
    [[nodiscard]] StandingDecisions standing_decisions() override;
    [[nodiscard]] Result<std::string> authorize(const AnyId& job_id) override;
    [[nodiscard]] Result<Model> model(const std::string& name) const override;
    void charge(const std::string& requester, const Usage& usage) override;
    [[nodiscard]] std::optional<Error> storage_error(const std::exception& failure) const override;

    /// Waits until no handoff is running, for at most `timeout`.
    void await_handoff(std::chrono::seconds timeout);
    void await_event_after(Seq seq, std::chrono::milliseconds timeout);
    /// The agent has just asked for that round's answer. One that waits and ceases to ask is logged as gone.
    void hear_from_agent(const CommandId& round_id, AgentPresence presence);

    /// Posts the log from `after` (by default, from now) and the unfinished reply, then lets the hub go on.
    Result<> subscribe(SendQueue& queue, std::optional<Seq> after, const EventId& after_id);

    /// Called twice a second: stages the unfinished reply's checkpoint, and takes in files that were saved.
    void tick(const std::string& branch);

    /// After a restart: finishes open file writes and closes the model calls that died, without repeating them.
    void recover();

private:
    LockedLog lock_log() override { return {std::unique_lock(mutex_), log_}; }
    Result<Seq> execute(Command command, const Actor& person, std::optional<ProjectMapped> mapped,
                        const CodeAtHandoff* code);
    /// Starts the jobs that the state calls for, and gives back those that must stop.
    std::vector<std::stop_source> reconcile_jobs();

    std::shared_ptr<Project> project_;
    const Services& services_;
    std::mutex mutex_;
    std::condition_variable changed_;
    SessionLog log_;
    HandoffId handoff_begun_here_;  ///< Only this one may call out: one from an earlier run may have done so already.
    FileWatch watch_;
    PlanWaits plan_waits_;
    std::map<AnyId, std::stop_source> jobs_;  ///< By the id of the reply, review, task or handoff.
};

}  // namespace stemma
