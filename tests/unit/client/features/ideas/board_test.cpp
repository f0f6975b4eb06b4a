#include "features/ideas/board.hpp"

#include "shared/session/story.hpp"

namespace stemma::app {
namespace {

std::string arranged(const Story& story, const BoardView& view) {
    std::string shown;
    for (const CardGroup& group : arrange_cards(story.state, view, [](const Idea& /*any*/) { return true; })) {
        shown += '[';
        for (const std::size_t index : group.cards) shown += story.state.ideas[index].title();
        shown += ']';
    }
    return shown;
}

TEST(BoardView, GroupsAndFiltersKeepTheBoardsOrder) {
    using Tags = std::vector<std::string>;
    Story story;
    const ArtifactId a = story.add_idea("A", "");
    const ArtifactId b = story.add_idea("B", "");
    const ArtifactId c = story.add_idea("C", "");
    const ArtifactId d = story.add_idea("D", "");
    story.must(MarkIdea{.artifact_id = a, .kind = CardKind::place});
    story.must(MarkIdea{.artifact_id = b, .pinned = true, .kind = CardKind::character, .tags = Tags{"North"}});
    story.must(MarkIdea{.artifact_id = d, .kind = CardKind::character, .tags = Tags{"north", "sea"}});
    story.must(MoveIdea{.artifact_id = d});

    EXPECT_EQ(arranged(story, {}), "[DABC]");
    EXPECT_EQ(arranged(story, {.grouping = Grouping::kind}), "[C][DB][A]");
    EXPECT_EQ(arranged(story, {.grouping = Grouping::tag}), "[DB][AC]");
    EXPECT_EQ(arranged(story, {.filter = {.bible = true}}), "[DAB]");
    EXPECT_EQ(arranged(story, {.filter = {.pinned = true, .tag = "NORTH"}}), "[B]");
    story.must(MarkIdea{.artifact_id = c, .hidden = true});
    EXPECT_EQ(arranged(story, {.filter = {.kind = CardKind::idea}}), "");
}

}  // namespace
}  // namespace stemma::app
