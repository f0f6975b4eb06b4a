#include "eval/watched_driver.hpp"

#include <gtest/gtest.h>

#include "agent/given.hpp"
#include "context/budget.hpp"

namespace stemma {
namespace {

constexpr std::uint64_t small_context = 8192;

class SmallModel final : public Driver {
public:
    Result<TurnEnd> run_turn(const TurnRequest&, TurnListener&, std::stop_token) override { return {}; }
    Result<std::string> complete(const CompletionRequest&, std::stop_token) override { return {}; }
    Result<> check(std::stop_token) override { return {}; }
    Result<std::vector<std::string>> list_models(std::stop_token) override { return {}; }
    [[nodiscard]] std::uint64_t context_tokens() const override { return small_context; }
};

TEST(WatchedDriver, ATrialIsGivenNoMoreThanItsModelHolds) {
    const eval::WatchedDriver watched(std::make_shared<SmallModel>(), [](const Usage&) {});
    EXPECT_EQ(budget_of(&watched, Limits{}), context_budget(small_context));
    EXPECT_LT(context_budget(small_context), context_budget(0));
}

}  // namespace
}  // namespace stemma
