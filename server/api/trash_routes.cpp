#include "api/api.hpp"

namespace stemma {
namespace {

Result<ApiReply> list_trash(Relay& relay, const ApiRequest& request) {
    Json sessions = Json::array();
    for (const TrashedSession& trashed : relay.services().store.trash()) {
        const SessionSummary& session = trashed.session;
        if (!request.caller.role_in({session.project_id, session.author, session.is_private})) continue;
        sessions.push_back(summary_to_json(session));
        sessions.back().update(
            {{"deleted_at", to_iso(trashed.deleted_at)}, {"erased_at", to_iso(trashed.erased_at())}});
    }
    return ApiReply{200, std::move(sessions)};
}

Result<ApiReply> restore_session(Relay& relay, const ApiRequest& request) {
    return relay.restore(request.parameter("id")).transform([] { return ApiReply{204}; });
}

Result<ApiReply> erase_session(Relay& relay, const ApiRequest& request) {
    const SessionId id = request.parameter("id");
    Store& store = relay.services().store;
    const Audience audience = store.audience_of(id).value();
    if (!may_erase(request.caller, audience))
        return refuse(ErrorCode::not_the_author, "Only its author or an owner of the project can erase a session.");
    if (request.caller.role_in(audience) < MemberRole::owner && store.has_change_request(id, request.caller.name)) {
        return refuse(ErrorCode::changes_requested,
                      "Somebody has requested changes in this session, so only an owner of the project can erase it.");
    }
    return relay.erase(id).transform([] { return ApiReply{204}; });
}

}  // namespace

ApiRoutes trash_routes(Relay& relay) {
    const auto with_relay = [&relay](auto handle) { return std::bind_front(handle, std::ref(relay)); };
    return {
        {"GET", "/api/trash", OpenTo::accounts, with_relay(list_trash)},
        {"POST", "/api/trash/:id/restore", OpenTo::session_editors, with_relay(restore_session), "restore_session"},
        {"DELETE", "/api/trash/:id", OpenTo::session_editors, with_relay(erase_session), "erase_session"},
    };
}

}  // namespace stemma
