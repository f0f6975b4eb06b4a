#include "api/access.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "encoding/utf8.hpp"
#include "plans/rounds.hpp"
#include "system/digest.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// A socket that listens on IPv6 spells an IPv4 peer this way.
std::string unmapped(std::string_view address) {
    constexpr std::string_view prefix = "::ffff:";
    return std::string(address.substr(address.starts_with(prefix) ? prefix.size() : 0));
}

/// Such as "Firefox, Android". Browsers name their forebears too, so the order matters.
std::string name_device(std::string_view user_agent) {
    const auto first_of = [&](std::initializer_list<std::pair<std::string_view, std::string_view>> marks) {
        const auto* found =
            std::ranges::find_if(marks, [&](const auto& mark) { return user_agent.contains(mark.first); });
        return found == marks.end() ? "" : found->second;
    };
    const auto browser =
        first_of({{"Firefox/", "Firefox"}, {"Edg/", "Edge"}, {"Chrome/", "Chrome"}, {"Safari/", "Safari"}});
    const auto system = first_of({{"Android", "Android"},
                                  {"iPhone", "iPhone"},
                                  {"iPad", "iPad"},
                                  {"Mac OS", "macOS"},
                                  {"Windows", "Windows"},
                                  {"Linux", "Linux"}});
    return browser.empty() || system.empty() ? std::string(user_agent) : fmt::format("{}, {}", browser, system);
}

std::string name_agent(const RequestInfo& info) {
    constexpr std::size_t max_bytes = 60;
    std::string name = repair_utf8(info.header("stemma-agent"));
    std::erase_if(name, [](char c) { return c == '(' || c == ')'; });
    return is_blank(name) ? std::string(unnamed_agent) : excerpt(one_line(name), max_bytes);
}

}  // namespace

Result<> require_person(const Caller& caller) {
    if (!caller.is_script) return {};
    return refuse(ErrorCode::not_for_tokens);
}

Result<> require_passwords(const RelayAddress& address) {
    if (!address.has_single_sign_on) return {};
    return refuse(ErrorCode::single_sign_on);
}

std::string_view bearer_token(std::string_view authorization) {
    constexpr std::string_view scheme = "bearer ";
    return ascii_lower(authorization).starts_with(scheme) ? trim(authorization.substr(scheme.size())) : "";
}

std::string RequestInfo::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

// Cookies know nothing of ports, so the name has it: two relays on one machine must not sign each other out.
Access::Access(Setup setup, Team& team)
    : setup_(std::move(setup)),
      team_(team),
      command_token_(random_token()),
      agent_key_(random_token()),
      cookie_name_(fmt::format("stemma_{}=", setup_.address.port)) {
    setup_.host_names.emplace_back("localhost");
    if (!address().public_url.empty()) setup_.host_names.push_back(host_name_in(address().public_url));
    for (std::string& name : setup_.host_names) name = ascii_lower(name);
}

bool Access::is_owner_token(std::string_view token) const { return same_secret(token, setup_.owner_token); }

bool Access::is_agent_key(std::string_view key) const { return same_secret(key, agent_key_); }

std::string Access::local_agent_token(std::string_view project_id) const {
    return fmt::format("{}.{}", project_id, digest(fmt::format("agent in {} by {}", project_id, agent_key_)));
}

Result<> Access::check_site(const RequestInfo& info) const {
    const std::string host = info.header("host");
    const std::string name = host_name_in(host);
    if (!is_ip_address(name) && !std::ranges::contains(setup_.host_names, name)) return refuse(ErrorCode::unknown_host);
    const std::string origin = info.header("origin");
    if (origin.empty() || origin == address().public_url || origin == "http://" + host || origin == "https://" + host)
        return {};
    return refuse(ErrorCode::foreign_origin);
}

bool Access::is_from_proxy(const RequestInfo& info) const {
    return std::ranges::contains(setup_.proxy.addresses, unmapped(info.peer));
}

std::string Access::client_address(const RequestInfo& info) const {
    const std::string chain = is_from_proxy(info) ? info.header("x-forwarded-for") : "";
    constexpr std::size_t longest_address = 45;
    return chain.empty() ? unmapped(info.peer)
                         : std::string(trim(chain.substr(chain.rfind(',') + 1)).substr(0, longest_address));
}

Result<Caller> Access::caller_for(std::string_view name, const Credential& credential) const {
    const auto account = team_.accounts.find(name);
    if (!account || account->status != AccountStatus::active) return refuse(ErrorCode::unauthorized);
    return Caller{account->rights, credential.id, credential.kind == CredentialKind::api_token};
}

// The proxy vouches for who they are. It gives them no project.
Result<Caller> Access::named_by_proxy(std::string_view name) const {
    if (ascii_lower(name) == ascii_lower(setup_.proxy.owner)) return caller_for(relay_owner);
    auto account = team_.accounts.find(name).or_else([&](const Error&) { return team_.accounts.ensure(name); });
    if (!account)
        return refuse(ErrorCode::unauthorized, "The proxy's name for you cannot be used. " + account.error().message);
    if (account->rights.owns_relay()) return refuse(ErrorCode::unauthorized);
    if (account->status == AccountStatus::invited) {
        account = team_.accounts.change(name, [](Account& invited) -> Result<> {
            if (invited.status == AccountStatus::invited) invited.status = AccountStatus::active;
            return {};
        });
        team_.store.record({.account = account->name(), .action = "sign_in", .detail = "first, through the proxy"});
    }
    return caller_for(name);
}

std::string Access::cookie_in(const RequestInfo& info) const {
    const std::string cookies = info.header("cookie");
    for (const auto each : std::views::split(cookies, ';')) {
        if (const std::string_view cookie = trim(std::string_view(each)); cookie.starts_with(cookie_name_))
            return std::string(cookie.substr(cookie_name_.size()));
    }
    return "";
}

std::string Access::signed_for_owner(std::string_view random) const {
    return fmt::format("{}.{}", random, digest(fmt::format("{} signed by {}", random, setup_.owner_token)));
}

// The owner's sign-ins are signed with the owner's token. So they end with it, and outlast a restore of the database.
std::optional<HeldCredential> Access::find_sign_in(const RequestInfo& info) const {
    const std::string cookie = cookie_in(info);
    if (cookie.empty()) return std::nullopt;
    const bool is_signed = same_secret(cookie, signed_for_owner(cookie.substr(0, cookie.find('.'))));
    const auto found = team_.credentials.find(CredentialKind::sign_in, cookie);
    if (found) return found->account != relay_owner || is_signed ? found : std::nullopt;
    if (!is_signed) return std::nullopt;
    team_.credentials.issue(std::string(relay_owner), CredentialKind::sign_in, name_device(info.header("user-agent")),
                            cookie);
    return team_.credentials.find(CredentialKind::sign_in, cookie);
}

std::optional<HeldCredential> Access::find_agent_token(const RequestInfo& info) const {
    const std::string authorization = info.header("authorization");
    const std::string_view bearer = bearer_token(authorization);
    if (bearer.empty() || is_owner_token(bearer)) return std::nullopt;
    const ProjectId project_id(bearer.substr(0, bearer.find('.')));
    if (same_secret(bearer, local_agent_token(project_id)))
        return HeldCredential{{.kind = CredentialKind::agent_token, .project_id = project_id},
                              std::string(relay_owner)};
    return team_.credentials.find(CredentialKind::agent_token, bearer);
}

Result<Caller> Access::identify_person_or_agent(const RequestInfo& info) const {
    const auto token = find_agent_token(info);
    if (!token) return identify_person(info);
    const auto member = caller_for(token->account);
    const auto role = member ? member->role_in({token->project_id}) : std::nullopt;
    if (!role) return refuse(ErrorCode::unauthorized);
    return Caller{{member->name, {{token->project_id, std::min(*role, MemberRole::editor)}}, true},
                  token->id,
                  true,
                  name_agent(info)};
}

Result<Caller> Access::identify(const RequestInfo& info) const {
    auto caller = identify_person_or_agent(info);
    if (caller && caller->is_agent) return refuse(ErrorCode::not_for_agents);
    return caller;
}

Result<Caller> Access::identify_person(const RequestInfo& info) const {
    const std::string authorization = info.header("authorization");
    if (const std::string_view bearer = bearer_token(authorization); !bearer.empty()) {
        if (is_owner_token(bearer) || same_secret(bearer, command_token_)) return caller_for(relay_owner);
        if (const auto token = team_.credentials.find(CredentialKind::api_token, bearer))
            return caller_for(token->account, *token);
    }
    if (!setup_.proxy.user_header.empty() && is_from_proxy(info)) {
        const std::string header = ascii_lower(setup_.proxy.user_header);
        if (info.headers.count(header) > 1)
            return refuse(ErrorCode::unauthorized);  // One of them is the visitor's own.
        const std::string name = info.header(header);
        if (!is_blank(name)) return named_by_proxy(trim(name));
    }
    if (const auto sign_in = find_sign_in(info)) return caller_for(sign_in->account, *sign_in);
    // The first release gave out this one, and browsers keep it for over a year.
    if (same_secret(cookie_in(info), digest("cookie for " + setup_.owner_token))) return caller_for(relay_owner);
    return refuse(ErrorCode::unauthorized);
}

std::string Access::sign_in(const RequestInfo& info, const std::string& account) const {
    std::string secret = cookie_in(info);
    if (const auto present = find_sign_in(info); !present || present->account != account) {
        std::ignore = sign_out(info);
        secret = account == relay_owner ? signed_for_owner(random_token()) : random_token();
        team_.credentials.issue(account, CredentialKind::sign_in, name_device(info.header("user-agent")), secret);
        team_.store.record({.account = account, .action = "sign_in", .detail = one_line(client_address(info))});
    }
    const bool is_secure = info.header("origin").starts_with("https:");
    return fmt::format("{}{}; Path=/; Max-Age=34560000; HttpOnly; SameSite=Strict{}", cookie_name_, secret,
                       is_secure ? "; Secure" : "");
}

std::string Access::sign_out(const RequestInfo& info) const {
    if (const auto present = find_sign_in(info)) {
        team_.credentials.revoke(present->account, [&](const Credential& each) { return each.id == present->id; });
        team_.store.record({.account = present->account, .action = "sign_out"});
    }
    return cookie_name_ + "; Path=/; Max-Age=0";
}

}  // namespace stemma
