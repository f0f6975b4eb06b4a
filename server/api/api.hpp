#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/access.hpp"
#include "relay/relay.hpp"
#include "system/embedded.hpp"
#include "text/sink.hpp"

// The REST routes, free of any HTTP library. docs/openapi.yaml describes them.
namespace stemma {

struct ApiRequest {
    Caller caller;                                  ///< Nameless on a route for anyone.
    std::map<std::string, std::string> parameters;  ///< Of the path and of the query.
    Json body;
    RequestInfo info;
    std::function<bool()> is_abandoned = [] { return false; };  ///< Whether the caller has hung up.

    /// Empty when it is missing.
    [[nodiscard]] std::string parameter(const std::string& name) const;
    [[nodiscard]] Result<std::int64_t> number(const std::string& name, std::int64_t otherwise) const;
};

struct Download {
    std::string disposition;
    std::string media_type;
    std::string bytes;
};

struct ApiReply {
    int status = 200;
    Json body;  ///< Null for none.
    std::optional<Download> download;
    std::string cookie;
    std::string audit_detail;
    /// In place of `body` or a download's bytes, what is too large to hold. It runs once the route has returned, and
    /// says whether all was written.
    std::function<bool(const TextSink&)> stream;
};

/// Whom a route is for. Those of a session or a project take its id from the parameter `id`.
enum class OpenTo {
    anyone,
    accounts,  ///< What it shows or does depends on the caller's rights, and the route sees to that.
    relay_owner,
    session_viewers,
    session_commenters,
    session_editors,
    project_viewers,
    project_editors,
    project_owners,
};

enum class Callers { people, people_and_agents, agents };

struct ApiRoute {
    std::string method;
    std::string pattern;  ///< `:name` stands for one segment.
    OpenTo open_to;
    std::function<Result<ApiReply>(const ApiRequest&)> handle;
    std::string audited_as;  ///< Empty if it only reads, or writes its own entry.
    Callers callers = Callers::people;
};
using ApiRoutes = std::vector<ApiRoute>;

/// A route refuses coding agents unless it is wrapped in one of these.
[[nodiscard]] ApiRoute for_agents_too(ApiRoute route);
[[nodiscard]] ApiRoute agents_only(ApiRoute route);

/// The routes named for a command take its fields as their body, and its id if the caller wants to repeat it safely.
[[nodiscard]] Result<Command> command_in(Json body, std::string_view type);

/// The only way to a route: checks the caller's rights and quotas, runs it, and notes it in the audit trail.
[[nodiscard]] Result<ApiReply> call_route(const ApiRoute& route, const ApiRequest& request, Store& store, Team& team);

/// What a caller may not see does not exist.
[[nodiscard]] Result<Audience> require_session(Store& store, const Rights& caller, const SessionId& session_id,
                                               MemberRole needed);
[[nodiscard]] Result<Audience> require_project(Store& store, const Rights& caller, const ProjectId& project_id,
                                               MemberRole needed);
/// Without an id, the one that the relay was started on or else the caller's first.
[[nodiscard]] Result<std::shared_ptr<Project>> project_for(const Relay& relay, const Rights& caller,
                                                           const ProjectId& project_id, MemberRole needed);

/// Runs `handle` on the session that the parameter `id` names.
[[nodiscard]] Result<ApiReply> call_in_session(Relay& relay, Result<ApiReply> (*handle)(Session&, const ApiRequest&),
                                               const ApiRequest& request);

[[nodiscard]] ApiRoutes export_routes(Relay& relay, const EmbeddedFiles& site);
[[nodiscard]] ApiRoutes picture_routes(Relay& relay);
[[nodiscard]] ApiRoutes session_routes(Relay& relay);
[[nodiscard]] ApiRoutes agent_routes(Relay& relay, const Access& access);
[[nodiscard]] ApiRoutes reference_routes(Relay& relay);
[[nodiscard]] ApiRoutes relay_routes(Relay& relay);
[[nodiscard]] ApiRoutes model_routes(Relay& relay, ModelChoice& models);
[[nodiscard]] ApiRoutes reviewer_test_routes(Relay& relay);
[[nodiscard]] ApiRoutes project_routes(Relay& relay);
[[nodiscard]] ApiRoutes decision_routes(Relay& relay);
[[nodiscard]] ApiRoutes context_routes(Relay& relay);
[[nodiscard]] ApiRoutes monitoring_routes(Relay& relay);
[[nodiscard]] ApiRoutes inbox_routes(const Services& services);
[[nodiscard]] ApiRoutes trash_routes(Relay& relay);
/// What a browser needs after a restore: to learn which of its copies hold something that the relay lacks, and to put
/// that back.
[[nodiscard]] ApiRoutes put_back_routes(Relay& relay);
[[nodiscard]] ApiRoutes sign_in_routes(Team& team, const Access& access);
[[nodiscard]] ApiRoutes account_routes(Store& store, Team& team, const RelayAddress& address);
/// Drops the waiting messages of those who can no longer write in a session.
using QueueSweeper = std::function<void(const ProjectId& project_id, const SessionId& session_id)>;
/// These need no running relay, so that `stemma user` can call them by itself.
[[nodiscard]] ApiRoutes member_routes(Store& store, Team& team, const RelayAddress& address, QueueSweeper sweep);
[[nodiscard]] ApiRoutes audit_routes(Team& team);

/// With those of the feature that the parameter `feature` names.
[[nodiscard]] StandingDecisions decisions_seen_by(const ApiRequest& request, const Project& project);

/// With what they have used: in one project or, with no id, in all.
[[nodiscard]] Member describe_member(Team& team, const Account& account, const ProjectId& project_id);

/// The origin under which a request came. Empty for one from the command line.
[[nodiscard]] std::string origin_of(const RequestInfo& info, const RelayAddress& address);

[[nodiscard]] Json error_to_json(const Error& error);

}  // namespace stemma
