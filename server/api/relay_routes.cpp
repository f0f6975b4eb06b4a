#include "api/api.hpp"
#include "api/session_json.hpp"

namespace stemma {
namespace {

Result<ApiReply> describe_relay(const Relay& relay, const Caller& caller) {
    const Services& services = relay.services();
    Json projects = Json::array();
    for (const auto& project : relay.projects().all()) {
        if (caller.role_in({project->id})) projects.push_back(project_to_json(*project, services, caller));
    }
    const auto home = project_for(relay, caller, {}, MemberRole::viewer);
    const Json project = home ? project_to_json(**home, services, caller) : Json();
    return ApiReply{
        200,
        {{"account", {{"id", derive_id(services.store.relay_id(), caller.name)}, {"name", caller.name}}},
         {"hosted", services.team.accounts.is_hosted()},
         {"profile", project},
         {"profiles", std::move(projects)},
         {"left_profile_ids", services.team.accounts.find(caller.name)->left_projects},
         {"opened_profile_id", caller.owns_relay() ? relay.projects().last_opened() : text_member(project, "id")},
         {"model", model_to_json(services.models.describe(), caller)},
         {"model_offers", write_fields(caller.owns_relay() ? services.models.offers() : ModelOffers{})},
         {"playbooks", home ? member(project, "playbooks") : Json::array()},
         {"targets", write_fields(relay.projects().targets().list())},
         {"limits", write_fields(services.limits)}}};
}

Result<ApiReply> list_changes(Store& store, const ApiRequest& request) {
    return store.changes_after(request.caller, request.parameter("after")).transform([](const ChangesPage& page) {
        Json changes = Json::array();
        for (const auto& [session_id, session, end] : page.changes) {
            changes.push_back({{"session_id", session_id},
                               {"deleted", !session},
                               {"session", session ? summary_to_json(*session) : Json()}});
            if (end.seq > 0) changes.back()["end"] = write_fields(end);
        }
        return ApiReply{200, {{"changes", std::move(changes)}, {"cursor", page.cursor}, {"more", page.more}}};
    });
}

Result<ApiReply> get_handoff(Store& store, const ApiRequest& request) {
    const Json found = store.handoffs(request.caller, request.parameter("id"));
    if (found.empty()) return refuse(ErrorCode::workflow_not_found);
    return ApiReply{200, found.front()};
}

}  // namespace

ApiRoutes relay_routes(Relay& relay) {
    Store& store = relay.services().store;
    return {
        {"GET", "/api/relay", OpenTo::accounts,
         [&](const ApiRequest& request) { return describe_relay(relay, request.caller); }},
        {"GET", "/api/changes", OpenTo::accounts,
         [&](const ApiRequest& request) { return list_changes(store, request); }},
        for_agents_too({"GET", "/api/workflows", OpenTo::accounts,
                        [&](const ApiRequest& request) { return ApiReply{200, store.handoffs(request.caller)}; }}),
        for_agents_too({"GET", "/api/workflows/:id", OpenTo::accounts,
                        [&](const ApiRequest& request) { return get_handoff(store, request); }}),
    };
}

}  // namespace stemma
