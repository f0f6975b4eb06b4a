#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "accounts/team.hpp"
#include "api/relay_address.hpp"

namespace stemma {

/// What a request says about where it comes from.
struct RequestInfo {
    std::string peer;                                 ///< The address at the other end of the connection.
    std::multimap<std::string, std::string> headers;  ///< Their names are in lower case.

    /// Empty if there is none.
    [[nodiscard]] std::string header(const std::string& name) const;
};

struct Caller : Rights {
    CredentialId credential_id;  ///< Empty for the owner's token and for a proxy's word.
    bool is_script = false;      ///< It came with an API token, which cannot be traded for another way in.
    std::string agent;           ///< What an agent calls itself.

    [[nodiscard]] Actor person() const { return {ActorKind::person, name}; }
    /// For a route that takes agents too.
    [[nodiscard]] Actor actor() const {
        return is_agent ? Actor{ActorKind::agent, name + " (" + agent + ')'} : person();
    }
};

/// The config file's `[proxy]` table.
struct ProxyConfig {
    std::vector<std::string> addresses;  ///< Only what comes from these is believed.
    std::string user_header;
    std::string owner;  ///< The value of that header which stands for the relay's owner.

    void fields(this auto& self, auto& field) {
        field("addresses", self.addresses);
        field("user_header", self.user_header);
        field("owner", self.owner);
    }
};

/// Tells who is talking to the relay. These checks cannot be turned off.
class Access {
public:
    struct Setup {
        std::string owner_token;
        RelayAddress address;
        std::vector<std::string> host_names;  ///< Besides `localhost` and bare addresses.
        ProxyConfig proxy;
    };

    Access(Setup setup, Team& team);

    [[nodiscard]] const RelayAddress& address() const { return setup_.address; }
    /// A second token of the owner's, new with each run, for commands that can read the data folder.
    [[nodiscard]] const std::string& command_token() const { return command_token_; }
    [[nodiscard]] bool is_owner_token(std::string_view token) const;
    /// New with each run too. A command that can read the data folder trades it for the token of the owner's agent.
    [[nodiscard]] const std::string& agent_key() const { return agent_key_; }
    [[nodiscard]] bool is_agent_key(std::string_view key) const;
    [[nodiscard]] std::string local_agent_token(std::string_view project_id) const;

    /// Refuses a foreign name in `Host` (DNS rebinding) and a request made by another site's page.
    [[nodiscard]] Result<> check_site(const RequestInfo& info) const;
    /// By a bearer token, else by a proxy's header, else by a cookie. Refuses an agent.
    [[nodiscard]] Result<Caller> identify(const RequestInfo& info) const;
    [[nodiscard]] Result<Caller> identify_person_or_agent(const RequestInfo& info) const;
    [[nodiscard]] std::string client_address(const RequestInfo& info) const;

    /// Makes a sign-in, in place of any that the browser has. Gives the value for `Set-Cookie`.
    [[nodiscard]] std::string sign_in(const RequestInfo& info, const std::string& account) const;
    [[nodiscard]] std::string sign_out(const RequestInfo& info) const;

private:
    [[nodiscard]] std::optional<HeldCredential> find_agent_token(const RequestInfo& info) const;
    [[nodiscard]] Result<Caller> identify_person(const RequestInfo& info) const;
    [[nodiscard]] bool is_from_proxy(const RequestInfo& info) const;
    [[nodiscard]] Result<Caller> named_by_proxy(std::string_view name) const;
    [[nodiscard]] std::string cookie_in(const RequestInfo& info) const;
    [[nodiscard]] std::string signed_for_owner(std::string_view random) const;
    [[nodiscard]] std::optional<HeldCredential> find_sign_in(const RequestInfo& info) const;
    [[nodiscard]] Result<Caller> caller_for(std::string_view name, const Credential& credential = {}) const;

    Setup setup_;
    Team& team_;
    std::string command_token_;
    std::string agent_key_;
    std::string cookie_name_;
};

/// For whatever makes another way in. Otherwise revoking a token that has leaked would not be the end of it.
[[nodiscard]] Result<> require_person(const Caller& caller);
[[nodiscard]] Result<> require_passwords(const RelayAddress& address);

/// Empty unless the `Authorization` header is of that kind.
[[nodiscard]] std::string_view bearer_token(std::string_view authorization);

}  // namespace stemma
