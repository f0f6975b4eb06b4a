// A person's own password, sign-ins and API tokens.

#include "accounts/password.hpp"
#include "accounts/qr_code.hpp"
#include "api/api.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

Result<ApiReply> describe_account(Team& team, const ApiRequest& request) {
    return team.accounts.find(request.caller.name).transform([&](const Account& account) {
        OwnAccount own{describe_member(team, account, {}), !account.password_hash.empty(),
                       team.credentials.list(account.name())};
        for (Credential& each : own.credentials) each.is_current = each.id == request.caller.credential_id;
        return ApiReply{200, write_fields(own)};
    });
}

Result<> check_present_password(Team& team, const ApiRequest& request) {
    const Account account = team.accounts.find(request.caller.name).value();
    if (account.password_hash.empty()) return {};
    if (const auto allowed = team.quotas.count_sign_in_attempt(account.name(), account.name()); !allowed)
        return allowed;
    if (!is_password_of(account.password_hash, text_member(request.body, "current")))
        return with_status(HttpStatus::forbidden,
                           {ErrorCode::wrong_password, "The current password is wrong. Type it again."});
    team.quotas.refund_sign_in_attempt(account.name(), account.name());
    return {};
}

Result<ApiReply> change_password(Team& team, const RelayAddress& address, const ApiRequest& request) {
    const Caller& caller = request.caller;
    return require_person(caller)
        .and_then([&] { return require_passwords(address); })
        .and_then([&] { return check_present_password(team, request); })
        .and_then([&] { return hash_password(text_member(request.body, "password")); })
        .and_then([&](const std::string& hash) {
            return team.accounts.change(caller.name, [&](Account& account) -> Result<> {
                if (account.status == AccountStatus::removed) return refuse(ErrorCode::unauthorized);
                account.password_hash = hash;
                return {};
            });
        })
        .transform([&](const Account&) {
            team.credentials.revoke(caller.name, [&](const Credential& each) {
                return each.kind != CredentialKind::api_token && each.kind != CredentialKind::agent_token &&
                       each.id != caller.credential_id;
            });
            return ApiReply{204};
        });
}

Result<ApiReply> make_token(Store& store, Team& team, const ApiRequest& request) {
    const std::string label = text_member(request.body, "label");
    if (is_blank(label)) return refuse(ErrorCode::invalid_field, "Give the token a `label` that says what it is for.");
    const ProjectId project_id = text_member(request.body, "agent_profile_id");
    const CredentialKind kind = project_id.empty() ? CredentialKind::api_token : CredentialKind::agent_token;
    if (!project_id.empty() && !require_project(store, request.caller, project_id, MemberRole::viewer))
        return no_such_project();
    return require_person(request.caller).transform([&] {
        const auto issued = team.credentials.issue(request.caller.name, kind, label, {}, project_id);
        ApiReply reply{.status = 201, .body = write_fields(issued.credential), .audit_detail = issued.credential.label};
        reply.body["token"] = issued.secret;
        return reply;
    });
}

Result<ApiReply> revoke_credential(Team& team, const ApiRequest& request) {
    ApiReply reply{204};
    const auto is_named = [&](const Credential& each) {
        if (each.id != request.parameter("credential_id")) return false;
        reply.audit_detail = each.label;
        return true;
    };
    if (team.credentials.revoke(request.caller.name, is_named) > 0) return reply;
    return refuse(ErrorCode::credential_not_found);
}

Result<ApiReply> make_phone_link(Team& team, const RelayAddress& address, const ApiRequest& request) {
    if (const auto allowed = require_person(request.caller); !allowed) return propagate(allowed);
    const std::string origin = address.outside_origin(origin_of(request.info, address));
    if (is_loopback(origin)) return refuse(ErrorCode::loopback_only);
    const auto issued = team.credentials.issue(request.caller.name, CredentialKind::phone_link, "");
    const std::string url = origin + "/#token=" + issued.secret;
    return ApiReply{201, write_fields(SignInLink{request.caller.name, url, issued.expires_at, false, qr_code_of(url)})};
}

}  // namespace

ApiRoutes account_routes(Store& store, Team& team, const RelayAddress& address) {
    const auto with_team = [&team](auto handle) { return std::bind_front(handle, std::ref(team)); };
    return {
        {"GET", "/api/account", OpenTo::accounts, with_team(describe_account)},
        {"PUT", "/api/account/password", OpenTo::accounts, std::bind_front(change_password, std::ref(team), address),
         "set_password"},
        {"POST", "/api/account/tokens", OpenTo::accounts, std::bind_front(make_token, std::ref(store), std::ref(team)),
         "make_token"},
        {"DELETE", "/api/account/credentials/:credential_id", OpenTo::accounts, with_team(revoke_credential), "revoke"},
        {"POST", "/api/account/phone-link", OpenTo::accounts, std::bind_front(make_phone_link, std::ref(team), address),
         "make_phone_link"},
    };
}

}  // namespace stemma
