#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "projects/project_registry.hpp"
#include "sessions/session.hpp"
#include "system/keyed_mutex.hpp"

namespace stemma {

/// The relay's projects and sessions, with no HTTP in sight. Thread-safe.
class Relay {
public:
    /// Recovers what the last run left unfinished.
    Relay(ProjectRegistry::Setup setup, const Limits& limits, Store& store, const ModelChoice& models);

    /// Refuses new work from now on, and waits until the work in hand has ended, `timeout` is over, or `stop`.
    void drain(std::chrono::seconds timeout, const std::stop_token& stop);
    [[nodiscard]] Result<> check_taking_work() const;
    /// Ends every model call, keeping what it has written, and starts no more.
    void close();

    [[nodiscard]] const Services& services() const { return services_; }
    [[nodiscard]] auto& projects(this auto& self) { return self.projects_; }

    /// `command` holds a `CreateSession` or a `SubmitPlan`. It goes to the session with that id, if there is one.
    Result<std::shared_ptr<Session>> create(const SessionId& id, const Command& command,
                                            const std::shared_ptr<Project>& home, const Actor& person);
    [[nodiscard]] Result<std::shared_ptr<Session>> find(const SessionId& session_id);

    [[nodiscard]] std::size_t loaded_session_count();

    Result<> move_to_trash(const SessionId& session_id);
    Result<> restore(const SessionId& session_id);
    /// Only from the trash.
    Result<> erase(const SessionId& session_id);

    /// Changes a session without keeping it in memory, so the change must start no job. If there is no such session,
    /// it gets an empty log in `project`.
    void change_without_loading(const SessionId& session_id, const std::shared_ptr<Project>& project,
                                const std::function<void(SessionLog&)>& change);

private:
    struct Loaded {
        std::shared_ptr<Session> session;
        std::chrono::steady_clock::time_point used_at;
    };

    /// Null if it is not in memory.
    [[nodiscard]] std::shared_ptr<Session> loaded(const SessionId& session_id);
    std::shared_ptr<Session> keep(const SessionId& session_id, std::shared_ptr<Session> session);
    /// Null if there is no such session. The caller holds its key of `loading_`.
    std::shared_ptr<Session> load(const SessionId& session_id);
    void unload_idle_sessions();
    void tick_sessions();
    /// The trash whose time is over, and what a crash or a full disk has left of an import or an erasure.
    void erase_what_is_due();
    void remove_trashed_private_files();

    Limits limits_;
    Team team_;
    Services services_;
    ProjectRegistry projects_;
    /// Held while a session is loaded, made or erased, so that it is never in memory twice or written by two.
    KeyedMutex loading_;
    std::mutex mutex_;  ///< For `sessions_`. Never held while the disk is waited for.
    std::map<SessionId, Loaded> sessions_;
    std::atomic<bool> is_draining_ = false;
    // Last, so that they end before what they use.
    Jobs jobs_;
    Jobs maintenance_;
};

}  // namespace stemma
