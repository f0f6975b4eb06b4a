#include "accounts/accounts.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

std::string key_of(std::string_view name) { return ascii_lower(trim(name)); }

Result<> check_name(std::string_view name) {
    static const RE2 words(R"([\pL\pN][\pL\pM\pN@.+_'-]*( [\pL\pM\pN@.+_'-]+)*)");
    constexpr std::size_t max_bytes = 100;
    if (name.size() <= max_bytes && RE2::FullMatch(name, words)) return {};
    return refuse(ErrorCode::invalid_name,
                  fmt::format("A name starts with a letter or a digit, may hold spaces and @ . + _ ' -, and is at most "
                              "{} bytes long.",
                              max_bytes));
}

}  // namespace

Accounts::Accounts(TeamStore& store) : store_(store) {
    for (const Account& account : store.accounts()) accounts_[key_of(account.name())] = account;
}

Result<Account> Accounts::find(std::string_view name) const {
    const std::shared_lock lock(mutex_);
    const auto found = accounts_.find(key_of(name));
    if (found == accounts_.end()) return refuse(ErrorCode::account_not_found);
    return found->second;
}

std::vector<Account> Accounts::all() const {
    const std::shared_lock lock(mutex_);
    return accounts_ | std::views::values | std::ranges::to<std::vector>();
}

std::optional<MemberRole> Accounts::role_in(std::string_view name, const Audience& audience) const {
    const std::shared_lock lock(mutex_);
    const auto found = accounts_.find(key_of(name));
    return found == accounts_.end() ? std::nullopt : found->second.rights.role_in(audience);
}

std::vector<std::string> Accounts::readers_of(const Audience& audience) const {
    std::vector<std::string> names;
    for (const Account& account : all()) {
        if (account.rights.role_in(audience)) names.push_back(account.name());
    }
    return names;
}

bool Accounts::any(const std::function<bool(const Account&)>& test) const {
    const std::shared_lock lock(mutex_);
    return std::ranges::any_of(accounts_ | std::views::values, test);
}

bool Accounts::is_hosted() const {
    return any([](const Account& each) { return !each.rights.owns_relay() && each.status != AccountStatus::removed; });
}

bool Accounts::has_passwords() const {
    return any([](const Account& each) { return !each.password_hash.empty(); });
}

bool Accounts::is_shared(const ProjectId& project_id) const {
    return any([&](const Account& each) { return each.rights.roles.contains(project_id); });
}

Result<Account> Accounts::ensure(std::string_view name) {
    if (const auto valid = check_name(trim(name)); !valid) return propagate(valid);
    const std::scoped_lock lock(mutex_);
    if (const auto found = accounts_.find(key_of(name)); found != accounts_.end()) return found->second;
    const Account added{{std::string(trim(name))}};
    store_.save(added);
    return accounts_[key_of(name)] = added;
}

Result<Account> Accounts::change(std::string_view name, const std::function<Result<>(Account&)>& change) {
    const std::scoped_lock lock(mutex_);
    const auto found = accounts_.find(key_of(name));
    if (found == accounts_.end()) return refuse(ErrorCode::account_not_found);
    Account changed = found->second;
    if (const auto done = change(changed); !done) return propagate(done);
    for (const ProjectId& id : found->second.rights.roles | std::views::keys) changed.left_projects.insert(id);
    for (const ProjectId& id : changed.rights.roles | std::views::keys) changed.left_projects.erase(id);
    store_.save(changed);
    return found->second = changed;
}

Result<Account> Accounts::set_role(std::string_view name, const ProjectId& project_id, std::optional<MemberRole> role) {
    return change(name, [&](Account& account) -> Result<> {
        if (account.status == AccountStatus::removed) return refuse(ErrorCode::account_not_found);
        if (account.rights.owns_relay())
            return refuse(ErrorCode::relay_owner, "The relay's owner is an owner of every project.");
        account.rights.roles.erase(project_id);
        if (role) account.rights.roles[project_id] = *role;
        return {};
    });
}

}  // namespace stemma
