#include <algorithm>

#include <fmt/format.h>

#include "shared/export/exported.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

using Labels = std::vector<std::string>;

class Board : public testing::Test {
protected:
    [[nodiscard]] static std::string order_in(const SessionState& state) {
        std::string titles;
        for (const ArtifactId& id : state.visible_ideas()) titles += state.find_idea(id)->title();
        return titles;
    }

    ComparisonId compare() {
        ComparisonId id(story.must(CompareIdeas{.artifact_ids = {a, b, c}}));
        story.must(EditComparison{.comparison_id = id, .criteria = {{"cost", "Cost"}}});
        return id;
    }

    Story story;
    ArtifactId a = story.add_idea("A", "One.");
    ArtifactId b = story.add_idea("B", "Two.");
    ArtifactId c = story.add_idea("C", "Three.");
};

TEST_F(Board, LabelsAreTidiedAndTooManyAreRefused) {
    EXPECT_EQ(split_labels(" Act one，act  ONE、、小晚;\n"), (Labels{"Act one", "小晚"}));
    Labels tags;
    while (tags.size() < max_card_labels) tags.push_back(fmt::format("tag {}", tags.size()));
    tags.emplace_back("TAG 0");
    story.must(MarkIdea{.artifact_id = a, .tags = tags});
    tags.emplace_back("one more");
    EXPECT_EQ(story.refusal(MarkIdea{.artifact_id = a, .tags = tags}), "too_large");
    story.must(MarkIdea{.artifact_id = a, .pinned = true});
    EXPECT_EQ(story.state.find_idea(a)->marks.tags.size(), max_card_labels);
}

TEST_F(Board, AMoveStillMeansItsNeighbourAfterAnothersMove) {
    story.must(MoveIdea{.artifact_id = c});
    story.must(MoveIdea{.artifact_id = b, .before = c});
    EXPECT_EQ(order_in(story.state), "BCA");
    const Seq seq = story.state.seq;
    story.must(MoveIdea{.artifact_id = b, .before = c});
    story.must(MoveIdea{.artifact_id = a, .after = a});
    story.must(MoveIdea{.artifact_id = a, .before = a});
    EXPECT_EQ(story.state.seq, seq);
    EXPECT_EQ(story.refusal(MoveIdea{.artifact_id = a, .after = "nothing"}), "artifact_not_found");
}

TEST_F(Board, AnExportedPageKeepsTheOrderWithoutAHiddenNeighbour) {
    story.must(MoveIdea{.artifact_id = a, .after = c});
    story.must(MarkIdea{.artifact_id = c, .hidden = true});
    SessionState page;
    for (const Event& event : page_log(story.state, story.log, {})) fold(page, event);
    EXPECT_EQ(order_in(page), "BA");
}

TEST_F(Board, AModelsCellNeverReplacesAPersons) {
    const ComparisonId id = compare();
    story.must(FillComparison{.comparison_id = id});
    story.must(EditComparison{.comparison_id = id, .remove_options = {c}, .cells = {{a, "cost", "Mine"}}});
    story.must(EndTask{.task_id = story.state.tasks.at(0).task.id,
                       .cells = {{0, "Cost", "Low"}, {1, " cost", "High"}, {2, "Cost", "Gone"}}});
    EXPECT_EQ(story.state.comparisons.at(0).cells,
              (std::vector<ComparisonCell>{{a, "cost", "Mine"}, {b, "cost", "High", true}}));

    story.must(EditComparison{.comparison_id = id, .cells = {{b, "cost", "Higher"}}});
    story.must(FillComparison{.comparison_id = id});
    EXPECT_TRUE(story.state.tasks.empty());
}

TEST_F(Board, ChoosingAgainReplacesTheLastChoiceAlone) {
    const ComparisonId id = compare();
    story.must(AddDecision{.text = "Boats leave at dawn."});
    story.must(ChooseOption{.comparison_id = id, .artifact_id = a});
    const Decision against_c = story.state.decisions.back();
    story.must(ChooseOption{.comparison_id = id, .artifact_id = b, .reason = "Cheaper"});
    ASSERT_EQ(story.state.decisions.size(), 4U);
    EXPECT_EQ(story.state.decisions[1], against_c);
    EXPECT_EQ(story.state.decisions[2].text, "B — Cheaper");
    EXPECT_EQ(story.state.decisions[3].kind, DecisionKind::rejected);
    story.must(ChooseOption{.comparison_id = id});
    EXPECT_EQ(story.state.decisions.size(), 1U);
}

}  // namespace
}  // namespace stemma
