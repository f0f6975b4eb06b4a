#include "features/team/team.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "export/escape.hpp"
#include "sync/sync_actions.hpp"
#include "team/audit_csv.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t audit_page_size = 50;

using TakeBody = void (*)(TeamState&, const Json&);

void load_screen(TeamState& team, UpdateContext& ctx);

std::string user_route(const std::string& name) { return "/api/users/" + percent_encode(name, ""); }

std::string member_route(const SyncState& sync, std::string_view name) {
    return project_route(sync.project.id, "/members/" + percent_encode(name, ""));
}

std::string audit_route(const SyncState& sync) {
    return sync.owns_relay() ? "/api/audit" : project_route(sync.project.id, "/audit");
}

template <typename T>
void append_all(std::vector<T>& list, const Json& body) {
    for (const Json& each : body) list.push_back(read_fields<T>(each).value_or(T{}));
}

void take_link(TeamState& team, const Json& body) { team.link = read_fields<SignInLink>(body).value_or(SignInLink{}); }

void load(UpdateContext& ctx, const std::string& path, TakeBody take) {
    ctx.fetch({"GET", path}, [take](TeamState& team, UpdateContext&, const HttpResponse& answer) {
        if (!team.screen) return;
        if (succeeded(answer)) return take(team, body_of(answer));
        team.problem = reason_for(answer);
    });
}

/// One at a time. Afterwards the screen is loaded again.
void change(TeamState& team, UpdateContext& ctx, HttpRequest request, TakeBody take = nullptr) {
    if (std::exchange(team.busy, true)) return;
    team.problem.clear();
    team.password_changed = false;
    if (request.body.is_null()) request.body = Json::object();
    ctx.fetch(std::move(request), [take](TeamState& team, UpdateContext& ctx, const HttpResponse& answer) {
        team.busy = false;
        if (!succeeded(answer)) team.problem = reason_for(answer);
        if (!succeeded(answer) || !team.screen) return;
        if (take != nullptr) take(team, body_of(answer));
        team.members_form = {};
        team.account_form = {};
        load_screen(team, ctx);
    });
}

void load_older_audit(TeamState& team, UpdateContext& ctx) {
    const std::int64_t before = team.audit && !team.audit->empty() ? team.audit->back().id : 0;
    team.audit_has_more = false;
    load(ctx, fmt::format("{}?limit={}&before={}", audit_route(ctx.sync), audit_page_size, before),
         [](TeamState& team, const Json& body) {
             team.audit_has_more = body.size() == audit_page_size;
             append_all(team.audit ? *team.audit : team.audit.emplace(), body);
         });
}

void load_screen(TeamState& team, UpdateContext& ctx) {
    if (team.screen == TeamScreen::members) {
        load(ctx, project_route(ctx.sync.project.id, "/members"),
             [](TeamState& team, const Json& body) { append_all(team.members.emplace(), body); });
        if (ctx.sync.owns_relay())
            load(ctx, "/api/users", [](TeamState& team, const Json& body) { append_all(team.accounts = {}, body); });
    } else if (team.screen == TeamScreen::audit) {
        load_older_audit(team, ctx);
    } else if (team.screen == TeamScreen::account) {
        load(ctx, "/api/account", [](TeamState& team, const Json& body) {
            team.own = read_fields<OwnAccount>(body).value_or(OwnAccount{});
        });
    } else if (team.screen == TeamScreen::phone && !team.link) {
        change(team, ctx, {"POST", "/api/account/phone-link"}, take_link);
    }
}

// Only the relay's owner makes accounts, and someone who has one needs no link.
void invite(TeamState& team, UpdateContext& ctx, const InviteMember& invited) {
    const std::string_view name = trim(invited.name);
    const auto role = name_of(invited.role);
    const auto has_account = [&](const Member& each) {
        return each.status == AccountStatus::active && ascii_lower(each.name) == ascii_lower(name);
    };
    if (!ctx.sync.owns_relay() || std::ranges::any_of(team.accounts, has_account))
        return change(team, ctx, {"PUT", member_route(ctx.sync, name), {{"role", role}, {"new", true}}});
    const Json body{{"name", invited.name}, {"profile_id", ctx.sync.project.id}, {"role", role}};
    change(team, ctx, {"POST", "/api/users", body}, take_link);
}

void manage_account(TeamState& team, UpdateContext& ctx, const ManageAccount& manage) {
    using enum ManageAccount::Operation;
    const std::string path = user_route(manage.name);
    switch (manage.operation) {
        case reset: return change(team, ctx, {"POST", path + "/reset"}, take_link);
        case sign_out: return change(team, ctx, {"POST", path + "/sign-out"});
        case close: return change(team, ctx, {"DELETE", path});
    }
}

// The answer is no JSON, so `ctx.fetch` would take it for another server's.
void export_audit(UpdateContext& ctx) {
    const std::function save = [](TeamState& team, UpdateContext& ctx, const HttpResponse& answer) {
        std::string file = "\uFEFF" + answer.body;  // The browser has taken the byte order mark off.
        if (succeeded(answer) && file.starts_with(audit_csv_header())) {
            ctx.effects.push_back(SaveFile{"stemma-audit.csv", std::move(file)});
        } else {
            team.problem = reason_for(answer);
        }
    };
    ctx.effects.push_back(Fetch{{"GET", audit_route(ctx.sync) + "/export"}, resume_with(save)});
}

}  // namespace

void update(TeamState& team, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowTeam& show) {
        team = {.screen = show.screen};
        load_screen(team, ctx);
    });
    action.on([&](const ProjectChanged&) { team = {}; });
    action.on([&](const InviteMember& invited) { invite(team, ctx, invited); });
    action.on([&](const SetMemberRole& set) {
        if (!set.role) return change(team, ctx, {"DELETE", member_route(ctx.sync, set.name)});
        change(team, ctx, {"PUT", member_route(ctx.sync, set.name), {{"role", name_of(*set.role)}}});
    });
    action.on([&](const SetBudget& set) {
        const Json tokens = set.tokens_per_day ? Json(*set.tokens_per_day) : Json();
        change(team, ctx, {"PUT", user_route(set.name) + "/budget", {{"tokens_per_day", tokens}}});
    });
    action.on([&](const ManageAccount& manage) { manage_account(team, ctx, manage); });
    action.on([&](const LoadOlderAudit&) { load_older_audit(team, ctx); });
    action.on([&](const ExportAudit&) { export_audit(ctx); });
    action.on([&](const ChangePassword& given) {
        const Json body{{"current", given.current}, {"password", given.password}};
        change(team, ctx, {"PUT", "/api/account/password", body},
               [](TeamState& team, const Json&) { team.password_changed = true; });
    });
    action.on([&](const CreateToken& token) {
        change(team, ctx,
               {"POST", "/api/account/tokens", {{"label", token.label}, {"agent_profile_id", token.agent_project_id}}},
               [](TeamState& team, const Json& body) { team.api_token = text_member(body, "token"); });
    });
    action.on([&](const RevokeCredential& revoke) {
        change(team, ctx, {"DELETE", "/api/account/credentials/" + revoke.credential_id});
    });
}

}  // namespace stemma::app
