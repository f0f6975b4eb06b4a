#include <fmt/format.h>

#include "shared/session/story.hpp"
#include "support/dice.hpp"

namespace stemma {
namespace {

using Paragraphs = std::vector<std::string>;

std::string plan_of(const Paragraphs& paragraphs) {
    std::string text = "# Berths\n";
    for (std::size_t i = 0; i < paragraphs.size(); ++i)
        text += fmt::format("\n## Step {0}\n\nBerth {0} is held for {1}.\n", i, paragraphs[i]);
    return text;
}

void request_changes(Story& story, const ArtifactId& id) {
    story.must(SignOff{{{}, id, story.head(id)}, SignOffVerdict::request_changes});
}

void play_rounds(unsigned seed) {
    Dice dice(seed);
    Paragraphs sent(6, "an hour");
    Paragraphs shown = sent;
    Story story(SubmitPlan{.text = plan_of(sent)});
    const ArtifactId id = story.state.documents.front().id;
    const auto edit = [&](const std::string& words) {
        const std::size_t place = dice.below(shown.size());
        shown[place] = words;
        story.edit(id, plan_of(shown));
        return place;
    };
    for (int round = 0; round < 4; ++round) {
        edit(fmt::format("{} told days", round));
        request_changes(story, id);
        const std::size_t untold = dice.one_in(2) ? edit(fmt::format("{} untold weeks", round)) : shown.size();
        const std::size_t place = dice.below(sent.size());
        sent[place] = fmt::format("{} of the agent's minutes", round);
        if (place != untold) shown[place] = sent[place];
        story.must(SubmitPlan{.text = plan_of(sent)});
        ASSERT_EQ(story.body(id), plan_of(shown));
        ASSERT_EQ(story.body(id, story.state.documents.front().rounds.back().version_id), plan_of(sent));
        ASSERT_TRUE(story.graph(id).conflicts().empty());
    }
}

TEST(PlanRounds, AHandEditStaysUnlessTheAgentWasToldOfItAndRewroteIt) {
    for (unsigned seed = 1; seed <= 50 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        play_rounds(seed);
    }
}

TEST(PlanRounds, AdditionsAtOnePlaceAndLockedTextStay) {
    Story story(SubmitPlan{.text = "# Berths\n\nHold it. Then charge.\n"});
    const ArtifactId id = story.state.documents.front().id;
    story.must(Lock{{{}, id, "Hold it."}});
    story.edit(id, "# Berths\n\nHold it. Then charge.\n\nNever at night.\n");
    request_changes(story, id);
    story.must(SubmitPlan{.text = "# Berths\n\nBook it. Then charge.\n\nWrite a test.\n"});
    EXPECT_EQ(story.body(id), "# Berths\n\nHold it. Then charge.\n\nWrite a test.\n\nNever at night.\n");
}

}  // namespace
}  // namespace stemma
