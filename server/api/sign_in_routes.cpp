// The ways in and out. They answer anyone, so each guess at a secret is counted.

#include "accounts/password.hpp"
#include "api/api.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

class SignInHandler {
public:
    SignInHandler(Team& team, const Access& access) : team_(team), access_(access) {}

    [[nodiscard]] Result<ApiReply> sign_in(const ApiRequest& request) const {
        const std::string name = text_member(request.body, "name");
        const std::string password = text_member(request.body, "password");
        const std::string link = text_member(request.body, "invitation");
        if (const auto on = require_passwords(access_.address()); !on && !(name + link).empty()) return propagate(on);
        return guess(request, name,
                     [&] {
                         if (!name.empty()) return by_password(request, name, password);
                         return link.empty() ? by_token(text_member(request.body, "token")) : by_link(link, password);
                     })
            .transform([&](const std::string& account) {
                return ApiReply{.status = 204, .cookie = access_.sign_in(request.info, account)};
            });
    }

    [[nodiscard]] Result<ApiReply> read_link(const ApiRequest& request) const {
        return guess(request, "",
                     [&]() -> Result<std::string> {
                         const auto link = team_.credentials.find(CredentialKind::password_link,
                                                                  text_member(request.body, "invitation"));
                         if (!link) return refuse(ErrorCode::link_expired);
                         return link->account;
                     })
            .transform([](const std::string& name) { return ApiReply{200, {{"name", name}}}; });
    }

private:
    /// `attempt` gives the account's name.
    Result<std::string> guess(const ApiRequest& request, const std::string& name,
                              const std::function<Result<std::string>()>& attempt) const {
        const std::string address = access_.client_address(request.info);
        auto account = team_.quotas.count_sign_in_attempt(name, address).and_then(attempt);
        if (account || account.error().status() == HttpStatus::bad_request)
            team_.quotas.refund_sign_in_attempt(name, address);
        return account;
    }

    [[nodiscard]] Result<std::string> by_token(const std::string& token) const {
        if (access_.is_owner_token(token)) return std::string(relay_owner);
        for (const CredentialKind kind : {CredentialKind::phone_link, CredentialKind::browser_link}) {
            if (const auto link = team_.credentials.spend(kind, token)) return link->account;
        }
        return refuse(ErrorCode::unauthorized);
    }

    [[nodiscard]] Result<std::string> by_password(const ApiRequest& request, const std::string& name,
                                                  const std::string& password) const {
        const Account account = team_.accounts.find(name).value_or(Account{});
        // The password may have been taken away while it was being checked.
        if (is_password_of(account.password_hash, password) &&
            team_.accounts.find(name)->password_hash == account.password_hash)
            return account.name();
        // An unknown name may be a password in the wrong field.
        if (!account.name().empty())
            team_.store.record({.account = account.name(),
                                .action = "failed_sign_in",
                                .detail = one_line(access_.client_address(request.info))});
        return refuse(ErrorCode::wrong_password);
    }

    [[nodiscard]] Result<std::string> by_link(const std::string& secret, const std::string& password) const {
        if (!team_.credentials.find(CredentialKind::password_link, secret)) return refuse(ErrorCode::link_expired);
        const auto hash = hash_password(password);
        if (!hash) return propagate(hash);
        const auto link = team_.credentials.spend(CredentialKind::password_link, secret);
        if (!link) return refuse(ErrorCode::link_expired);
        const auto account = team_.accounts.change(link->account, [&](Account& changed) -> Result<> {
            if (changed.status == AccountStatus::removed) return refuse(ErrorCode::link_expired);
            changed.status = AccountStatus::active;
            changed.password_hash = *hash;
            return {};
        });
        if (!account) return propagate(account);
        // Whoever knew the old password may have made any of these.
        team_.credentials.revoke(link->account, [](const Credential&) { return true; });
        team_.store.record({.account = link->account, .action = "set_password"});
        return link->account;
    }

    Team& team_;
    const Access& access_;
};

}  // namespace

ApiRoutes sign_in_routes(Team& team, const Access& access) {
    const SignInHandler handler(team, access);
    const auto describe = [&team, &access](const ApiRequest&) {
        return ApiReply{200, {{"passwords", team.accounts.has_passwords() && require_passwords(access.address())}}};
    };
    const auto sign_out = [&access](const ApiRequest& request) {
        return ApiReply{.status = 204, .cookie = access.sign_out(request.info)};
    };
    return {
        {"GET", "/api/sign-in", OpenTo::anyone, describe},
        {"POST", "/api/sign-in", OpenTo::anyone, std::bind_front(&SignInHandler::sign_in, handler)},
        {"POST", "/api/sign-in/invitation", OpenTo::anyone, std::bind_front(&SignInHandler::read_link, handler)},
        {"POST", "/api/sign-out", OpenTo::accounts, sign_out},
    };
}

}  // namespace stemma
