#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "cli/serve_flags.hpp"
#include "net/http_client.hpp"
#include "protocol/plan_replies.hpp"
#include "session/plan.hpp"

namespace stemma {

struct AgentFlags {
    ServeFlags local;   ///< Its `folder` is the project. The rest is for a relay that has to be started.
    std::string relay;  ///< The address of a hosted relay, for which STEMMA_TOKEN holds an agent's token.
    std::string name;   ///< What people see the agent as, such as "Claude Code".
};

/// What `--relay` names. The address that a relay prints has the owner's token after a `#`, which is dropped.
[[nodiscard]] Result<BaseUrl> parse_relay_flag(std::string_view address);

/// Talks to a relay as a coding agent, in one project. It never acts as a person, and goes on after a relay's restart.
/// A relay that does not answer is the error `relay_unreachable`.
class AgentClient {
public:
    enum class IfNoRelay { fail, start };

    /// Adds the project to the data folder's relay, if it lacks it.
    [[nodiscard]] static Result<AgentClient> connect(AgentFlags flags, IfNoRelay if_none = IfNoRelay::start);

    [[nodiscard]] const ProjectId& project_id() const { return project_id_; }

    /// A GET or, with a `body`, a POST. Gives the answer's body, or the relay's refusal.
    [[nodiscard]] Result<Json> call(const std::string& route, const Json& body = {});

    [[nodiscard]] Result<PlanReceipt> submit(const SubmitPlan& plan);
    /// Of the last round, unless one is named. It is still pending after `wait`, or after 25 seconds at most.
    [[nodiscard]] Result<PlanFeedback> feedback(const SessionId& session_id, const CommandId& round_id = {},
                                                std::chrono::seconds wait = {});
    /// Waits for a person, for at most `timeout`. A relay that is away is given a minute to come back.
    [[nodiscard]] Result<PlanFeedback> await_answer(const PlanReceipt& plan,
                                                    std::optional<std::chrono::seconds> timeout);
    [[nodiscard]] Result<> reply(const SessionId& session_id, const CommentId& comment_id, const std::string& text);

    /// Of a session's document or, without an id, of the project. It holds no secret, so it may be printed.
    [[nodiscard]] std::string address_of(const SessionId& session_id, const ArtifactId& artifact_id = {}) const;
    /// Opens that address. For the data folder's relay, the browser is signed in by a link that works once.
    void open(const SessionId& session_id, const ArtifactId& artifact_id = {}) const;

private:
    explicit AgentClient(AgentFlags flags) : flags_(std::move(flags)) {}

    [[nodiscard]] Result<Json> send(const std::string& route, const Json& body) const;
    [[nodiscard]] Result<Json> use_key(bool for_browser) const;
    [[nodiscard]] Result<> join_local();
    [[nodiscard]] Result<> join_hosted();
    [[nodiscard]] std::string page_path(const SessionId& session_id, const ArtifactId& artifact_id) const;

    AgentFlags flags_;
    BaseUrl base_;
    std::string page_origin_;
    std::string key_;  ///< From the data folder. It gives a token for each project.
    std::string token_;
    ProjectId project_id_;
};

}  // namespace stemma
