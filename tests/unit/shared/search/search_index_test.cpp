#include "search/search_index.hpp"

#include <ranges>

#include <gmock/gmock.h>

#include "shared/session/story.hpp"
#include "support/property.hpp"
#include "support/small_normalizer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

SearchResults search(const Story& story, std::string_view query, std::size_t limit = 10) {
    SearchIndex index(small_normalizer());
    for (const Event& event : story.log) index.add(event);
    const std::vector<SessionSummary> sessions{{.id = "session", .topic = story.state.topic}};
    return index.search(query, sessions, limit);
}

/// Each snippet, with its marks in brackets.
std::vector<std::string> found(const Story& story, std::string_view query) {
    std::vector<std::string> snippets;
    for (const SearchHit& hit : search(story, query).hits) {
        std::string& text = snippets.emplace_back(hit.snippet.text);
        for (const auto& mark : std::views::reverse(hit.snippet.marks))
            text.insert(mark.end, "]").insert(mark.begin, "[");
    }
    return snippets;
}

void exchange(Story& story, const std::string& message, const std::string& reply) {
    story.must(SendMessage{.content = message});
    story.must(EndReply{{}, {story.state.last_turn->message_id, {TextPart{reply}}}});
}

TEST(Search, LeavesOutAMessageThatWasTakenBack) {
    Story story;
    story.must(SendMessage{.content = "The ferry"});
    story.must(SendMessage{.content = "Another ferry"});
    story.must(WithdrawMessage{.message_id = story.state.queue.at(0).id});
    EXPECT_THAT(found(story, "ferry"), ElementsAre("The [ferry]"));
}

TEST(Search, FindsACardByItsPresentMarks) {
    Story story;
    const ArtifactId id = story.add_idea("林晚", "守灯人。");
    story.must(MarkIdea{.artifact_id = id, .kind = CardKind::character, .aliases = std::vector<std::string>{"小晚"}});
    EXPECT_THAT(found(story, "小晚"), ElementsAre("[小晚], character"));
    story.must(MarkIdea{.artifact_id = id, .aliases = std::vector<std::string>{}});
    EXPECT_THAT(found(story, "小晚"), IsEmpty());
}

TEST(Search, ShowsTheLineThatHoldsEveryWord) {
    Story story;
    exchange(story, "Go on", "Rollout\n\nWe can roll back.\n\nDone");
    EXPECT_THAT(found(story, "roll back"), ElementsAre("We can [roll] [back]."));
    EXPECT_THAT(found(story, "roll done"), ElementsAre("[Roll]out"));
}

TEST(Search, IgnoresCaseAccentsAndWidth) {
    Story story;
    exchange(story, "Meet at the CAFÉ", "The cafe\u0301 in der Straße, plan Ａ");
    EXPECT_THAT(found(story, "Café"), ElementsAre("The [cafe\u0301] in der Straße, plan Ａ", "Meet at the [CAFÉ]"));
    EXPECT_THAT(found(story, "STRASSE \"plan a\""), ElementsAre("The cafe\u0301 in der [Straße], [plan Ａ]"));
    EXPECT_THAT(found(story, "meet strasse"), IsEmpty());
    EXPECT_THAT(found(story, " \"\" "), IsEmpty());
}

TEST(Search, FindsShortChineseWordsAsTheyRead) {
    Story story;
    exchange(story, "去灯塔", "开头\n\n**伏笔：**铜钥匙");
    EXPECT_THAT(found(story, "灯"), ElementsAre("去[灯]塔"));
    EXPECT_THAT(found(story, "灯塔"), ElementsAre("去[灯塔]"));
    EXPECT_THAT(found(story, "塔灯"), IsEmpty());
    EXPECT_THAT(found(story, "笔：铜"), ElementsAre("伏[笔：铜]钥匙"));
}

TEST(Search, ASnippetStartsJustBeforeAMatchFarIntoItsLine) {
    Story story;
    exchange(story, std::string(5000, 'x') + " before the ferry", "");
    EXPECT_THAT(found(story, "ferry"), ElementsAre("…before the [ferry]"));
}

TEST(Search, PrefersTheHeadAndOtherwiseTakesTheNewestVersionThatMatches) {
    Story story;
    const ArtifactId idea = story.add_idea("Harbour", "A knife and a ferry.");
    const VersionId second = story.edit(idea, "A knife.");
    story.edit(idea, "Poison.");
    const SearchHit old = search(story, "knife").hits.at(0);
    EXPECT_EQ(std::tuple(old.id, old.version_id, old.version_number, old.is_old), std::tuple(idea, second, 2U, true));
    EXPECT_THAT(found(story, "poison ferry"), IsEmpty());

    story.must(SetHead{.artifact_id = idea, .version_id = story.graph(idea).versions().front().id});
    const SearchResults results = search(story, "knife harbour");
    ASSERT_EQ(results.hits.size(), 1U);
    EXPECT_FALSE(results.hits[0].is_old);
}

TEST(Search, SaysWhenThereIsMore) {
    Story story;
    exchange(story, "tides", "tides");
    EXPECT_FALSE(search(story, "tides", 3).has_more);
    const SearchResults cut = search(story, "tides", 2);
    EXPECT_TRUE(cut.has_more);
    EXPECT_EQ(cut.hits.size(), 2U);
    EXPECT_EQ(cut.hits.at(0).kind, SearchHit::Kind::title);
}

std::string any_prose() {
    std::string text;
    for (const char* piece :
         *rc::gen::container<std::vector<const char*>>(rc::gen::element<const char*>("a", "b", "É", "潮", "\n"))) {
        text += piece;
    }
    return text;
}

RC_GTEST_PROP(Search, FindsWhatAPlainScanFinds, ()) {
    const std::string text = any_prose();
    const auto terms =
        read_query(*rc::gen::element<std::string>("b", "ab", "abe", "潮a潮", "eb潮a"), small_normalizer());
    RC_ASSERT(SearchableText(text, small_normalizer()).contains_all(terms) ==
              small_normalizer().normalize(text).contains(terms[0].normalized));
}

RC_GTEST_PROP(Search, FindsInSplicedVersionsWhatAScanOfTheirWholeTextsFinds, ()) {
    std::vector<std::string> bodies{any_prose()};
    SearchableVersions versions;
    versions.add({.id = "0", .body = bodies[0]}, small_normalizer());
    for (std::size_t index = 1; index < 5; ++index) {
        const std::size_t parent = *rc::gen::inRange<std::size_t>(0, index);
        std::string body = bodies[parent];
        const auto any_place = [&] {
            return whole_characters(body, *rc::gen::inRange<std::size_t>(0, body.size() + 1)).size();
        };
        const auto [begin, end] = std::minmax({any_place(), any_place()});
        body.replace(begin, end - begin, *rc::gen::resize(4, rc::gen::exec(any_prose)));
        VersionRecord record{.id = std::to_string(index), .parents = {std::to_string(parent)}};
        record.splice = splice_between(bodies[parent], body);
        versions.add(record, small_normalizer());
        bodies.push_back(body);
    }
    const std::string word = *rc::gen::element<std::string>("a", "abe", "潮潮", "eb潮a");
    std::size_t expected = 0;
    for (const std::size_t index : {1, 2, 3, 4, 0}) {
        if (small_normalizer().normalize(bodies[index]).contains(word)) expected = index + 1;
    }
    const auto match = versions.find(read_query(word, small_normalizer()), true, small_normalizer());
    RC_ASSERT((match ? match->number : 0) == expected);
}

}  // namespace
}  // namespace stemma
