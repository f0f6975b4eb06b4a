#include "lineage/chain.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "import/foreign_chain.hpp"
#include "shared/session/story.hpp"
#include "support/property.hpp"

namespace stemma {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Chains : testing::Test, Story {
    Chains() { must(AddIdeas{{}, {{"复仇公主", "甲。乙。"}, {"商战精英", "丙。"}, {"灯塔", "丁。"}}}); }

    [[nodiscard]] const ArtifactId& idea(std::size_t index) const { return state.ideas[index].id; }
    [[nodiscard]] Chain chain(std::size_t index) const { return full_chain(graph(idea(index))); }
};

TEST_F(Chains, EachIdeaHasItsOwnEdits) {
    edit(idea(0), "手改一");
    ai_edit(idea(0), "模型一");
    edit(idea(0), "手改二");
    ai_edit(idea(0), "模型二");
    edit(idea(2), "灯灭了。");
    must(MarkIdea{.artifact_id = idea(0), .hidden = true});

    EXPECT_THAT(chain(0).versions, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_EQ(chain(0).status, EditStatus::multi_edited);
    EXPECT_THAT(chain(1).versions, ElementsAre(0));
    EXPECT_EQ(chain(1).status, EditStatus::original);
    EXPECT_THAT(chain(2).versions, ElementsAre(0, 1));
    EXPECT_EQ(chain(2).status, EditStatus::user_edited);
}

TEST_F(Chains, TheHeadWinsOverALongerBranch) {
    const VersionId original = head(idea(0));
    for (const char* text : {"一。", "二。", "三。"}) ai_edit(idea(0), text);
    must(SetHead{{}, idea(0), original});
    const VersionId by_hand = edit(idea(0), "手改。");
    EXPECT_EQ(head(idea(0)), by_hand);
    EXPECT_THAT(chain(0).versions, ElementsAre(0, 4));
}

TEST_F(Chains, ABadPathIsRefusedWithItsCause) {
    for (const char* path : {"", "0", "[]", "[-1]", "[1", "[0].name", "[0][1]", "[99999999999999999999999]"})
        EXPECT_THAT(parse_path(path).error().message, HasSubstr("is not a path")) << path;
    for (const char* path : {"[2]", "$.ideas[2].title", " [2].Body\n"}) EXPECT_EQ(parse_path(path), 2U) << path;
}

// There are 2^60 routes from the head to the first version.
TEST_F(Chains, SixtyMergesInARowResolve) {
    for (int i = 0; i < 60; ++i) {
        const VersionId base = head(idea(0));
        const std::string text = body(idea(0));
        const std::size_t second = text.find("。") + std::string_view("。").size();
        edit(idea(0), fmt::format("甲{}。{}", i, text.substr(second)), base);
        edit(idea(0), fmt::format("{}乙{}。", text.substr(0, second), i), base);
    }
    EXPECT_EQ(chain(0).versions.size(), 181U);

    const std::vector<Version>& versions = graph(idea(0)).versions();
    std::vector<ForeignVersion> foreign;
    for (const Version& version : versions) {
        foreign.push_back({version.id});
        for (const std::size_t parent : version.parents) foreign.back().parents.push_back(versions[parent].id);
    }
    const ValidChain valid = validate_chain(foreign, "[0]").value();
    EXPECT_EQ(valid.versions.size(), 121U);
    EXPECT_EQ(valid.versions.back(), 180U);
}

/// The chain's ids, which are single letters, then the code of each warning.
std::string validated(const std::vector<ForeignVersion>& versions) {
    const auto chain = validate_chain(versions, "[0]");
    if (!chain) return std::string(name_of(chain.error().code));
    std::string text;
    for (const std::size_t index : chain->versions) text += versions[index].id;
    for (const Error& warning : chain->warnings) text += " " + std::string(name_of(warning.code));
    return text;
}

TEST(ForeignGraph, WithoutAHeadTheLongestChainWinsAndThenTheNewest) {
    EXPECT_EQ(validated({{"c", {"b"}, 2}, {"d", {"a"}, 9}, {"b", {"a"}, 1}, {"a"}}), "abc");
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}, 7}, {"c", {"a"}, 3}}), "ab");
}

TEST(ForeignGraph, DamageYieldsTheLastValidVersionAndAWarning) {
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}}, {"d", {"c"}}, {"e", {"d"}}, {"f", {"e"}}}), "ab missing_version");
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}}, {"c", {"b", "d"}}, {"d", {"c"}}, {"e", {"d"}}}), "ab cycle");
    EXPECT_EQ(validated({{"a"}, {"b", {"b"}}}), "a cycle");
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}, 0, "[0].title"}, {"c", {"b"}, 0, "[1]"}, {"d", {"c"}}}), "ab bad_path");
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}, 0, "first"}}), "a bad_path");
    EXPECT_EQ(validated({{"a"}, {"b", {"a"}}, {"b", {"b"}}}), "ab duplicate_version");
    EXPECT_EQ(validated({{"a", {"b"}}, {"b", {"a"}}}), "no_valid_version");
    EXPECT_EQ(validated({}), "no_valid_version");
}

TEST(ForeignGraph, DepthNeedsNoStack) {
    std::vector<ForeignVersion> versions{{"0"}};
    for (int i = 1; i < 20'000; ++i) versions.push_back({std::to_string(i), {versions.back().id}});
    const ValidChain chain = validate_chain(versions, "[0]").value();
    EXPECT_EQ(chain.versions.size(), versions.size());
    EXPECT_THAT(chain.warnings, IsEmpty());
}

RC_GTEST_PROP(ForeignGraph, AnyTangleGivesARealChainFromAFirstDraft, ()) {
    std::vector<ForeignVersion> versions{{"0"}};
    for (int i = 1; i < 8; ++i) {
        versions.push_back({std::to_string(i)});
        for (int parents = *rc::gen::inRange(0, 3); parents > 0; --parents)
            versions.back().parents.push_back(std::to_string(*rc::gen::inRange(0, 9)));
    }
    const std::vector<std::size_t> chain = validate_chain(versions, "[0]").value().versions;
    RC_ASSERT(versions[chain.front()].parents.empty());
    for (std::size_t i = 1; i < chain.size(); ++i) {
        RC_ASSERT(std::ranges::contains(versions[chain[i]].parents, versions[chain[i - 1]].id));
        RC_ASSERT(!std::ranges::contains(versions[chain[i]].parents, "8"));
    }
}

}  // namespace
}  // namespace stemma
