#pragma once

#include "people/accounts.hpp"
#include "people/allowance.hpp"
#include "people/credentials.hpp"
#include "relay/hub.hpp"

namespace stemma {

/// All that a relay knows of the people who use it, and its way of reaching them.
struct People {
    People(Store& database, const Limits& limits)
        : store(database),
          accounts(store),
          hub(accounts),
          credentials(store, hub),
          allowance(accounts, store, limits) {}

    TeamStore store;
    Accounts accounts;
    Hub hub;
    Credentials credentials;
    Allowance allowance;
};

}  // namespace stemma
