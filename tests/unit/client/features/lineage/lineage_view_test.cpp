#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/ui/test_page.hpp"
#include "features/lineage/lineage.hpp"
#include "shared/session/story.hpp"

namespace stemma::app {
namespace {

using testing::ElementsAre;

struct LineageViewTest : testing::Test {
    Story story;
    ArtifactId idea = story.add_idea("公主", "一。二。");
    VersionId first = story.head(idea);
    SyncState state;
    Navigation nav{.shown_lineage = idea};
    FormDrafts drafts;
    LineageState lineage;
    VersionsState versions;
    Actions actions;
    ui::TestPage page{
        [this](ui::Ui& ui) { lineage_view({ui, state, nav, drafts, actions}, ui.page(), lineage, versions); }};

    void show() {
        state.open = {.load = OpenSession::Load::ready, .state = story.state, .log = story.log};
        page.draw();
    }
    void press(std::string key) { page.draw({.key_target = page.find("Versions"), .key = std::move(key)}); }
    [[nodiscard]] std::vector<std::string> rows(bool only_selected = false) const {
        std::vector<std::string> names;
        for (const ui::NodeId id : page.ui.tree().at(page.find("Versions")).children) {
            const ui::Node& node = page.ui.tree().at(id).node;
            if (!only_selected || node.selected == true) names.push_back(node.name);
        }
        return names;
    }
    [[nodiscard]] ui::Scroll scroll() const { return page.node("Versions").scroll.value(); }

    /// Versions that all branch from the first, so that none folds.
    void add_branches(int count) {
        for (int i = 0; i < count; ++i) {
            story.must(SetHead{{}, idea, first});
            story.edit(idea, fmt::format("第{}稿。", i));
        }
    }
};

TEST_F(LineageViewTest, TellsWhoMadeEachVersionAndWhichIsTheHead) {
    const TaskId task = story.start_ai_edit(idea);
    story.edit(idea, "壹。二。");
    story.answer(task, "一。贰。");
    story.edit(idea, "甲。二。", first);
    show();
    EXPECT_THAT(rows(), ElementsAre("1 idea, written by hand", "Version 1, written by hand",
                                    "Version 2, edited by hand", "Version 3, edited by AI, based on version 1",
                                    "Version 4, merged automatically, merges 2 and 3, current",
                                    "Version 5, edited by hand, based on version 1, unresolved"));
}

TEST_F(LineageViewTest, TheWholeSessionNamesEachIdeaAndItsSources) {
    const ArtifactId other = story.add_idea("商人", "三。");
    story.must(CombineIdeas{{}, {idea, other}});
    const TaskId task = story.state.tasks.back().task.id;
    story.answer(task, "四。", "合");
    story.must(MarkIdea{.artifact_id = other, .hidden = true});
    nav.shown_lineage.clear();
    show();
    EXPECT_THAT(rows(), ElementsAre("1 idea, written by hand", "公主: Version 1, written by hand",
                                    "1 idea, written by hand", "商人: Version 1, written by hand, hidden",
                                    "1 idea, written by AI", "合: Version 1, written by AI, combines 公主 and 商人"));
}

TEST_F(LineageViewTest, TheKeyboardTravelsComparesAndUnfolds) {
    for (int i = 0; i < 10; ++i) story.edit(idea, fmt::format("第{}稿。", i));
    show();
    const std::string run = "Versions 2 to 8, 7 by hand, 0 by AI";
    EXPECT_EQ(page.node(run).expanded, false);
    EXPECT_EQ(rows().size(), 6U);

    press("Shift+ArrowUp");
    EXPECT_THAT(rows(true), ElementsAre("Version 10, edited by hand, compared", "Version 11, edited by hand, current"));
    press("Escape");
    for (const char* key : {"Home", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"}) press(key);
    EXPECT_EQ(rows().size(), 13U);
    EXPECT_THAT(rows(true), ElementsAre("Version 2, edited by hand"));
    page.click(run);
    EXPECT_EQ(rows().size(), 6U);
}

TEST_F(LineageViewTest, ANewVersionMovesNothing) {
    add_branches(30);
    show();
    page.draw({.scrolled = {{page.find("Versions"), {0, -300}}}});
    const std::string row = "Version 20, edited by hand, based on version 1";
    const ui::Rect box = page.node(row).box;
    const ui::Point offset = scroll().offset;
    add_branches(1);
    show();
    EXPECT_EQ(page.node(row).box, box);
    EXPECT_EQ(scroll().offset, offset);
}

TEST_F(LineageViewTest, PansZoomsAndFits) {
    add_branches(40);
    show();
    const ui::NodeId tree = page.find("Versions");
    const ui::Scroll start = scroll();
    EXPECT_LT(rows().size(), 20U);

    page.input.pointer = {.position = {200, 200}, .down = true, .hovers = true};
    page.draw({.presses = 1});
    page.input.pointer = {.position = {200, 320}, .hovers = true};
    page.draw({.clicked = page.find("Version 35, edited by hand, based on version 1")});
    EXPECT_EQ(scroll().offset.y, start.offset.y - 120);
    EXPECT_THAT(rows(true), ElementsAre(testing::StartsWith("Version 41")));

    page.draw({.zoom = {tree, 1.5F, {200, 320}}});
    EXPECT_GT(scroll().content.height, 1.4F * start.content.height);
    page.click("Fit the graph");
    EXPECT_EQ(rows().size(), 42U);
}

}  // namespace
}  // namespace stemma::app
