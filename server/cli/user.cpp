#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "api/api.hpp"
#include "cli/commands.hpp"
#include "cli/relay_client.hpp"
#include "disk/data_folder.hpp"
#include "export/escape.hpp"
#include "system/or_throw.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

using Parameters = std::map<std::string, std::string>;
/// Calls a route, by its method and pattern, and gives the answer's body.
using RouteCaller = std::function<Json(const std::string&, const std::string&, const Parameters&, const Json&)>;

class UserCommand {
public:
    UserCommand(const UserFlags& flags, RouteCaller call) : flags_(flags), call_(std::move(call)) {}

    void run() const {
        using enum UserFlags::Verb;
        const std::string role = ascii_lower(flags_.role);
        switch (flags_.verb) {
            case list: return print_accounts();
            case invite:
                return print_link(call("POST", "/api/users",
                                       {{"name", flags_.name}, {"profile_id", project_id(true)}, {"role", role}}));
            case reset: return print_link(call("POST", "/api/users/:name/reset"));
            case grant:
                std::ignore = call("PUT", "/api/profiles/:id/members/:name", {{"role", role}}, project_id(false));
                return;
            case revoke: std::ignore = call("DELETE", "/api/profiles/:id/members/:name", {}, project_id(false)); return;
            case budget:
                std::ignore = call("PUT", "/api/users/:name/budget",
                                   {{"tokens_per_day", flags_.tokens_per_day ? Json(*flags_.tokens_per_day) : Json()}});
                return;
            case sign_out: std::ignore = call("POST", "/api/users/:name/sign-out"); return;
            case remove: std::ignore = call("DELETE", "/api/users/:name"); return;
        }
    }

private:
    [[nodiscard]] Json call(const std::string& method, const std::string& pattern, const Json& body = {},
                            const AnyId& id = {}) const {
        return call_(method, pattern, {{"name", flags_.name}, {"id", id}}, body);
    }

    /// Someone can be invited before there is any project.
    [[nodiscard]] ProjectId project_id(bool may_be_none) const {
        std::string path = flags_.relay.folder.empty() ? "" : fs::canonical(flags_.relay.folder).string();
        if (path.empty()) std::getline(std::ifstream(flags_.relay.data_folder() / DataFolder::last_project_file), path);
        if (path.empty() && may_be_none) return {};
        for (const Json& project : call("GET", "/api/profiles")) {
            if (text_member(project, "path") != path) continue;
            std::cerr << "Project: " << path << '\n';
            return text_member(project, "id");
        }
        throw std::runtime_error(
            "That folder is no project yet. Run `stemma serve` in it, or name another with --project.");
    }

    static void print_link(const Json& link) {
        const std::string end = text_member(link, "expires_at");
        std::cerr << "Send this to " << text_member(link, "name")
                  << (end.empty() ? "" : ". It works once, until " + end) << ".\n";
        std::cout << text_member(link, "url") << '\n';
    }

    void print_accounts() const {
        const Json projects = call("GET", "/api/profiles");
        for (const Json& account : call("GET", "/api/users")) {
            const Member row = read_fields<Member>(account).value();
            std::cout << fmt::format(
                "{} ({}): {} tokens today{}, {} in {} days\n", row.name, name_of(row.status),
                row.today.value_or(Usage{}).total(),
                row.tokens_per_day > 0 ? fmt::format(" of {}", row.tokens_per_day.value_or(0)) : "",
                row.recently.value_or(Usage{}).total(), days_of_usage);
            for (const Json& project : projects) {
                const std::string role = text_member(member(account, "roles"), text_member(project, "id").c_str());
                if (!role.empty()) std::cout << fmt::format("  {:<10}{}\n", role, text_member(project, "path"));
            }
        }
    }

    const UserFlags& flags_;
    RouteCaller call_;
};

void run_alone(const UserFlags& flags, const DataFolder& data) {
    const Config config = flags.relay.configure();
    Store store(data.path() / DataFolder::database_file);
    Team team(store, config.limits);
    const auto sweep = [&](const ProjectId& /*project_id*/, const SessionId& session_id) {
        SessionLog log(session_id, store, team, config.limits);
        log.drop_orphaned_messages();
        log.commit();
    };
    const ApiRoutes routes = member_routes(store, team, config.address(config.port), sweep);
    UserCommand(flags, [&](const std::string& method, const std::string& pattern, const Parameters& parameters,
                           const Json& body) {
        const auto route = std::ranges::find_if(
            routes, [&](const ApiRoute& each) { return each.method == method && each.pattern == pattern; });
        return or_throw(call_route(*route, {{{std::string(relay_owner)}}, parameters, body}, store, team)).body;
    }).run();
}

void run_through_relay(const UserFlags& flags) {
    const RelayClient relay = RelayClient::await(flags.relay.data_folder());
    UserCommand(flags, [&](const std::string& method, std::string path, const Parameters& parameters,
                           const Json& body) {
        for (const auto& [name, value] : parameters) {
            if (const std::size_t at = path.find(':' + name); at != std::string::npos)
                path.replace(at, name.size() + 1, percent_encode(value, ""));
        }
        return relay.call(method, path, body);
    }).run();
}

}  // namespace

void run_user_command(const UserFlags& flags) {
    try {
        run_alone(flags, DataFolder(flags.relay.data_folder()));
    } catch (const DataFolder::InUse&) {
        run_through_relay(flags);
    }
}

}  // namespace stemma
