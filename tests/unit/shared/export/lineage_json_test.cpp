#include "export/lineage_json.hpp"

#include "../session/story.hpp"

namespace stemma {
namespace {

TEST(LineageJson, GivesEveryTextWholeAndReadsNoFurtherThanItHasWritten) {
    Story story;
    const std::string middle = "\n\n" + std::string(3000, 'x') + "\n\n";
    const ArtifactId id = story.add_idea("Tide", "Start." + middle + "End.");
    const VersionId first = story.head(id);
    story.edit(id, "Dawn." + middle + "End.");
    story.edit(id, "Start." + middle + "Dusk.", first);
    const Artifact& idea = *story.state.find_artifact(id);

    Seq furthest = 0;
    const EventReader log = [&](Seq seq) {
        furthest = std::max(furthest, seq);
        return story.reader()(seq);
    };
    std::string text;
    EXPECT_TRUE(write_lineage_json(idea, log, text).next());
    EXPECT_EQ(furthest, idea.graph.at(first).seq);

    text.clear();
    write_lineage_json(story.state, log, text).finish();
    const Json versions = Json::parse(text)["ideas"][0]["versions"];
    ASSERT_EQ(versions.size(), 4U);
    EXPECT_EQ(versions[2]["body"], "Start." + middle + "Dusk.");
    EXPECT_EQ(versions[3]["body"], "Dawn." + middle + "Dusk.");
}

}  // namespace
}  // namespace stemma
