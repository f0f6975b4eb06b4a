#include "lineage/authorship.hpp"

#include <utility>

#include <fmt/format.h>

#include "../session/story.hpp"

namespace stemma {
namespace {

struct Traced : testing::Test {
    Story story;
    ArtifactId idea = story.add_idea("Tide", "甲。乙。丙。");
    int reads = 0;

    Authorship trace() {
        const EventReader log = [&](Seq seq) {
            ++reads;
            return story.reader()(seq);
        };
        return trace_authorship(story.graph(idea), story.graph(idea).head(), version_reader(log));
    }

    /// Each stretch, after the number of the version that wrote it.
    std::string credits() {
        std::string told;
        for (const Credit& credit : trace().body) told += std::to_string(credit.version + 1) + credit.text;
        return told;
    }
};

TEST_F(Traced, EachSentenceBelongsToTheVersionThatWordedIt) {
    story.ai_edit(idea, "甲。丑。丙。");
    story.must(Edit{.artifact_id = idea, .base = story.head(idea), .title = "Ebb"});
    story.edit(idea, "\n甲。丑。丙。\n\n丁。");
    EXPECT_EQ(credits(), "1\n甲。2丑。1丙。\n\n4丁。");
    EXPECT_EQ(trace().title, (Credit{"Ebb", 2}));
}

TEST_F(Traced, MovingASentenceIsNotWritingItButRepeatingItIs) {
    story.edit(idea, "乙。丙。甲。");
    EXPECT_EQ(credits(), "1乙。丙。甲。");
    story.edit(idea, "乙。丙。甲。丙。");
    EXPECT_EQ(credits(), "1乙。丙。甲。3丙。");
}

TEST_F(Traced, SixtyMergesLeadToWhicheverParentHasTheSentence) {
    std::string left;
    std::string right;
    for (int round = 0; round < 60; ++round) {
        const VersionId base = story.head(idea);
        const std::string old_left = std::exchange(left, "左" + std::to_string(round) + "。");
        story.edit(idea, fmt::format("{}甲。乙。丙。{}", left, right), base);
        right = "右" + std::to_string(round) + "。";
        story.edit(idea, fmt::format("{}甲。乙。丙。{}", old_left, right), base);
    }
    EXPECT_EQ(credits(), "179左59。1甲。乙。丙。180右59。");
    EXPECT_LE(reads, 181) << "No version is read twice.";
}

TEST_F(Traced, OfALongTextOnlyWhatEachVersionChangedIsComparedInSlices) {
    for (const std::string_view gap : {"\n", " "}) {
        std::string body;
        for (int boat = 0; boat < 1000; ++boat) body += fmt::format("Boat {} leaves at dawn.{}", boat, gap);
        idea = story.add_idea("Boats", body);
        for (int boat = 0; boat < 40; ++boat) {
            const std::string old = fmt::format("Boat {} leaves", boat * 25);
            story.edit(idea, body.replace(body.find(old), old.size(), fmt::format("Tug {} stays", boat + 1)));
        }
        const VersionGraph& graph = story.graph(idea);
        const EventReader log = story.reader();
        const VersionReader read = version_reader(log);
        AuthorshipTracer tracer(graph, graph.head(), read);
        EXPECT_FALSE(tracer.advance(graph, read, 1));
        EXPECT_EQ(tracer.versions_left(), 40U);
        ASSERT_TRUE(tracer.advance(graph, read, body.size())) << "All of them cost less than one whole comparison.";
        const std::vector<Credit> found = tracer.result(graph).body;
        ASSERT_EQ(found.size(), 80U);
        for (std::size_t version = 1; version <= 40; ++version)
            EXPECT_EQ(found[2 * version - 2], (Credit{fmt::format("Tug {} stays at dawn.{}", version, gap), version}));
    }
}

TEST_F(Traced, NothingBeforeARewriteIsRead) {
    for (int round = 0; round < 20; ++round) story.edit(idea, std::to_string(round) + "。");
    EXPECT_EQ(credits(), "2119。");
    EXPECT_EQ(reads, 2);
}

}  // namespace
}  // namespace stemma
