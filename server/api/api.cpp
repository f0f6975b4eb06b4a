#include "api/api.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "system/random.hpp"

namespace stemma {
namespace {

Result<Audience> require_audience(Store& store, OpenTo open_to, const ApiRequest& request) {
    const Rights& caller = request.caller;
    const SessionId session = request.parameter("id");
    const ProjectId id = request.parameter("id");
    switch (open_to) {
        case OpenTo::anyone:
        case OpenTo::accounts: return {};
        case OpenTo::session_viewers: return require_session(store, caller, session, MemberRole::viewer);
        case OpenTo::session_commenters: return require_session(store, caller, session, MemberRole::commenter);
        case OpenTo::session_editors: return require_session(store, caller, session, MemberRole::editor);
        case OpenTo::project_viewers: return require_project(store, caller, id, MemberRole::viewer);
        case OpenTo::project_editors: return require_project(store, caller, id, MemberRole::editor);
        case OpenTo::project_owners: return require_project(store, caller, id, MemberRole::owner);
        case OpenTo::relay_owner: break;
    }
    const auto project = id.empty() ? Audience{} : require_project(store, caller, id, MemberRole::viewer);
    return project.and_then([&](const Audience&) { return require_relay_owner(caller); }).and_then([&] {
        return project;
    });
}

}  // namespace

std::string ApiRequest::parameter(const std::string& name) const {
    return parameters.contains(name) ? parameters.at(name) : "";
}

Result<std::int64_t> ApiRequest::number(const std::string& name, std::int64_t otherwise) const {
    const std::string text = parameter(name);
    if (text.empty()) return otherwise;
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= 0) return number;
    return refuse(ErrorCode::invalid_parameter, fmt::format("`{}` must be a whole number, 0 or more.", name));
}

ApiRoute for_agents_too(ApiRoute route) {
    route.callers = Callers::people_and_agents;
    return route;
}

ApiRoute agents_only(ApiRoute route) {
    route.callers = Callers::agents;
    return route;
}

Result<Command> command_in(Json body, std::string_view type) {
    if (!body.is_object()) return refuse(ErrorCode::invalid_field, "The body must be a JSON object.");
    if (member(body, "id").is_null()) body["id"] = random_uuid();
    body["type"] = type;
    return command_from_json(body);
}

Result<ApiReply> call_route(const ApiRoute& route, const ApiRequest& request, Store& store, Team& team) {
    if (request.caller.is_agent && route.callers == Callers::people) return refuse(ErrorCode::not_for_agents);
    if (!request.caller.is_agent && route.callers == Callers::agents) return refuse(ErrorCode::agents_only);
    const std::string& name = request.caller.name;
    // Another tab may have signed in as someone else since this page queued its command.
    const AccountId meant_for = text_member(request.body, "account_id");
    if (!meant_for.empty() && meant_for != derive_id(store.relay_id(), name)) return refuse(ErrorCode::unauthorized);

    const auto audience = require_audience(store, route.open_to, request);
    if (!audience) return propagate(audience);
    if (route.method != "GET" && route.open_to != OpenTo::anyone) {
        if (const auto allowed = team.quotas.take_change(name); !allowed) return propagate(allowed);
    }
    auto reply = route.handle(request);
    if (!reply || route.audited_as.empty()) return reply;
    const bool is_of_session = route.open_to >= OpenTo::session_viewers && route.open_to <= OpenTo::session_editors;
    try {
        team.store.record({.account = name,
                           .action = route.audited_as,
                           .project_id = audience->project_id,
                           .session_id = is_of_session ? request.parameter("id") : "",
                           .detail = reply->audit_detail});
    } catch (const std::exception& failure) {  // It is done, and a full disk must not keep people from exporting.
        spdlog::error("{} by {} is missing from the audit trail: {}", route.audited_as, name, failure.what());
    }
    return reply;
}

Result<Audience> require_session(Store& store, const Rights& caller, const SessionId& session_id, MemberRole needed) {
    const auto audience = store.audience_of(session_id);
    const auto role = audience ? caller.role_in(*audience) : std::nullopt;
    // The feed has told the members so, and their browsers drop it for that reason alone.
    if (audience && !role && caller.role_in({audience->project_id}) && store.was_made_private(session_id))
        return refuse(ErrorCode::session_deleted);
    if (!audience || !role) return no_such_session();
    return require_role(*role, needed).transform([&] { return *audience; });
}

Result<Audience> require_project(Store& store, const Rights& caller, const ProjectId& project_id, MemberRole needed) {
    const auto role = caller.role_in({project_id});
    if (!role || !std::ranges::contains(store.projects(), project_id, &ProjectRecord::id)) return no_such_project();
    return require_role(*role, needed).transform([&] { return Audience{project_id}; });
}

Result<std::shared_ptr<Project>> project_for(const Relay& relay, const Rights& caller, const ProjectId& project_id,
                                             MemberRole needed) {
    ProjectId id = project_id.empty() ? relay.projects().default_id() : project_id;
    if (project_id.empty() && !caller.role_in({id}) && !caller.roles.empty()) id = caller.roles.begin()->first;
    return require_project(relay.services().store, caller, id, needed).and_then([&](const Audience&) {
        return relay.projects().find(id);
    });
}

Result<ApiReply> call_in_session(Relay& relay, Result<ApiReply> (*handle)(Session&, const ApiRequest&),
                                 const ApiRequest& request) {
    return relay.find(request.parameter("id")).and_then([&](const auto& session) { return handle(*session, request); });
}

std::string origin_of(const RequestInfo& info, const RelayAddress& address) {
    const std::string host = info.header("host");
    if (host.empty() || !info.header("origin").empty()) return info.header("origin");
    return (address.has_tls ? "https://" : "http://") + host;
}

Json error_to_json(const Error& error) {
    Json json = write_fields(error);
    if (error.retry_after > 0) json["retry_after"] = error.retry_after;
    return {{"error", std::move(json)}};
}

}  // namespace stemma
