#include "accounts/quotas.hpp"

#include <fmt/format.h>

#include "system/clock.hpp"
#include "system/digest.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr Timestamp minute_ms = 60'000;
constexpr Timestamp day_ms = minute_ms * 60 * 24;

std::unexpected<Error> too_many(ErrorCode code, std::string_view cause, int seconds) {
    return std::unexpected(Error{code, fmt::format("{} Try again in {}.", cause, spell_wait(seconds)), seconds});
}

// A wrong link or token names nobody, and counts against its address alone.
std::vector<std::string> guess_keys(std::string_view name, const std::string& address) {
    if (name.empty()) return {address};
    const std::string guessed_at = digest(ascii_lower(trim(name)));
    return {address, guessed_at + address, guessed_at};
}

}  // namespace

// One address alone cannot lock a person out: it is stopped long before their name is.
Quotas::Quotas(const Accounts& accounts, TeamStore& store, const Limits& limits)
    : accounts_(accounts),
      store_(store),
      limits_(limits),
      changes_(limits.changes_per_minute, minute_ms),
      model_calls_(limits.model_calls_per_minute, minute_ms),
      guesses_{{{30, minute_ms}, {5, minute_ms}, {100, 10 * minute_ms}}} {}

Result<> Quotas::take(RateLimit& limit, const std::string& name, std::size_t count, std::string_view what) {
    if (!accounts_.is_hosted()) return {};
    const std::scoped_lock lock(mutex_);
    if (const int seconds = limit.wait(name, now(), count); seconds > 0)
        return too_many(ErrorCode::too_many_requests, fmt::format("You have reached this relay's limit of {}.", what),
                        seconds);
    limit.use(name, now(), count);
    return {};
}

Result<> Quotas::take_change(const std::string& name) {
    return take(changes_, name, 1,
                fmt::format("{} changes a minute (limits.changes_per_minute)", limits_.changes_per_minute));
}

Result<> Quotas::take_model_calls(const std::string& name, std::size_t count) {
    if (count == 0) return {};
    return check_budget(name).and_then([&] {
        return take(
            model_calls_, name, count,
            fmt::format("{} model calls a minute (limits.model_calls_per_minute)", limits_.model_calls_per_minute));
    });
}

std::uint64_t Quotas::budget_of(const Account& account) const {
    return account.tokens_per_day.value_or(limits_.tokens_per_day);
}

Result<> Quotas::check_budget(const std::string& name) const {
    const std::uint64_t budget = budget_of(accounts_.find(name).value());
    const Timestamp at = now();
    if (budget == 0 || store_.usage(name, {}, at).total() < budget) return {};
    return too_many(
        ErrorCode::budget_spent,
        fmt::format("{} has used today's budget of {} tokens (tokens_per_day), which the relay's owner can raise.",
                    name, budget),
        static_cast<int>((day_ms - (at % day_ms) + 999) / 1000));
}

Result<> Quotas::count_sign_in_attempt(std::string_view name, const std::string& address) {
    const auto keys = guess_keys(name, address);
    const std::scoped_lock lock(mutex_);
    int seconds = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) seconds = std::max(seconds, guesses_[i].wait(keys[i], now()));
    if (seconds > 0) return too_many(ErrorCode::too_many_attempts, "Too many sign-ins have failed.", seconds);
    for (std::size_t i = 0; i < keys.size(); ++i) guesses_[i].use(keys[i], now());
    return {};
}

void Quotas::refund_sign_in_attempt(std::string_view name, const std::string& address) {
    const auto keys = guess_keys(name, address);
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < keys.size(); ++i) guesses_[i].refund(keys[i]);
}

}  // namespace stemma
