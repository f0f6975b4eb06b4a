#include "features/map/map.hpp"

#include <algorithm>

#include "client/ui/test_page.hpp"
#include "shared/lineage_map/any_graph.hpp"
#include "shared/session/story.hpp"

namespace stemma::app {
namespace {

class MapTab : public testing::Test {
protected:
    void show_project(ProvenanceGraph graph) {
        state.of_project = true;
        state.project = {.graph = std::move(graph), .revision = state.project.revision + 1, .is_stale = false};
        page.draw();
    }
    void press(std::string key) { page.draw({.key_target = page.find("What led to what"), .key = std::move(key)}); }
    MapScene& scene() { return state.pane.get(page.ui, state.of_project ? "project session" : "session").scene; }
    [[nodiscard]] std::size_t mirrored_boxes() const {
        return page.ui.tree().at(page.find("What led to what")).children.size();
    }
    /// On the page.
    float top_of_selection() {
        const auto is_selected = [](const auto& entry) {
            return entry.second.node.role == "treeitem" && entry.second.node.selected == true;
        };
        return std::ranges::find_if(page.ui.tree(), is_selected)->second.node.box.y -
               page.node("What led to what").scroll->offset.y;
    }

    SyncState sync{.open = OpenSession{.id = "session", .load = OpenSession::Load::ready}};
    Navigation nav;
    FormDrafts drafts;
    Actions actions;
    MapState state;
    ui::TestPage page{[this](ui::Ui& ui) { map_view({ui, sync, nav, drafts, actions}, {0, 0, 540, 700}, state); }};
};

TEST_F(MapTab, OnlyWhatIsInSightIsMirroredAndTheKeysReachTheEnd) {
    show_project(any_graph(1, 3000));
    EXPECT_LE(mirrored_boxes(), MapOverview::most_boxes);
    press("+");
    press("End");
    EXPECT_LT(mirrored_boxes(), 50U);
    EXPECT_EQ(scene().selected(), scene().picture().boxes.back().node);
    EXPECT_LT(top_of_selection(), page.node("What led to what").box.height);
}

TEST_F(MapTab, TheSelectionKeepsItsPlaceThroughAZoomAndNewNodes) {
    show_project(any_graph(2, 400));
    for (const char* key : {"+", "PageDown", "PageDown", "ArrowDown"}) press(key);
    const auto selected = scene().selected();
    const float top = top_of_selection();
    press("+");
    EXPECT_EQ(top_of_selection(), top);
    show_project(any_graph(2, 450));
    EXPECT_EQ(scene().selected(), selected);
    EXPECT_EQ(top_of_selection(), top);
}

TEST_F(MapTab, ASearchOpensTheBoxOfItsMatchAndAFilterKeepsOneAuthor) {
    show_project(any_graph(3, 300));
    page.click("Search and filter");
    page.draw({.edited = page.find("Search the map"), .value = "STEP 251"});
    page.click("Next match");
    ASSERT_EQ(scene().selected(), 251U);
    EXPECT_EQ(scene().node_in(scene().picture().box_of[251]).label, "Step 251");
    EXPECT_NE(page.find("1 of 1"), 0U);

    scene().search({.by = Actor{ActorKind::model, "ann"}});
    EXPECT_GT(scene().matches().size(), 100U);
    for (const NodeIndex node : scene().matches()) EXPECT_EQ(scene().graph().nodes[node].by.kind, ActorKind::model);
}

TEST_F(MapTab, AReplayAddsABoxAtATimeAndStopsAtTheEnd) {
    show_project(any_graph(4, 60));
    page.click("Replay");
    for (std::size_t shown = 1; shown < scene().picture().boxes.size(); ++shown) {
        EXPECT_EQ(scene().shown_boxes(), shown);
        page.input.time_ms += 1000;
        page.draw();
    }
    EXPECT_NE(page.find("Play"), 0U);
}

TEST_F(MapTab, UnsentWorkIsShownAndGoesWhenItIsTakenBack) {
    Story story;
    const ArtifactId idea = story.add_idea("Buoys", "Red.");
    for (const Event& event : story.log) sync.open->confirm(event);
    Outgoing edit{.session_id = "session"};
    edit.command = {derive_id("edit", "1"), Edit{.artifact_id = idea, .base = story.head(idea), .body = "Green."}};
    sync.open->apply_optimistic({edit}, {ActorKind::person, "ann"}, {});
    page.draw();
    for (const char* key : {"+", "End"}) press(key);
    EXPECT_NE(page.find("Version 2: Buoys, ann"), 0U);
    sync.open->undo_optimistic();
    page.draw();
    EXPECT_EQ(mirrored_boxes(), 1U);
    EXPECT_FALSE(scene().selected());
}

}  // namespace
}  // namespace stemma::app
