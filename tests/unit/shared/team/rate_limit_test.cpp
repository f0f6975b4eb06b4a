#include "team/rate_limit.hpp"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "support/dice.hpp"

namespace stemma {
namespace {

TEST(RateLimit, NoWindowHoldsMoreThanTheLimitAndTheWaitIsEnough) {
    constexpr Timestamp window = 60'000;
    Dice dice(1);
    RateLimit limit(5, window);
    std::vector<Timestamp> uses;
    for (Timestamp now = 0; uses.size() < 500; now += static_cast<Timestamp>(dice.below(20'000))) {
        const std::size_t count = 1 + dice.below(3);
        if (const Timestamp seconds = limit.wait("a", now, count); seconds > 0) {
            EXPECT_GT(limit.wait("a", now + ((seconds - 1) * 1000), count), 0);
            now += seconds * 1000;
        }
        ASSERT_EQ(limit.wait("a", now, count), 0);
        limit.use("a", now, count);
        uses.insert(uses.end(), count, now);
        EXPECT_LE(std::ranges::count_if(uses, [&](Timestamp at) { return at > now - window; }), 5);
        EXPECT_EQ(limit.wait("b", now, 5), 0);
    }
}

TEST(RateLimit, ABatchOverTheLimitWaitsForAnEmptyWindow) {
    RateLimit limit(2, 60'000);
    limit.use("a", 0);
    EXPECT_EQ(limit.wait("a", 1000, 10), 59);
    limit.refund("a");
    EXPECT_EQ(limit.wait("a", 1000, 10), 0);
}

}  // namespace
}  // namespace stemma
