#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lineage/context.hpp"
#include "shared/session/story.hpp"
#include "support/property.hpp"

namespace stemma {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Lineage : testing::Test, Story {
    ArtifactId idea = add_idea("复仇公主", "她回到王城。她带着一把刀。天亮了。");
    VersionId original = head(idea);

    [[nodiscard]] EditStatus status(const ArtifactId& id) const { return graph(id).head().status; }
    [[nodiscard]] VersionId parent_of(const VersionId& version) const {
        return graph(idea).versions()[graph(idea).at(version).parents.at(0)].id;
    }
};

TEST_F(Lineage, EachIdeaOfACollectionHasItsOwnStatus) {
    must(AddIdeas{{}, {{"复仇公主", "一"}, {"商战精英", "二"}, {"灯塔", "三"}, {"渡口", "四"}}});
    const ArtifactId first = state.ideas[1].id;
    edit(first, "手改一");
    EXPECT_EQ(status(first), EditStatus::user_edited);
    ai_edit(first, "模型一");
    edit(first, "手改二");
    ai_edit(first, "模型二");
    edit(state.ideas[3].id, "三改");
    ai_edit(state.ideas[4].id, "四改");

    EXPECT_EQ(body(first), "模型二");
    EXPECT_EQ(status(first), EditStatus::multi_edited);
    EXPECT_EQ(translate_context(graph(first)),
              "written by hand → edited by hand → edited by AI (\"Make it darker\") → edited by hand → edited by AI "
              "(\"Make it darker\")");
    EXPECT_EQ(status(state.ideas[2].id), EditStatus::original);
    EXPECT_EQ(graph(state.ideas[3].id).edit_history().size(), 1U);
    EXPECT_EQ(status(state.ideas[4].id), EditStatus::ai_enhanced);
    EXPECT_EQ(graph(state.ideas[4].id).head().transform.context->idea_index, 3U);
}

TEST_F(Lineage, AHandEditDuringAnAiEditIsInTheHead) {
    const TaskId task = start_ai_edit(idea);
    const VersionId by_hand = edit(idea, "她回到王城。她带着一把刀。天亮了。她其实不会游泳。");
    const VersionId by_model = answer(task, "她潜回王城。她带着一把刀。天亮了。");

    EXPECT_EQ(body(idea), "她潜回王城。她带着一把刀。天亮了。她其实不会游泳。");
    EXPECT_EQ(parent_of(by_hand), original);
    EXPECT_EQ(parent_of(by_model), original);
    EXPECT_EQ(graph(idea).at(by_hand).transform.type, Author::human);
    EXPECT_EQ(graph(idea).at(by_model).transform.type, Author::llm);
    EXPECT_EQ(graph(idea).edit_history().size(), 2U);
}

TEST_F(Lineage, InAConflictWithAModelThePersonWinsWhoeverCameFirst) {
    const TaskId task = start_ai_edit(idea);
    const VersionId by_hand = edit(idea, "她逃离王城。");
    const VersionId late = answer(task, "她烧了王城。");
    EXPECT_EQ(head(idea), by_hand);
    EXPECT_EQ(task_error(idea), "conflict");

    const VersionId early = ai_edit(idea, "她沉了王城。");
    const VersionId typed = edit(idea, "她忘了王城。", by_hand);
    EXPECT_EQ(head(idea), typed);
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre(late, early));
}

TEST_F(Lineage, AnOldFixDoesNotDisplaceHandEditsMadeSince) {
    std::string text = body(idea);
    for (int i = 0; i < 18; ++i) edit(idea, text += fmt::format("第{}句。", i));
    const VersionId by_model = ai_edit(idea, text.replace(0, 3, "公主"));
    const VersionId fix = edit(idea, "她回了王城。她带着一把刀。天亮了。", original);
    EXPECT_EQ(head(idea), by_model);
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre(fix));

    const VersionId more = edit(idea, "她回了王城。她带着两把刀。天亮了。", fix);
    EXPECT_EQ(head(idea), by_model);
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre(more));
}

TEST_F(Lineage, TheHeadIsChosenNotComputed) {
    for (const char* text : {"一。", "二。", "三。"}) ai_edit(idea, text);
    const VersionId by_hand = edit(idea, "手改。", original);
    must(SetHead{{}, idea, by_hand});
    EXPECT_EQ(body(idea), "手改。");
    EXPECT_EQ(status(idea), EditStatus::user_edited);
}

TEST_F(Lineage, UndoneTextDoesNotComeBackWithALateFix) {
    const VersionId undone = ai_edit(idea, "她烧了王城。她带着一把刀。天亮了。");
    must(SetHead{{}, idea, original});
    edit(idea, "她烧了王城。她带着一把刀。天黑了。", undone);
    EXPECT_EQ(body(idea), "她回到王城。她带着一把刀。天黑了。");
    EXPECT_EQ(status(idea), EditStatus::multi_edited);
}

TEST_F(Lineage, AnEmptyOrUnchangedAnswerMakesNoVersion) {
    ai_edit(idea, " \n");
    EXPECT_EQ(task_error(idea), "empty_edit");
    ai_edit(idea, body(idea) + "\n");
    EXPECT_EQ(task_error(idea), "unchanged");
    EXPECT_EQ(graph(idea).versions().size(), 1U);
}

TEST_F(Lineage, OnlyTheSelectionChangesWhateverTheModelReturns) {
    answer(start_ai_edit(idea, "她带着一把刀。"), "她回到王城。她空着手。天亮了。", "新标题");
    EXPECT_EQ(body(idea), "她回到王城。她空着手。天亮了。");
    EXPECT_EQ(graph(idea).head().title, "复仇公主");
    EXPECT_EQ(refusal(AiEdit{{}, {idea}, "Darker", "不在文中"}), "text_not_found");
}

TEST_F(Lineage, ASelectionIsCarriedFromTheVersionItWasMadeIn) {
    const ArtifactId song = add_idea("Song", "Row. Fog lifts. Row.");
    const VersionId seen = head(song);
    edit(song, "Wake up first!! Row. Fog lifts. Row.");
    must(AiEdit{{}, {song}, "Darker", "Row.", 16, seen});
    answer(state.tasks.back().task.id, "Sink.");
    EXPECT_EQ(body(song), "Wake up first!! Row. Fog lifts. Sink.");
    EXPECT_EQ(refusal(AiEdit{{}, {song}, "Darker", "Row.", 16, seen}), "text_not_found");
}

TEST_F(Lineage, TwoEditsThatFitDoNotMergeToATextThatDoesNot) {
    const std::string half(Limits{}.idea_bytes / 2, 'a');
    const VersionId first = edit(idea, half + "。她回到王城。她带着一把刀。天亮了。");
    const VersionId second = edit(idea, "她回到王城。她带着一把刀。天亮了。" + half, original);
    EXPECT_EQ(head(idea), first);
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre(second));
    EXPECT_EQ(refusal(Merge{{}, idea, {first, second}}), "too_large");
}

TEST_F(Lineage, ARefrainInTheSelectionSurvives) {
    const ArtifactId song = add_idea(
        "Song",
        "The tide goes out again.\n\nWe row at dawn.\nThe tide goes out again.\nWe sleep.\n\nThe tide goes out again.");
    answer(start_ai_edit(song, "We row at dawn.\nThe tide goes out again.\nWe sleep."),
           "We sink at dusk.\nThe tide goes out again.\nWe drown.");
    EXPECT_EQ(body(song),
              "The tide goes out again.\n\nWe sink at dusk.\nThe tide goes out again.\nWe drown.\n\nThe tide goes out "
              "again.");
}

TEST_F(Lineage, ALockGoesBackAndForthWithTheHead) {
    must(Lock{{{}, idea, "她带着一把刀。"}});
    must(Lock{{{}, idea, "复仇公主"}});
    must(Edit{{}, idea, original, "归来", "她逃回王城。她带着两把钝刀。天亮了。"});
    const VersionId edited = state.find_idea(idea)->graph.head().id;
    must(Lock{{{}, idea, "天亮了。"}});
    must(SetHead{{}, idea, original});
    EXPECT_THAT(texts_of(state.find_idea(idea)->locks), ElementsAre("她带着一把刀。", "复仇公主", "天亮了。"));
    must(SetHead{{}, idea, edited});
    EXPECT_THAT(texts_of(state.find_idea(idea)->locks), ElementsAre("她带着两把钝刀。", "归来", "天亮了。"));
}

TEST_F(Lineage, UndoLocksADeletedPassageAgainButNotOneThatWasUnlocked) {
    must(Lock{{{}, idea, "她带着一把刀。"}});
    must(Lock{{{}, idea, "复仇公主"}});
    must(Unlock{{{}, idea, "复仇公主"}});
    must(Edit{{}, idea, original, "归来", "天亮了。"});
    must(Edit{{}, idea, state.find_idea(idea)->graph.head().id, "归来", "天黑了。"});
    must(SetHead{{}, idea, original});
    EXPECT_THAT(texts_of(state.find_idea(idea)->locks), ElementsAre("她带着一把刀。"));
}

TEST_F(Lineage, ALockFollowsAHandEdit) {
    must(Lock{{{}, idea, "她带着一把刀。"}});
    must(Lock{{{}, idea, "复仇公主"}});
    must(Edit{{}, idea, original, "归来", "她逃回王城。她带着两把钝刀。天亮了。"});
    EXPECT_THAT(texts_of(state.find_idea(idea)->locks), ElementsAre("她带着两把钝刀。", "归来"));
    edit(idea, "她逃回王城。天亮了。");
    EXPECT_THAT(texts_of(state.find_idea(idea)->locks), ElementsAre("归来"));
}

TEST_F(Lineage, AnEditThatChangesNothingIsNobodysEdit) {
    const VersionId same = edit(idea, body(idea));
    EXPECT_EQ(head(idea), same);
    EXPECT_EQ(status(idea), EditStatus::original);
}

TEST_F(Lineage, MergingTwoSideBranchesKeepsTheHeadsEdits) {
    std::vector<VersionId> sides;
    for (const char* text : {"她走了。她带着一把刀。天亮了。", "她回到王城。她空着手。天亮了。"}) {
        sides.push_back(edit(idea, text));
        must(SetHead{{}, idea, original});
    }
    edit(idea, "她回到王城。她带着一把刀。天黑了。");
    must(Merge{{}, idea, sides});
    EXPECT_EQ(body(idea), "她走了。她空着手。天黑了。");
}

TEST_F(Lineage, ALockBindsTheModelAndNotThePerson) {
    const TaskId task = start_ai_edit(idea);
    must(Lock{{{}, idea, "她带着一把刀。"}});
    must(Lock{{{}, idea, "复仇公主"}});
    answer(task, "她空着手。");
    EXPECT_EQ(task_error(idea), "locked");
    answer(start_ai_edit(idea), "她带着一把刀。", "别的");
    EXPECT_EQ(task_error(idea), "locked");
    EXPECT_EQ(head(idea), original);
    EXPECT_EQ(graph(idea).conflicts().size(), 2U);

    ai_edit(idea, "她带着一把刀。夜深了。");
    EXPECT_EQ(task_error(idea), "");
    edit(idea, "她空着手。");
    EXPECT_EQ(body(idea), "她空着手。");
    EXPECT_EQ(refusal(Lock{{{}, idea, "不在文中"}}), "text_not_found");
}

TEST_F(Lineage, AMergeSettlesAConflictAndKeepsLaterEdits) {
    const VersionId one = edit(idea, "她走进王城。她带着一把刀。天亮了。");
    const VersionId other = edit(idea, "她逃离王城。她带着一把刀。天亮了。", original);
    EXPECT_EQ(refusal(Merge{{}, idea, {one, other}}), "merge_conflict");
    edit(idea, "她走进王城。她带着一把刀。天黑了。");

    const VersionId merge = must(Merge{{}, idea, {one, other}, std::nullopt, "她绕过王城。她带着一把刀。天亮了。"});
    EXPECT_EQ(graph(idea).at(merge).parents.size(), 2U);
    EXPECT_EQ(body(idea), "她绕过王城。她带着一把刀。天黑了。");
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre());
}

TEST_F(Lineage, TheModelIsToldOfIdeasUnderTheNumbersOnScreen) {
    const ArtifactId second = add_idea("商战精英", "他破产了。");
    must(SendMessage{{}, "Hello"});
    EXPECT_THAT(last<TurnStarted>().briefing.text,
                testing::AllOf(HasSubstr("复仇公主"), HasSubstr("number=\"2\" status=\"original\"")));
    end_reply();
    must(SendMessage{{}, "Again"});
    EXPECT_EQ(last<TurnStarted>().briefing.text, "");
    end_reply();

    must(MarkIdea{.artifact_id = idea, .hidden = true});
    EXPECT_THAT(state.idea_numbers(), testing::ElementsAre(0, 1));
    must(SendMessage{{}, "Make the first one shorter"});
    EXPECT_THAT(last<TurnStarted>().briefing.text,
                testing::AllOf(HasSubstr("number=\"1\""), HasSubstr("商战精英"), Not(HasSubstr("复仇公主"))));
    must(MarkIdea{.artifact_id = idea, .hidden = false});
    must(ModelEditsIdeas{{}, {1}, "Shorter"});
    EXPECT_EQ(state.tasks.back().task.inputs.front().artifact_id, second);
    EXPECT_THAT(attempt(ModelEditsIdeas{{}, {1, 9}, "Shorter"}).error().message, HasSubstr("there are 1 ideas"));
    EXPECT_EQ(state.tasks.size(), 1U);
}

// Each edit rewrites one sentence of any earlier version, by hand or by a model, and may end at any later time.
RC_GTEST_PROP(LineageProperty, NoOrderOfEditsLosesAText, ()) {
    Story story;
    const ArtifactId idea = story.add_idea("Title", "S0. S1. S2. S3. S4.");
    std::vector<std::pair<TaskId, std::string>> running;
    std::map<VersionId, std::string> written;

    for (int step = 0, steps = *rc::gen::inRange(1, 10); step < steps || !running.empty(); ++step) {
        const int choice = step < steps ? *rc::gen::inRange(0, 3) : 2;
        const VersionGraph& graph = story.graph(idea);
        const VersionId base = choice == 0
                                   ? graph.versions()[*rc::gen::inRange<std::size_t>(0, graph.versions().size())].id
                                   : graph.head().id;
        const std::string mark = fmt::format("{}{}", static_cast<char>('a' + (step / 10)), step % 10);
        const std::string text = story.body(idea, base).replace(4 * *rc::gen::inRange<std::size_t>(0, 5), 2, mark);
        const std::string head_before = story.body(idea);

        VersionId version;
        if (choice == 0) written[version = story.edit(idea, text, base)] = text;
        if (choice == 1) running.emplace_back(story.start_ai_edit(idea), text);
        if (choice == 2 && !running.empty()) {
            written[version = story.answer(running.back().first, running.back().second)] = running.back().second;
            running.pop_back();
        }
        if (version.empty()) continue;
        // It is either part of the head or marked as a branch to settle.
        RC_ASSERT(graph.ancestry(graph.head().id)[graph.index_of(version)] != graph.at(version).unresolved);
        if (graph.at(version).unresolved) RC_ASSERT(story.body(idea) == head_before);
        if (choice == 0 && !graph.at(version).unresolved) RC_ASSERT(story.body(idea).contains(mark));
    }

    const VersionGraph& graph = story.graph(idea);
    const std::vector<bool> in_head = graph.ancestry(graph.head().id);
    for (const auto& [version, text] : written) {
        RC_ASSERT(story.body(idea, version) == text);
        RC_ASSERT(in_head[graph.index_of(version)] || graph.at(version).unresolved);
    }
}

}  // namespace
}  // namespace stemma
