#include "memory/relevant_decisions.hpp"

#include <gtest/gtest.h>

#include "memory/project_memory.hpp"

namespace stemma {
namespace {

StandingDecisions many_decisions() {
    StandingDecisions all;
    all.reserve(1000);
    for (int i = 0; i < 996; ++i)
        all.push_back({.text = "The service keeps 服务 number " + std::to_string(i), .path = "a.md"});
    all.push_back({.text = "The service caches nothing.", .path = "a.md"});
    all.push_back({.text = "泊位保留十分钟。", .path = "a.md"});
    all.push_back({.text = "Fees are waived.", .feature_path = "docs/features/001-a", .path = "a.md"});
    all.push_back({.text = "Cache 泊位 for ever.", .path = "a.md", .superseded_by = Supersession{}});
    return all;
}

TEST(RelevantDecisions, TheFeaturesComeFirstAndThenThoseWithRareWords) {
    const auto given = relevant_decisions(
        many_decisions(), {"Add caching to the service", "这个服务的泊位怎么办", "docs/features/001-a", 300});
    EXPECT_EQ(given.at(0).text, "Fees are waived.");
    EXPECT_EQ(given.at(1).text, "The service caches nothing.");
    EXPECT_EQ(given.at(2).text, "泊位保留十分钟。");
    EXPECT_LE(list_standing_decisions(given).size(), 300U);
}

TEST(RelevantDecisions, UnrelatedOnesGoOnlyIfAllFit) {
    EXPECT_EQ(relevant_decisions(many_decisions(), {.request = "What is the tide?", .max_bytes = 1'000'000}).size(),
              999U);
    EXPECT_EQ(relevant_decisions(many_decisions(), {.request = "What is the tide?", .max_bytes = 1'000}).size(), 0U);
}

TEST(ProjectMemory, APrivateCopyHasNoSayOverASharedOne) {
    const StandingDecision shared{.id = "d", .text = "Use SQLite.", .session_id = "shared"};
    StandingDecision hidden = shared;
    hidden.session_id = "private";
    hidden.is_private = true;
    hidden.superseded_by = {.reason = "A secret."};
    EXPECT_EQ(gather_decisions({{{hidden, true}, {shared, true}}}), StandingDecisions{shared});
    EXPECT_EQ(gather_decisions({{{shared, true}, {hidden, true}}}), StandingDecisions{shared});
}

TEST(ProjectMemory, ASessionIsNotGivenItsOwnDecisionsASecondTime) {
    SessionState state{.id = "fork"};
    state.decisions = {{.id = "d", .text = "Use SQLite."}};
    const StandingDecision other{.id = "e", .text = "No cache.", .session_id = "origin"};
    EXPECT_EQ(standing_for(state, {{.id = "d", .text = "Use SQLite.", .session_id = "origin"}, other}),
              StandingDecisions{other});
}

}  // namespace
}  // namespace stemma
