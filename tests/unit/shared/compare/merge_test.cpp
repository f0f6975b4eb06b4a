#include "compare/merge.hpp"

#include <vector>

#include <fmt/format.h>

#include "compare/merge_resolution.hpp"
#include "support/dice.hpp"
#include "support/property.hpp"
#include "text/diff.hpp"

namespace stemma {
namespace {

void expect_merge(std::string_view base, std::string_view one, std::string_view other,
                  const std::optional<std::string>& merged) {
    EXPECT_EQ(merge_text(base, one, other), merged);
    EXPECT_EQ(merge_text(base, other, one), merged);
}

TEST(Merge, NeighbouringSentencesMerge) {
    expect_merge("One. Two. Three.", "Uno. Two. Three.", "One. Dos. Three.", "Uno. Dos. Three.");
    expect_merge("甲。乙。丙。", "子。乙。丙。", "甲。丑！丙。", "子。丑！丙。");
    expect_merge("- a\n- b\n- c\n", "- a\n- c\n", "- a\n- b\n- see\n", "- a\n- see\n");
}

TEST(Merge, AnAdditionMergesWithAChangeBesideIt) {
    expect_merge("One.", "One. Two.", "Uno.", "Uno. Two.");
    expect_merge("One.", "Zero. One.", "Uno.", "Zero. Uno.");
    expect_merge("No stop", "No stop\nMore", "Full stop.", "Full stop.\nMore");
    expect_merge("她跳下船。", "她跳下船。她其实不会游泳", "夜深了。她纵身入海。",
                 "夜深了。她纵身入海。她其实不会游泳");
}

TEST(Merge, TheSameChangeOnBothSidesIsMadeOnce) {
    expect_merge("甲。乙。丙。", "子。丑。丙。", "子。乙。寅。", "子。丑。寅。");
    expect_merge("One. Two.", "One. Dos. Three.", "One. Two. Three.", "One. Dos. Three.");
    expect_merge("a\nb\nc\nd\n", "a\nd\n", "a\nb\nd\n", "a\nd\n");
}

TEST(Merge, DifferentChangesAtOnePlaceConflict) {
    expect_merge("One. Two.", "One. Dos.", "One. Deux.", std::nullopt);
    expect_merge("One. Two.", "One.", "One. Deux.", std::nullopt);
    expect_merge("One.", "One. Two.", "One. Deux.", std::nullopt);
    expect_merge("", "Ours.", "Theirs.", std::nullopt);
    expect_merge("a\nb\nc\nd\n", "a\nd\n", "a\nb\nnew\nc\nd\n", std::nullopt);
}

/// Twelve tasks in `order`, all open but `done`. In the layout, `%` is a task's place, `@` its name and `?` its status.
std::string task_list(const std::vector<int>& order, std::string_view layout, int done) {
    std::string text = "# Tasks\n\n";
    for (int place = 0; const int task : order) {
        std::string entry(layout);
        entry.replace(entry.find('@'), 1, std::string(3, static_cast<char>('a' + task)));
        entry.replace(entry.find('?'), 1, task == done ? "done" : "open");
        if (entry.contains('%')) entry.replace(entry.find('%'), 1, std::to_string(++place));
        text += entry;
    }
    return text;
}

TEST(Merge, AChangeToARepeatedLineGoesToItsOwnTaskOrConflicts) {
    int merged = 0;
    for (unsigned seed = 1; seed <= 400; ++seed) {
        Dice dice(seed);
        const std::string layout =
            dice.word({"## Task @\n\nStatus: ?\n\n", "- Task @\n  - Status: ?\n", "Task @\nStatus: ?\n",
                       "Status: ?\nTask @\n\n", "## Task %: @\nOwner: me\nStatus: ?\n\n", "%. Task @. Status: ?.\n"});
        std::vector<int> order{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        const int done = static_cast<int>(dice.below(12));
        const std::string base = task_list(order, layout, -1);
        const std::string marked = task_list(order, layout, done);
        for (std::size_t swaps = dice.one_of<std::size_t>({1, 2, 12}); swaps > 0; --swaps) {
            const std::size_t one = dice.below(12);
            std::swap(order[one], order[dice.below(12)]);
        }
        const auto result = merge_text(base, task_list(order, layout, -1), marked);
        merged += static_cast<int>(result.has_value());
        ASSERT_EQ(result.value_or(task_list(order, layout, done)), task_list(order, layout, done)) << seed;
    }
    EXPECT_GT(merged, 100);
}

TEST(Merge, ARepeatedLineIsKnownByItsContext) {
    expect_merge("## A\nOpen\n\n## B\nOpen\n", "## A\nOpen\n\n## B\nDone\n", "## A\nOpen\n\n## B\nOpen\n\n## C\nOpen\n",
                 "## A\nOpen\n\n## B\nDone\n\n## C\nOpen\n");
    expect_merge("他没有回头。雨下了一夜。他没有回头。", "他回了头。雨下了一夜。他没有回头。",
                 "他没有回头。雪下了一夜。他没有回头。", "他回了头。雪下了一夜。他没有回头。");
    expect_merge("Go. Go. Go.", "Go. Go.", "Go. Stop. Go.", std::nullopt);
}

TEST(Merge, AChangeToATaskThatWasReplacedConflicts) {
    expect_merge("## A\n\nOpen\n\n## B\n\nOpen\n\n## C\n\nOpen", "## A\n\nOpen\n\n## F\n\nOpen\n\n## C\n\nOpen",
                 "## A\n\nOpen\n\n## B\n\nDone\n\n## C\n\nOpen", std::nullopt);
}

TEST(Merge, AYearOrCodeIsNoFormatting) {
    expect_merge("Founded in\n1998. It grew.", "Founded in\n1989. It grew.", "Founded in\n1999. It grew.",
                 std::nullopt);
    expect_merge("Delete `tmp_` files.", "Delete `tmp*` files.", "Delete `old_tmp_` files.", std::nullopt);
    expect_merge("+ cheap\n- slow\n", "- cheap\n- slow\n", "+ cheap\n- slow\n+ simple\n",
                 "- cheap\n- slow\n+ simple\n");
}

TEST(Merge, WhatIsAddedToATaskThatHasMovedConflicts) {
    expect_merge("- a\n- b\n- c\n- d\n", "- a\n- c\n- d\n- b\n", "- a\n- b\n  urgent\n- c\n- d\n", std::nullopt);
}

TEST(Merge, AFormattersPassIsNoConflict) {
    expect_merge("* one\n* two\n* three\n", "- one\n- two\n- three\n", "* one\n* second\n* three\n* four\n",
                 "- one\n- second\n- three\n- four\n");
    expect_merge("It is *very cold* today.\n", "It is _very cold_ today.\n", "It is *very warm* today.\n",
                 "It is _very warm_ today.\n");
    expect_merge("|a|b|\n|-|-|\n|1|fog|\n", "| a | b   |\n| - | --- |\n| 1 | fog |\n", "|a|b|\n|-|-|\n|1|ice|\n",
                 "| a | b   |\n| - | --- |\n| 1 | ice |\n");
    expect_merge("Boats leave at dawn and come back at dusk.\n", "Boats leave at dawn\nand come back at dusk.\n",
                 "Boats leave at dawn and come back at noon.\n", "Boats leave at dawn\nand come back at noon.\n");
    expect_merge("1. one\n1. two\n", "1. one\n2. two\n", "1. one\n1. second\n", "1. one\n2. second\n");
    expect_merge("It is cold.", "It is **cold**.", "It is warm.", std::nullopt);
}

/// Numbered sentences: the first is `first`, and each next one is `step` further, round and round.
std::string numbered(std::size_t count, std::size_t first, std::size_t step) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        text += "The tide came in over the long flat sands once more, and the keeper wrote down wave ";
        text += std::to_string(first + (i * step % count)) + ".\n";
    }
    return text;
}

TEST(Merge, HugeRewrittenAndShuffledTextsStillMerge) {
    constexpr std::size_t count = 10'000;
    const std::string base = numbered(count, 0, 1);
    for (const std::string& rewritten : {numbered(count, count, 1), numbered(count, 0, 7919)}) {
        EXPECT_TRUE(merge_text("Start.\n" + base, "Start.\n" + rewritten, "Go.\n" + base) == "Go.\n" + rewritten);
    }
}

RC_GTEST_PROP(Merge, TheChangesOfADiffGiveTheNewText, ()) {
    const auto words = rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("a", "b.", "c!", " ", "\n", "甲。", "乙", "」", "1."));
    std::string before;
    std::string after;
    for (const std::string& word : *words) before += word;
    for (const std::string& word : *words) after += word;

    std::string patched;
    std::size_t done = 0;
    for (const Change& change : diff_sentences(before, after)) {
        RC_ASSERT(change.begin >= done);
        patched.append(before, done, change.begin - done).append(change.text);
        done = change.end;
    }
    RC_ASSERT(patched.append(before, done) == after);
}

/// A base and two sides that each reword, drop or extend sentences that the other leaves alone.
struct Edits {
    std::string base, ours, theirs, both;
};

Edits edit_apart(bool only_reword) {
    const auto end = *rc::gen::element<std::string>(". ", "。", "\n", "?\n\n");
    Edits edits;
    for (int i = *rc::gen::inRange(0, 30); i > 0; --i) {
        const std::string sentence = "s" + std::to_string(i) + end;
        const std::string reworded = "new " + sentence;
        const std::string edited =
            only_reword ? reworded : *rc::gen::element(reworded, std::string(), sentence + reworded);
        const int editor = *rc::gen::resize(100, rc::gen::inRange(0, 4));
        edits.base += sentence;
        edits.ours += editor == 0 ? edited : sentence;
        edits.theirs += editor == 1 ? edited : sentence;
        edits.both += editor < 2 ? edited : sentence;
    }
    return edits;
}

RC_GTEST_PROP(Merge, RewordingDifferentSentencesNeverConflicts, ()) {
    const Edits edits = edit_apart(true);
    RC_ASSERT(merge_text(edits.base, edits.ours, edits.theirs).value_or("conflict") == edits.both);
}

RC_GTEST_PROP(Merge, AChangeOnOneSideOnlyIsAlwaysKept, ()) {
    const Edits edits = edit_apart(false);
    RC_ASSERT(merge_text(edits.base, edits.ours, edits.theirs).value_or("conflict") == edits.both);
    RC_ASSERT(merge_text(edits.base, edits.theirs, edits.ours).value_or("conflict") == edits.both);
}

TEST(Merge, AnOutlineHoldsTheCleanChangesAndEachConflict) {
    const MergeOutline outline = outline_merge("甲。乙。丙。丁。", "子。丑。丙。卯。", "甲。二。三。");
    EXPECT_EQ(outline.agreed, "子。");
    EXPECT_EQ(outline.conflicts, (std::vector<Conflict>{{6, "乙。丙。丁。", "丑。丙。卯。", "二。三。"}}));
}

RC_GTEST_PROP(MergeResolution, EachPickGivesThatSidesWordingAmongTheCleanChanges, ()) {
    Edits all;
    std::vector<Side> picks;
    for (int i = *rc::gen::inRange(0, 8); i > 0; --i) {
        const auto pair = [i](const char* first, const char* second) {
            return fmt::format("{0} {2}. {1} {2}. ", first, second, i);
        };
        picks.push_back(*rc::gen::element(Side::ours, Side::theirs));
        all.base += pair("Old", "Plain");
        all.ours += pair("Ours", "Better");
        all.theirs += pair("Their own", "Plain");
        all.both += pair(picks.back() == Side::ours ? "Ours" : "Their own", "Better");
    }
    MergeResolution resolution(outline_merge(all.base, all.ours, all.theirs));
    RC_ASSERT(resolution.passages().size() == picks.size());
    for (std::size_t index = 0; index < picks.size(); ++index) resolution.pick(index, Side::both);
    for (std::size_t index = 0; index < picks.size(); ++index) resolution.pick(index, picks[index]);
    RC_ASSERT(resolution.text() == all.both);
}

TEST(MergeResolution, APickNeverReplacesWhatWasTyped) {
    MergeResolution resolution(outline_merge("One. And. Two.", "Uno. And. Dos.", "Un. And. Deux."));
    resolution.type("First! Uno. And. Dos.");
    EXPECT_FALSE(resolution.passages()[0].is_resolved());
    resolution.type("First! Uno. And. Dos mil.");
    EXPECT_TRUE(resolution.passages()[1].is_resolved());
    resolution.pick(0, Side::theirs);
    resolution.pick(1, Side::theirs);
    EXPECT_EQ(resolution.text(), "First! Un. And. Dos mil.");
}

TEST(MergeResolution, ADraftThatDiffersOnBothSidesOfAConflictLeavesItOpen) {
    MergeResolution resolution(outline_merge("One. And. Two. End.", "Uno. And. Dos. End.", "Un. And. Deux. End."));
    resolution.type("Un. And. Dos. End. More.");
    EXPECT_TRUE(resolution.passages()[0].is_resolved());
    EXPECT_FALSE(resolution.passages()[1].is_resolved());
    resolution.pick(1, Side::theirs);
    EXPECT_EQ(resolution.text(), "Un. And. Deux. End. More.");
}

TEST(MergeResolution, BothSidesAreJoinedAsTheTextAroundThemIs) {
    const auto both = [](std::string_view base, std::string_view ours, std::string_view theirs) {
        MergeResolution resolution(outline_merge(base, ours, theirs));
        resolution.pick(0, Side::both);
        return resolution.text();
    };
    EXPECT_EQ(both("A. B.", "A. C.", "A. D."), "A. C. D.");
    EXPECT_EQ(both("A.", "A. C.", "A. D."), "A. C. D.");
    EXPECT_EQ(both("甲。乙。", "甲。丙。", "甲。丁。"), "甲。丙。丁。");
    EXPECT_EQ(both("- a\n- b\n", "- a\n- c\n", "- a\n- d\n"), "- a\n- c\n- d\n");
}

}  // namespace
}  // namespace stemma
