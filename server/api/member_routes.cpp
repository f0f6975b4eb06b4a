// Who has an account, and who is in which project.

#include <chrono>

#include <fmt/format.h>

#include "api/api.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

struct RoleRequest {
    MemberRole role = MemberRole::editor;
    bool is_new = false;  ///< The person is meant to be added, so a role that they have must not change.

    void fields(this auto& self, auto& field) {
        field("role", self.role, required);
        field("new", self.is_new);
    }
};

struct InvitationRequest {
    std::string name;
    ProjectId project_id;
    MemberRole role = MemberRole::editor;

    void fields(this auto& self, auto& field) {
        field("name", self.name, required);
        field("profile_id", self.project_id);
        field("role", self.role);
    }
};

struct BudgetRequest {
    std::optional<std::uint64_t> tokens_per_day;
    void fields(this auto& self, auto& field) { field("tokens_per_day", self.tokens_per_day); }
};

class MemberHandler {
public:
    MemberHandler(Store& store, Team& team, RelayAddress address, QueueSweeper sweep)
        : store_(store), team_(team), address_(std::move(address)), sweep_(std::move(sweep)) {}

    [[nodiscard]] Result<ApiReply> list_projects(const ApiRequest& request) const {
        Json projects = Json::array();
        for (const ProjectRecord& project : store_.projects()) {
            if (const auto role = request.caller.role_in({project.id}))
                projects.push_back({{"id", project.id}, {"path", project.path.string()}, {"role", name_of(*role)}});
        }
        return ApiReply{200, std::move(projects)};
    }

    [[nodiscard]] Result<ApiReply> list_accounts(const ApiRequest& /*request*/) const {
        Json accounts = Json::array();
        for (const Account& account : team_.accounts.all()) {
            accounts.push_back(write_fields(describe_member(team_, account, {})));
            Json& roles = accounts.back()["roles"] = Json::object();
            for (const auto& [id, role] : account.rights.roles) roles[id] = name_of(role);
        }
        return ApiReply{200, std::move(accounts)};
    }

    [[nodiscard]] Result<ApiReply> list_members(const ApiRequest& request) const {
        const ProjectId id = request.parameter("id");
        std::vector<Member> members;
        for (const Account& account : team_.accounts.all()) {
            const auto role = account.rights.role_in({id});
            if (!role) continue;
            const bool shows_usage =
                request.caller.role_in({id}) == MemberRole::owner || request.caller.name == account.name();
            members.push_back(shows_usage ? describe_member(team_, account, id)
                                          : Member{account.name(), account.status, role});
        }
        return ApiReply{200, write_fields(members)};
    }

    [[nodiscard]] Result<ApiReply> invite(const ApiRequest& request) const {
        const auto asked =
            require_person(request.caller).and_then([&] { return read_fields<InvitationRequest>(request.body); });
        if (!asked) return propagate(asked);
        const auto project = asked->project_id.empty()
                                 ? Audience{}
                                 : require_project(store_, request.caller, asked->project_id, MemberRole::owner);
        const auto invite = [&](Account& account) -> Result<> {
            if (account.status == AccountStatus::active)
                return refuse(
                    ErrorCode::name_taken,
                    account.name() + " has an account already. Add them to the project, or send them a reset link.");
            account.status = AccountStatus::invited;
            return {};
        };
        auto account =
            project.and_then([&](const Audience&) { return require_no_member(asked->name, asked->project_id); })
                .and_then([&] { return team_.accounts.ensure(asked->name); })
                .and_then([&](const Account& made) { return team_.accounts.change(made.name(), invite); });
        if (account && !asked->project_id.empty())
            account = place(request, account->name(), asked->project_id, asked->role);
        return account.transform([&](const Account& invited) { return password_link(request, invited); });
    }

    [[nodiscard]] Result<ApiReply> reset(const ApiRequest& request) const {
        const auto allowed = require_person(request.caller).and_then([&] { return require_passwords(address_); });
        if (!allowed) return propagate(allowed);
        return team_.accounts.find(request.parameter("name")).and_then([&](const Account& account) -> Result<ApiReply> {
            if (account.status != AccountStatus::removed) return password_link(request, account);
            return refuse(ErrorCode::account_removed, account.name() + " was removed. Invite them again.");
        });
    }

    [[nodiscard]] Result<ApiReply> set_budget(const ApiRequest& request) const {
        const auto asked = read_fields<BudgetRequest>(request.body);
        if (!asked) return propagate(asked);
        const auto set = [&](Account& account) -> Result<> {
            account.tokens_per_day = asked->tokens_per_day;
            return {};
        };
        return team_.accounts.change(request.parameter("name"), set).transform([&](const Account& account) {
            return ApiReply{.status = 204,
                            .audit_detail = fmt::format("{}: {}", account.name(), team_.quotas.budget_of(account))};
        });
    }

    [[nodiscard]] Result<ApiReply> sign_out(const ApiRequest& request) const {
        return team_.accounts.find(request.parameter("name")).transform([&](const Account& account) {
            return end_sign_ins(account);
        });
    }

    [[nodiscard]] Result<ApiReply> remove(const ApiRequest& request) const {
        const auto clear = [](Account& account) -> Result<> {
            if (account.rights.owns_relay()) return refuse(ErrorCode::relay_owner);
            account = {
                .rights = {account.name()}, .status = AccountStatus::removed, .left_projects = account.left_projects};
            return {};
        };
        return team_.accounts.change(request.parameter("name"), clear).transform([&](const Account& account) {
            for (const ProjectId& project_id : account.left_projects) sweep_queues(project_id);
            team_.hub.announce_change();
            return end_sign_ins(account);
        });
    }

    [[nodiscard]] Result<ApiReply> set_role(const ApiRequest& request) const {
        const auto asked = read_fields<RoleRequest>(request.body);
        if (!asked) return propagate(asked);
        const std::string name = request.parameter("name");
        const ProjectId id = request.parameter("id");
        if (const auto absent = require_no_member(name, id); asked->is_new && !absent) return propagate(absent);
        return place(request, name, id, asked->role).transform([](const Account&) { return ApiReply{204}; });
    }

    [[nodiscard]] Result<ApiReply> remove_member(const ApiRequest& request) const {
        return place(request, request.parameter("name"), request.parameter("id"), std::nullopt)
            .transform([&](const Account& account) {
                // With whatever is still on its way to them. The app comes back for what is left.
                team_.hub.disconnect(
                    [&](const Subscriber& subscriber) { return subscriber.account == account.name(); });
                return ApiReply{204};
            });
    }

private:
    [[nodiscard]] Result<> require_no_member(const std::string& name, const ProjectId& project_id) const {
        const auto account = team_.accounts.find(name);
        const auto role = account && !project_id.empty() ? account->rights.role_in({project_id}) : std::nullopt;
        if (!role) return {};
        return refuse(ErrorCode::already_member,
                      fmt::format("Already a member: {} ({}). You can change their role, or send them a reset link.",
                                  account->name(), name_of(*role)));
    }

    void sweep_queues(const ProjectId& project_id) const {
        for (const SessionId& session_id : store_.sessions_with_queues(project_id)) sweep_(project_id, session_id);
    }

    [[nodiscard]] Result<Account> place(const ApiRequest& request, const std::string& name, const ProjectId& project_id,
                                        std::optional<MemberRole> role) const {
        auto account = team_.accounts.set_role(name, project_id, role);
        if (!account) return account;
        team_.store.record({.account = request.caller.name,
                            .action = role ? "set_role" : "remove_member",
                            .project_id = project_id,
                            .detail = role ? fmt::format("{}: {}", account->name(), name_of(*role)) : account->name()});
        if (!role) {
            team_.credentials.revoke(account->name(),
                                     [&](const Credential& each) { return each.project_id == project_id; });
        }
        if (role < MemberRole::editor) sweep_queues(project_id);
        team_.hub.announce_change(project_id);
        return account;
    }

    /// With single sign-on, it is just the relay's address.
    [[nodiscard]] ApiReply password_link(const ApiRequest& request, const Account& account) const {
        SignInLink link{account.name(), address_.outside_origin(origin_of(request.info, address_))};
        link.is_local = is_loopback(link.url);
        if (!address_.has_single_sign_on) {
            const auto issued = team_.credentials.issue(account.name(), CredentialKind::password_link, "");
            link.url += "/#invitation=" + issued.secret;
            link.expires_at = issued.expires_at;
        }
        return {.status = 201, .body = write_fields(link), .audit_detail = account.name()};
    }

    [[nodiscard]] ApiReply end_sign_ins(const Account& account) const {
        team_.credentials.revoke(account.name(), [](const Credential&) { return true; });
        team_.hub.disconnect([&](const Subscriber& subscriber) { return subscriber.account == account.name(); });
        return {.status = 204, .audit_detail = account.name()};
    }

    Store& store_;
    Team& team_;
    RelayAddress address_;
    QueueSweeper sweep_;
};

}  // namespace

Member describe_member(Team& team, const Account& account, const ProjectId& project_id) {
    const std::chrono::milliseconds earlier_days = std::chrono::days(days_of_usage - 1);
    return {account.name(),
            account.status,
            project_id.empty() ? std::nullopt : account.rights.role_in({project_id}),
            team.store.usage(account.name(), project_id, now()),
            team.store.usage(account.name(), project_id, now() - earlier_days.count()),
            team.quotas.budget_of(account)};
}

ApiRoutes member_routes(Store& store, Team& team, const RelayAddress& address, QueueSweeper sweep) {
    const auto by = [handler = MemberHandler(store, team, address, std::move(sweep))](auto handle) {
        return std::bind_front(handle, handler);
    };
    return {
        {"GET", "/api/users", OpenTo::relay_owner, by(&MemberHandler::list_accounts)},
        {"POST", "/api/users", OpenTo::relay_owner, by(&MemberHandler::invite), "invite"},
        {"DELETE", "/api/users/:name", OpenTo::relay_owner, by(&MemberHandler::remove), "remove_account"},
        {"POST", "/api/users/:name/reset", OpenTo::relay_owner, by(&MemberHandler::reset), "make_reset_link"},
        {"POST", "/api/users/:name/sign-out", OpenTo::relay_owner, by(&MemberHandler::sign_out), "sign_out_everywhere"},
        {"PUT", "/api/users/:name/budget", OpenTo::relay_owner, by(&MemberHandler::set_budget), "set_budget"},
        {"GET", "/api/profiles", OpenTo::accounts, by(&MemberHandler::list_projects)},
        {"GET", "/api/profiles/:id/members", OpenTo::project_viewers, by(&MemberHandler::list_members)},
        {"PUT", "/api/profiles/:id/members/:name", OpenTo::project_owners, by(&MemberHandler::set_role)},
        {"DELETE", "/api/profiles/:id/members/:name", OpenTo::project_owners, by(&MemberHandler::remove_member)},
    };
}

}  // namespace stemma
