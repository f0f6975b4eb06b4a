#pragma once

#include <functional>

#include "events/hub.hpp"
#include "store/team_store.hpp"

namespace stemma {

/// Sign-ins, API tokens and links. Their secrets are shown once, and stored only as hashes. Thread-safe.
class Credentials {
public:
    struct Issued {
        Credential credential;
        std::string secret;
        std::string expires_at;  ///< Unless it is used before.
    };

    Credentials(TeamStore& store, Hub& hub) : store_(store), hub_(hub) {}

    /// With a `secret` that is known already, it stores nothing.
    Issued issue(const std::string& account, CredentialKind kind, std::string_view label, std::string secret = {},
                 const ProjectId& project_id = {});
    /// Missing unless it is in force.
    [[nodiscard]] std::optional<HeldCredential> find(CredentialKind kind, std::string_view secret);
    /// Finds a link, and ends it.
    [[nodiscard]] std::optional<HeldCredential> spend(CredentialKind kind, std::string_view secret);
    /// The sign-ins and API tokens that are in force.
    [[nodiscard]] std::vector<Credential> list(const std::string& account);

    /// Also closes the sockets that came in with them. Gives how many there were.
    std::size_t revoke(const std::string& account, const std::function<bool(const Credential&)>& which);

private:
    TeamStore& store_;
    Hub& hub_;
};

}  // namespace stemma
