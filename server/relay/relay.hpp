#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "relay/session.hpp"

namespace stemma {

[[nodiscard]] std::unexpected<Error> no_such_profile();

/// The relay's projects and sessions, with no HTTP in sight. Thread-safe.
class Relay {
public:
    struct Setup {
        std::filesystem::path project_folder;              ///< Canonical. Its profile is the default one.
        std::vector<std::filesystem::path> private_paths;  ///< The relay's own files, which no model may read.
        Limits limits;
        HandoffTargets targets;
    };

    /// Recovers what the last run left unfinished.
    Relay(const Setup& setup, Store& store, const ModelChoice& models);

    /// Ends every model call, keeping what it has written, and starts no more.
    void close() { jobs_.close(); }

    [[nodiscard]] const Services& services() const { return services_; }
    [[nodiscard]] const HandoffTargets& targets() const { return targets_; }
    [[nodiscard]] const Profile& default_profile() const { return default_profile_; }

    /// `command` holds a `CreateSession`.
    Result<std::shared_ptr<Session>> create(const Command& command, const std::shared_ptr<Project>& home,
                                            const Actor& person);
    [[nodiscard]] Result<std::shared_ptr<Session>> find(const Id& session_id);

    Result<> move_to_trash(const Id& session_id);
    Result<> restore(const Id& session_id);
    /// Only from the trash.
    Result<> erase(const Id& session_id);

    /// Makes a folder one of the projects, unless it is, and the one that the app opens on.
    Result<std::shared_ptr<Project>> open_project(const std::filesystem::path& folder);
    [[nodiscard]] Id last_opened_profile() const;
    /// By their folders' paths.
    [[nodiscard]] std::vector<std::shared_ptr<Project>> projects() const;
    /// The default one for an empty id.
    [[nodiscard]] Result<std::shared_ptr<Project>> project(const Id& profile_id) const;

    /// Changes a session without keeping it in memory, so the change must start no job. If there is no such session,
    /// it gets an empty ledger in `project`.
    void change_in_passing(const Id& session_id, const std::shared_ptr<Project>& project,
                           const std::function<void(Ledger&)>& change);

    /// Pins notes to a project. If they are no longer `base`, the two changes are merged or the new one refused.
    Result<std::string> pin_notes(const Id& profile_id, const std::string& notes,
                                  const std::optional<std::string>& base);

    /// Changes those of a project's settings that `changes` names. Some are for the relay's owner alone.
    Result<ProjectSettings> change_settings(const Id& profile_id, const Json& changes, const Rights& asker);

private:
    /// Null if there is no such session. The caller holds the lock.
    std::shared_ptr<Session> load(const Id& session_id);
    void tick_sessions();
    /// Tells the open apps when a project is added, git checks something else out, or the model changes.
    void announce_changes();
    void erase_expired_trash();

    Limits limits_;
    HandoffTargets targets_;
    People people_;
    Services services_;
    Profile default_profile_;
    std::vector<std::filesystem::path> private_paths_;
    mutable std::mutex projects_mutex_;  ///< Nothing else is locked while it is held.
    std::map<Id, std::shared_ptr<Project>> projects_;
    Id last_opened_;
    std::string announced_;
    std::mutex mutex_;
    std::map<Id, std::shared_ptr<Session>> sessions_;  ///< Those that have been used since the start.
    Jobs jobs_;                                        ///< Last, so that they end before what they use.
};

}  // namespace stemma
