#include "context/context.hpp"

#include <numeric>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "../session/story.hpp"
#include "context/card_names.hpp"
#include "context/card_numbers.hpp"
#include "saga.hpp"

namespace stemma {
namespace {

std::string titles_named_in(const Story& story, std::string_view text) {
    std::string titles;
    const std::vector<ReadCard> cards = read_cards(story.state, story.reader());
    for (const std::size_t index : CardNames(cards).named_in(text)) titles += cards[index].idea->title() + '|';
    return titles;
}

std::size_t count_given(const ContextGiven& given, GivenKind kind) {
    auto count = static_cast<std::size_t>(std::ranges::count(given.items, kind, &GivenItem::kind));
    for (const GivenCount& more : given.unlisted) count += more.kind == kind ? more.count : 0;
    return count;
}

/// Gives the briefing as the model reads it, and the bytes of the record that the turn logged.
std::pair<std::string, std::size_t> chat_in(Saga& saga, const std::string& message) {
    const std::size_t before = saga.log.size();
    saga.send(SendMessage{.content = message});
    std::pair<std::string, std::size_t> told;
    for (const Event& event : std::span(saga.log).subspan(before)) {
        if (const auto* started = std::get_if<TurnStarted>(&event.payload))
            told.first = read_briefing(started->briefing, saga.sources.standing);
        if (std::holds_alternative<ContextGiven>(event.payload)) told.second = dump_json(event_to_json(event)).size();
    }
    saga.send(EndReply{{}, {saga.state.last_turn->message_id, {}, ReplyEnding::complete}});
    return told;
}

TEST(CardNames, ACardIsFoundByItsNameAPartOfItOrAnAlias) {
    Story story;
    story.must(AddIdeas{
        {},
        {{"Mara Voss", "**Aliases:** the Pilot, Wren"}, {"Tom Voss", ""}, {"林晚秋", "别名：阿晚"}, {"Will Stone", ""}},
        CardKind::character});
    story.must(
        MarkIdea{.artifact_id = story.add_idea("The North Light", ""), .aliases = std::vector<std::string>{"灯塔"}});
    EXPECT_EQ(titles_named_in(story, "ＭＡＲＡ’s boat"), "Mara Voss|");
    EXPECT_EQ(titles_named_in(story, "Ask the\npilot about Tom."), "Mara Voss|Tom Voss|");
    EXPECT_EQ(titles_named_in(story, "让晚秋去灯塔找Wren"), "林晚秋|The North Light|Mara Voss|");
    EXPECT_EQ(titles_named_in(story, "阿晚"), "林晚秋|");
    EXPECT_EQ(titles_named_in(story, "Voss will run a marathon tomorrow, 晚上"), "");
}

TEST(CardNames, ARequestGivesNumbersInEitherLanguage) {
    using Numbers = std::vector<std::size_t>;
    EXPECT_EQ(card_numbers_in("Combine cards 2, 4 to 6 and #9", 8), (Numbers{2, 4, 5, 6}));
    EXPECT_EQ(card_numbers_in("the third one, 还有第十二个", 20), (Numbers{3, 12}));
    EXPECT_EQ(card_numbers_in("3 boats left in the second week", 20), Numbers{});
}

TEST(Context, AHiddenCardNeverGoesEvenIfPinnedAndNamed) {
    Story story;
    const ArtifactId id = story.add_idea("Mara", "Grey eyes.");
    story.must(Lock{{{}, id, "Grey eyes."}});
    story.must(MarkIdea{.artifact_id = id, .hidden = true, .pinned = true});
    for (const OtherCards others : {OtherCards::none, OtherCards::titles, OtherCards::bible, OtherCards::whole}) {
        const auto context =
            choose_context(story.state, {.request = "Mara, card 1", .other_cards = others}, {}, story.reader());
        EXPECT_EQ(context.text(), "");
        EXPECT_TRUE(context.given.items.empty());
    }
}

TEST(Context, ManyPinnedCardsShutOutNeitherTheLocksNorTheDecisions) {
    Saga saga(100);
    for (const ArtifactId& id : saga.state.visible_ideas()) saga.send(MarkIdea{.artifact_id = id, .pinned = true});
    const VersionRef subject{saga.state.ideas[5].id, saga.state.ideas[5].graph.head().id};
    saga.send(Lock{{{}, subject.artifact_id, "Secret 5."}});
    saga.sources.budget = 8000;
    const auto context =
        choose_context(saga.state, {.request = "gate7", .subjects = {subject}}, saga.sources, saga.reader);
    EXPECT_EQ(context[ContextSection::locks], "<locked>\nSecret 5.\n</locked>\n");
    EXPECT_TRUE(context[ContextSection::decisions].contains("Part 9 "));
    EXPECT_TRUE(context[ContextSection::standing].contains("gate7 "));
}

TEST(Context, TheRecordHasNoWordOfAStandingDecision) {
    const Story story;
    const ContextSources sources{{{.id = "1", .text = "Use zinc.", .session_id = "other", .topic = "Of zinc"},
                                  {.id = "2", .text = "Mine zinc.", .path = "adr/zinc.md"}}};
    const auto context = choose_context(story.state, {}, sources, story.reader());
    EXPECT_EQ(context.standing.size(), 2U);
    EXPECT_FALSE(dump_json(write_fields(context.given)).contains("zinc"));
}

TEST(Context, AThousandCardsAndDecisionsAndAHundredChaptersStayWithinTheBudget) {
    Saga saga(1000);
    ContextRequest chapter{.request = "gate777", .other_cards = OtherCards::bible, .chapters_before = 100};
    for (std::size_t i = 7; i < 1000; i += 111) chapter.request += ", " + Saga::name(i);
    for (const std::size_t budget : {16'000UZ, context_budget(0)}) {
        saga.sources.budget = budget;
        const auto context = choose_context(saga.state, chapter, saga.sources, saga.reader);
        const std::string text = context.text();
        EXPECT_LE(text.size(), budget);
        for (std::size_t i = 7; i < 1000; i += 111) EXPECT_TRUE(text.contains(fmt::format("Secret {}.", i))) << i;
        EXPECT_TRUE(text.contains("gate777 ") && text.contains("Part 99 ") &&
                    text.contains("<end_of_the_last_chapter>"));
        EXPECT_EQ(count_given(context.given, GivenKind::card), 1000U);
        EXPECT_EQ(count_given(context.given, GivenKind::standing_decision), 1000U);
        EXPECT_EQ(count_given(context.given, GivenKind::chapter), 100U);
    }

    const auto [first, record_bytes] = chat_in(saga, "Hello");
    EXPECT_LE(first.size(), saga.sources.budget);
    EXPECT_LT(record_bytes, 80'000U);
    EXPECT_TRUE(first.contains("Secret 980."));
    EXPECT_FALSE(first.contains("Secret 999."));
    // A turn with no news logs no record, so that a snapshot can pass over it.
    EXPECT_EQ(chat_in(saga, "Go on"), std::pair(std::string(), 0UZ));
    const std::string named = chat_in(saga, "And " + Saga::name(999) + "?").first;
    EXPECT_TRUE(named.contains("Secret 999."));
    EXPECT_LT(named.size(), 2000U);
}

TEST(Context, ALongConversationStillGetsTheDecisionThatItTurnsTo) {
    Saga saga(0);
    for (int i = 0; i < 1000; ++i)
        saga.sources.standing.push_back({.id = std::to_string(i), .text = fmt::format("Shut the gate{} now.", i / 5)});
    for (int gate = 0; gate < 70; ++gate) {
        const auto [told, record_bytes] = chat_in(saga, fmt::format("What of gate{}?", gate));
        ASSERT_TRUE(told.contains(fmt::format("gate{} ", gate))) << gate;
        EXPECT_LT(record_bytes, 20'000U);
    }
    EXPECT_EQ(chat_in(saga, "What of gate69?"), std::pair(std::string(), 0UZ));
}

RC_GTEST_PROP(Context, FitsAnyBudgetAndHoldsTheNamedCards, ()) {
    static const Saga saga(60);
    const auto up_to = [](std::size_t end) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end)); };
    ContextSources sources = saga.sources;
    sources.budget = smallest_context_budget + up_to(30'000);
    const std::array named{up_to(60), up_to(60), up_to(60)};
    ContextRequest request{.other_cards = static_cast<OtherCards>(up_to(4)), .chapters_before = up_to(7)};
    if (up_to(2) == 0) request.numbering = saga.state.visible_ideas();
    for (const std::size_t i : named) request.request += Saga::name(i) + ' ';
    const auto context = choose_context(saga.state, request, sources, saga.reader);
    const std::string text = context.text();
    RC_ASSERT(text.size() <= sources.budget);
    for (const std::size_t i : named) RC_ASSERT(text.contains(fmt::format("Secret {}.", i)));
    for (const GivenItem& item : context.given.items) {
        if (item.kind != GivenKind::card || item.id.empty() || item.as != GivenAs::whole) continue;
        RC_ASSERT(text.contains(read_content(saga.state, {ArtifactId(item.id), item.version_id}, saga.reader).body));
    }
}

RC_GTEST_PROP(ContextBudget, GivesEachClaimNothingOrWhatItCanUse, ()) {
    const auto up_to = [](std::size_t end) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end)); };
    std::vector<BudgetClaim> claims(up_to(40));
    std::size_t named = 0;
    std::size_t wanted = 0;
    for (BudgetClaim& claim : claims) {
        claim = {static_cast<ContextTier>(up_to(12)), 1 + up_to(100), 0, up_to(2) == 0};
        claim.most = claim.least + up_to(500);
        named += claim.tier == ContextTier::named ? claim.least : 0;
        wanted += claim.most;
    }
    const std::size_t budget = up_to(10'000);
    const std::vector<std::size_t> granted = share_budget(claims, budget);
    RC_ASSERT(std::reduce(granted.begin(), granted.end()) <= std::max(budget, named));
    for (std::size_t i = 0; i < claims.size(); ++i) {
        const auto& [tier, least, most, can_be_cut] = claims[i];
        if (wanted <= budget) RC_ASSERT(granted[i] == most);
        if (granted[i] == 0 && tier != ContextTier::named) continue;
        RC_ASSERT(granted[i] >= least && granted[i] <= most);
        if (!can_be_cut) RC_ASSERT(granted[i] == least || granted[i] == most);
    }
}

}  // namespace
}  // namespace stemma
