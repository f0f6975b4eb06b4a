#include "lineage_map/picture.hpp"

#include <gmock/gmock.h>

#include "export/map_svg.hpp"
#include "lineage_map/mermaid.hpp"
#include "lineage_map/strangers.hpp"
#include "shared/lineage_map/any_graph.hpp"

namespace stemma {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(MapPicture, AnOverviewHasAboutADozenBoxesAndTheyHoldEveryNode) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        const ProvenanceGraph graph = any_graph(seed, seed);
        const MapOverview overview = overview_of(graph);
        const MapPicture folded = picture_of(graph, overview, {}, 3);
        ASSERT_LE(folded.boxes.size(), MapOverview::most_boxes) << seed;
        std::size_t held = 0;
        for (const MapBox& box : folded.boxes) held += 1 + box.folded;
        const MapPicture whole = picture_of(graph, overview, {true}, 3);
        ASSERT_EQ(held, whole.boxes.size()) << seed;

        MapDetail opened;
        for (const MapBox& box : folded.boxes) opened.opened.push_back(box.node);
        ASSERT_EQ(picture_of(graph, overview, opened, 3).edges, whole.edges) << seed;
    }
}

TEST(MapPicture, ALineJoinsOnlyACauseAndItsResult) {
    for (unsigned seed = 1; seed < 100; ++seed) {
        const ProvenanceGraph graph = any_graph(seed, seed);
        const MapOverview overview = overview_of(graph);
        const MapPicture picture = picture_of(graph, overview, {seed % 2 == 0}, 3);
        for (const MapEdge& edge : picture.edges) {
            if (picture.boxes[edge.to].only_follows) continue;
            const NodeIndex cause = picture.boxes[edge.from].node;
            const NodeIndex result = picture.boxes[edge.to].node;
            ASSERT_EQ(kin_of(overview, result)[cause], Kinship::cause) << seed;
            ASSERT_EQ(kin_of(overview, cause)[result], Kinship::result) << seed;
        }
    }
}

TEST(MapPicture, ABoxSaysWhatItHoldsBesideItsOwnParts) {
    ProvenanceGraph graph{.nodes = {{.kind = NodeKind::review}, {.kind = NodeKind::finding}},
                          .edges = {{0, 1, LinkKind::found}}};
    const auto words = [&](bool in_chinese) {
        const MapPicture one_box{{{0, graph.nodes.size() - 1}}, std::vector<std::size_t>(graph.nodes.size())};
        return strangers_in(graph, one_box, in_chinese).front();
    };
    EXPECT_EQ(words(false), "");
    graph.nodes.push_back({.kind = NodeKind::review});
    EXPECT_EQ(words(false), "and 1 other review");
    graph.nodes.push_back({.kind = NodeKind::comment});
    EXPECT_EQ(words(false), "and 2 other steps");
    EXPECT_EQ(words(true), "另有 2 个步骤");

    const ProvenanceGraph decisions{std::vector<ProvenanceNode>(16, {.kind = NodeKind::decision})};
    EXPECT_THAT(map_to_mermaid(decisions, {}), HasSubstr("<br>and 1 other decision"));
    EXPECT_THAT(map_to_svg(decisions, {}, ""), HasSubstr(">and 1 other decision<"));
    EXPECT_THAT(map_to_mermaid(decisions, {true}), Not(HasSubstr("other")));
}

TEST(MapExports, ALabelStaysText) {
    const ProvenanceGraph graph{.nodes = {{.kind = NodeKind::question, .label = "\"]</text>&\x01`x`"}}};
    EXPECT_THAT(map_to_svg(graph, {}, "</title>"),
                AllOf(HasSubstr("]&lt;/text&gt;&amp;`x`</text>"), HasSubstr("<title>&lt;/title&gt;</title>")));
    EXPECT_EQ(map_to_mermaid(graph, {}),
              "flowchart TD\n  n1(\"Question<br>#34;#93;#60;#47;text#62;#38; #96;x#96;\")\n");
}

TEST(MapExports, MermaidGetsTheOverviewOfWhatItCouldNotDraw) {
    EXPECT_THAT(map_to_mermaid(any_graph(1, 100), {true}), Not(HasSubstr("%%")));
    const ProvenanceGraph large = any_graph(1, 2000);
    EXPECT_THAT(map_to_mermaid(large, {true}), testing::StartsWith(map_to_mermaid(large, {}) + "  %% The overview"));
}

}  // namespace
}  // namespace stemma
