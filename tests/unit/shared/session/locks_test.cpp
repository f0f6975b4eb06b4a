#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/session/story.hpp"

namespace stemma {
namespace {

using testing::ElementsAre;

struct LockedText : testing::Test, Story {
    ArtifactId idea = add_idea("Ferry", "One. Two. Three.");
    VersionId original = head(idea);

    void lock_at(const std::string& text, std::size_t start) { must(Lock{{{}, idea, text}, start}); }
    [[nodiscard]] std::vector<std::string> locked() const { return texts_of(state.find_idea(idea)->locks); }

    /// A hand edit and a model's that clash in the last sentence, while the second is locked.
    std::vector<VersionId> clash() {
        lock_at("Two.", 5);
        const TaskId task = start_ai_edit(idea);
        const VersionId by_hand = edit(idea, "One. Two. Tres.");
        return {by_hand, answer(task, "One. Two. Trois.")};
    }

    TaskId propose(const std::vector<VersionId>& sides, const std::string& text) {
        must(ProposeMerge{{}, idea, sides});
        return TaskId(answer(state.tasks.back().task.id, text));
    }
};

TEST_F(LockedText, ALockHoldsItsOwnCopyOfARepeatedSentence) {
    edit(idea, "他没有回头。雨下了一夜。他没有回头。");
    lock_at("他没有回头。", 0);
    for (const char* answer : {"他回了头。雨下了一夜。他没有回头。", "雨下了一夜。他没有回头。他没有回头。"}) {
        ai_edit(idea, answer);
        EXPECT_EQ(task_error(idea), "locked") << answer;
    }
    edit(idea, "天黑了。他没有回头。雨下了一夜。他没有回头。");
    ai_edit(idea, "天黑了。他没有回头。雨下了一夜。他回了头。");
    EXPECT_EQ(task_error(idea), "");
    EXPECT_EQ(state.find_idea(idea)->locks.at(0).place.start, std::string_view("天黑了。").size());
}

TEST_F(LockedText, ALockWithOnlyATextHoldsEveryCopy) {
    edit(idea, "他没有回头。雨下了一夜。他没有回头。");
    must(Lock{{{}, idea, "他没有回头。"}});
    for (const char* answer : {"他回了头。雨下了一夜。他没有回头。", "他没有回头。雨下了一夜。他回了头。"}) {
        ai_edit(idea, answer);
        EXPECT_EQ(task_error(idea), "locked") << answer;
    }
    ai_edit(idea, "他没有回头。雪下了一夜。他没有回头。");
    EXPECT_EQ(task_error(idea), "");
}

TEST_F(LockedText, MergingAnUndoneAiEditTakesAllButTheLockedText) {
    const VersionId undone = ai_edit(idea, "Uno. Dos. Three.");
    must(SetHead{{}, idea, original});
    lock_at("Two.", 5);
    const VersionId mine = edit(idea, "One. Two. Three. Four.");
    const Merge whole{{}, idea, {mine, undone}, "Ferry", "Uno. Dos. Three. Four."};
    EXPECT_EQ(refusal(whole), "merge_breaks_lock");

    must(Merge{{}, idea, {mine, undone}});
    EXPECT_EQ(body(idea), "Uno. Two. Three. Four.");
    EXPECT_THAT(locked(), ElementsAre("Two."));

    must(SetHead{{}, idea, mine});
    Merge confirmed = whole;
    confirmed.unlock = {"Two."};
    must(confirmed);
    EXPECT_EQ(body(idea), "Uno. Dos. Three. Four.");
    EXPECT_THAT(locked(), ElementsAre());
}

TEST_F(LockedText, APersonMayTypeOverItInAMerge) {
    must(Merge{{}, idea, clash(), "Ferry", "One. Two boats. Trois."});
    EXPECT_THAT(locked(), ElementsAre("Two boats."));
}

TEST_F(LockedText, AProposalIsCheckedAndCreditedToTheModel) {
    const std::vector<VersionId> sides = clash();
    propose(sides, "One. Deux. Drei.");
    EXPECT_EQ(task_error(idea), "locked");
    EXPECT_EQ(refusal(Merge{{}, idea, sides, "Ferry", "One. Deux. Drei."}), "merge_breaks_lock");
    propose(sides, "Eins. Two. Drei.");
    EXPECT_EQ(task_error(idea), "beyond_conflicts");

    const TaskId proposal = propose(sides, "One. Two. Drei.");
    EXPECT_EQ(task_error(idea), "");
    must(Merge{{}, idea, sides, "Ferry", "One. Two. Drei."});
    EXPECT_EQ(graph(idea).head().transform.type, Author::llm);

    must(SetHead{{}, idea, sides[0]});
    must(Merge{{}, idea, sides, "Ferry", "One. Two. Drei. Mine.", proposal});
    const Version& typed = graph(idea).head();
    EXPECT_EQ(typed.transform.type, Author::human);
    const Version& proposed = graph(idea).versions()[typed.parents.at(0)];
    EXPECT_EQ(proposed.author, "model");
    EXPECT_EQ(body(idea, proposed.id), "One. Two. Drei.");
}

TEST_F(LockedText, TurningABranchDownLeavesTheStatusAsItWas) {
    lock_at("Two.", 5);
    const VersionId branch = ai_edit(idea, "One. Dos. Three.");
    must(Merge{{}, idea, {original, branch}, "Ferry", "One. Two. Three."});
    EXPECT_THAT(graph(idea).conflicts(), ElementsAre());
    EXPECT_EQ(graph(idea).head().status, EditStatus::original);
    EXPECT_THAT(graph(idea).edit_history(), ElementsAre());
}

TEST_F(LockedText, AnAnswerThatWasHeldBackIsNotMergedUnseen) {
    const VersionId branch = ai_edit(idea, "Uno. [The rest is unchanged]");
    EXPECT_EQ(task_error(idea), "placeholder");
    EXPECT_EQ(refusal(Merge{{}, idea, {original, branch}}), "merge_conflict");
}

TEST_F(LockedText, AChangeInWhatIsMadeOfACardIsPointedOut) {
    lock_at("Two.", 5);
    must(CombineIdeas{{}, {idea, add_idea("Other", "Four.")}});
    answer(state.tasks.back().task.id, "One and two.", "Both");
    EXPECT_EQ(state.last_generation->error->code, ErrorCode::source_lock_changed);
    EXPECT_THAT(state.ideas.back().graph.head().transform.defect->message, testing::HasSubstr("“Two.”"));
}

TEST_F(LockedText, UndoKeepsToTheLimit) {
    const auto fill = [&](const char* word) {
        std::string text;
        for (std::size_t i = 0; i < max_locks; ++i) text += fmt::format("{} {}. ", word, i);
        const VersionId version = edit(idea, text);
        for (std::size_t i = 0; i < max_locks; ++i) must(Lock{{{}, idea, fmt::format("{} {}.", word, i)}});
        return version;
    };
    const VersionId first = fill("Boat");
    edit(idea, "……");
    fill("Wave");
    must(SetHead{{}, idea, first});
    EXPECT_EQ(locked().size(), max_locks);
    EXPECT_EQ(refusal(Lock{{{}, idea, "Ferry"}}), "too_large");
}

TEST_F(LockedText, AnUnlockedPassageStaysUnlockedThroughUndo) {
    lock_at("Two.", 5);
    edit(idea, "One. Two boats. Three.");
    must(Unlock{{{}, idea, "Two boats."}});
    must(SetHead{{}, idea, original});
    EXPECT_THAT(locked(), ElementsAre());
}

}  // namespace
}  // namespace stemma
