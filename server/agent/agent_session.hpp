#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "comments/for_model.hpp"
#include "drivers/driver.hpp"
#include "memory/standing_decision.hpp"
#include "protocol/progress.hpp"
#include "references/resolver.hpp"
#include "rules/decide.hpp"
#include "session/reply.hpp"
#include "workspace/workspace.hpp"

namespace stemma {

// All that the agent needs of a session. sessions/ implements it, and so does the unit tests' fake.

inline const Actor the_relay{ActorKind::relay, "relay"};

/// A session's log, for as long as the session's lock is held.
class AgentLog {
public:
    virtual ~AgentLog() = default;

    [[nodiscard]] virtual const SessionState& state() const = 0;
    [[nodiscard]] virtual const LiveReply& reply() const = 0;
    [[nodiscard]] virtual const EventReader& reader() const = 0;
    [[nodiscard]] virtual const Limits& limits() const = 0;
    /// The bytes of one of the session's own.
    [[nodiscard]] virtual std::optional<std::string> picture(const std::string& file) const = 0;
    [[nodiscard]] Content content_of(const Artifact& artifact, const VersionId& version_id) const {
        return read_content(artifact, artifact.graph.at(version_id), reader());
    }
    [[nodiscard]] Content head_of(const Artifact& artifact) const {
        return content_of(artifact, artifact.graph.head().id);
    }

    /// Decides and folds, in memory, a command of the relay's or a model's own. A refusal changes nothing.
    virtual Result<> stage(CommandPayload request, const Actor& actor = the_relay) = 0;
    /// Makes all that is staged durable together, then broadcasts it. Throws if the store fails.
    virtual void commit() = 0;

    /// Adds to the unfinished reply and broadcasts that at once.
    virtual void stream(const Delta& delta) = 0;
    virtual void stream(TaskProgress progress) = 0;
    virtual void stream(ReviewProgress progress) = 0;
    virtual void stream(const ModelWait& wait) = 0;
    /// Saves the unfinished reply's text, if it has changed.
    virtual void checkpoint() = 0;
};

/// Thread-safe. Of these functions only `workspace` may be called inside `read` or `change`.
class AgentSession {
public:
    virtual ~AgentSession() = default;

    /// Runs `reader` under the session's lock, and gives what it returns.
    template <typename Reader>
    auto read(const Reader& reader) {
        const auto [lock, log] = lock_log();
        return reader(log);
    }
    /// Runs `change` under the lock, and commits what it staged.
    virtual void change(const std::function<void(AgentLog&)>& change) = 0;
    /// Logs how a job ended. While the store fails it tries again, since nothing else would end that job.
    virtual void end_job(const CommandPayload& request) = 0;
    /// What stops one of the tasks that a turn runs by itself.
    [[nodiscard]] virtual std::stop_source stop_source_of(const TaskId& task_id) = 0;

    [[nodiscard]] virtual const Workspace& workspace() const = 0;
    [[nodiscard]] virtual const ReferenceResolver& resolver() const = 0;
    /// Takes in what has been saved in the documents' files.
    virtual void sync_files() = 0;
    /// The project's decisions that are in force, less this session's own. None comes from a private session.
    [[nodiscard]] virtual StandingDecisions standing_decisions() = 0;

    /// Who asked for a reply, a task or a review, if they still have the rights and the budget for it.
    [[nodiscard]] virtual Result<std::string> authorize(const AnyId& job_id) = 0;
    /// The project's model or, with a `name`, another of the same driver.
    [[nodiscard]] virtual Result<Model> model(const std::string& name) const = 0;
    virtual void charge(const std::string& requester, const Usage& usage) = 0;
    /// What to tell a person, if `failure` was thrown because the relay's disk is full or failing.
    [[nodiscard]] virtual std::optional<Error> storage_error(const std::exception& failure) const = 0;

protected:
    using LockedLog = std::pair<std::unique_lock<std::mutex>, const AgentLog&>;
    [[nodiscard]] virtual LockedLog lock_log() = 0;
};

[[nodiscard]] inline Names names_in(const Workspace& workspace) {
    return workspace.settings().tell_model_names ? Names::told : Names::withheld;
}

[[nodiscard]] inline std::unexpected<Error> no_such_session() {
    return refuse(ErrorCode::session_not_found, "There is no such session. It may have been deleted.");
}

}  // namespace stemma
