#pragma once

#include "accounts/accounts.hpp"
#include "accounts/credentials.hpp"
#include "accounts/quotas.hpp"
#include "comments/notices.hpp"
#include "events/hub.hpp"

namespace stemma {

/// All that a relay knows of the people who use it, and its way of reaching them.
struct Team {
    Team(Store& database, const Limits& limits)
        : store(database),
          accounts(store),
          hub(std::bind_front(&Accounts::role_in, &accounts)),
          credentials(store, hub),
          quotas(accounts, store, limits) {}

    TeamStore store;
    Accounts accounts;
    Hub hub;
    Credentials credentials;
    Quotas quotas;
    /// Optional, and set before any request: passes a shared session's notices on to the outside. It must not wait.
    std::function<void(std::span<const Notice>)> pass_on;
};

}  // namespace stemma
