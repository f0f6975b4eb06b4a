#include "compare/redline.hpp"

#include <ranges>

#include <gtest/gtest.h>

#include "compare/read_text.hpp"
#include "lineage/accepted.hpp"
#include "support/dice.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// One for all, so that what it has kept or dropped is tried too.
markdown::PageCache shared_pages;

Redline redline_of(std::string_view before, std::string_view after) {
    return make_redline(before, after, shared_pages);
}
ReadText read_page(std::string_view source) { return {source, shared_pages}; }

TEST(Redline, NoTextIsParsedAgainToShowItOrToCompareTheNextVersion) {
    markdown::PageCache pages;
    const auto accepted = pages.read("A hold lasts ten minutes.");
    for (const char* head : {"A hold lasts six minutes.", "A hold lasts two hours.", "No hold lasts."}) {
        const auto plain = pages.read(head);
        EXPECT_TRUE(pages.has(make_redline("A hold lasts ten minutes.", head, pages).text));
        EXPECT_EQ(pages.read("A hold lasts ten minutes."), accepted);
        EXPECT_EQ(pages.read(head), plain);
    }
    EXPECT_FALSE(pages.has("A hold lasts six minutes."));
}

/// What a reader sees, with [deleted] and {added} words, and <text> whose markup has changed.
std::string redlined(std::string_view before, std::string_view after) {
    const Redline redline = redline_of(before, after);
    const ReadText shown = read_page(redline.text);
    std::vector<std::string> blocks;
    blocks.reserve(shown.blocks.size());
    for (const markdown::Block& block : shown.blocks) blocks.push_back(block.text);
    const auto enclose = [&](Passage passage, std::string_view marks) {
        for (const auto& [block, range] : shown.map.ranges_of(passage))
            blocks[block].insert(range.end, 1, marks[1]).insert(range.begin, 1, marks[0]);
    };
    for (auto change = redline.changes.rbegin(); change != redline.changes.rend(); ++change) {
        enclose(redline.insertions.with(change->added), change->is_markup ? "<>" : "{}");
        enclose(change->removed, "[]");
    }
    std::string text;
    for (const std::string& block : blocks) text += (text.empty() ? "" : " / ") + block;
    return text;
}

TEST(Redline, MarksWordsAndChineseCharacters) {
    EXPECT_EQ(redlined("A hold lasts ten minutes.", "A hold lasts fifteen minutes."),
              "A hold lasts [ten] {fifteen} minutes.");
    EXPECT_EQ(redlined("她回到皇城，带着一瓶毒药。", "她回到京城，带着一瓶毒药。"), "她回到[皇]{京}城，带着一瓶毒药。");
    EXPECT_EQ(redlined("## Old\n\nText.", "## New\n\nText."), "[Old] {New} / Text.");
    EXPECT_EQ(redlined("Call `book(a)` **very soon** now.", "Call `hold(a)` **very late** now."),
              "Call [book] {hold}(a) very [soon] {late} now.");
}

TEST(Redline, ShowsWholeItemsRowsLinesAndBlocks) {
    EXPECT_EQ(redlined("- one\n- two\n- three\n", "- one\n- three\n- four\n"), "one / [two] / three / {four}");
    const std::string head = "| a | b |\n|---|---|\n";
    EXPECT_EQ(
        redlined(head + "| c | d |\n| tide | high |\n| e | f |\n", head + "| tide | low |\n| e | f |\n| g | h |\n"),
        "a\tb\n[c\td]\ntide\t[high] {low}\ne\tf\n{g\th}");
    EXPECT_EQ(redlined("```js\nlet a = 1;\n  gone();\nend();\n```\n", "```js\nlet a = 2;\nend();\n```\n"),
              "let a = [1] {2};\n[  gone();]\nend();");
    EXPECT_EQ(redlined("One.\n\n```\ncode\n```\n\nTwo.", "One.\n\nTwo."), "One. / [code] / Two.");
    EXPECT_EQ(redlined("One.\n\nrun it\n\nTwo.", "One.\n\n```\nrun it\n```\n\nTwo."),
              "One. / [run it] / {run it} / Two.");
}

TEST(Redline, AChangeOfMarkupIsOneChangeAndIsSeen) {
    EXPECT_EQ(redlined("It is very late now.", "It is **very late** now."), "It is [very late]{very late} now.");
    EXPECT_EQ(redlined("See [it](https://a.example/x) now.", "See [it](https://a.example/y) now."),
              "See [it]{it} now.");
    EXPECT_EQ(redlined("- [ ] Moor the boat", "- [x] Moor the boat"), "<Moor the boat>");
    EXPECT_EQ(redlined("## The plan", "### The plan"), "<The plan>");
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"It is very late now.", "It is **very late** now."},
             {"See the whole plan now.", "See [the whole plan](docs/plan.md) now."},
             {"| a | b |\n|---|---|\n| c | d |", "| a | b | x |\n|---|---|---|\n| c | d | y |"},
             {"```\none two\n```", "~~~\none two\n~~~"},
             {"One two\nthree four five\nsix.", "One two three\nfour seven six."}})
        EXPECT_EQ(redline_of(before, after).changes.size(), 1U) << after;
}

TEST(Redline, DeletedWordsStayText) {
    EXPECT_EQ(redlined("A \\*b | <i> & c d e f.", "A c d e f."), "A [*b | <i> & ]c d e f.");
}

std::string random_block(Dice& dice) {
    const auto phrase = [&] {
        std::string text = dice.word({"Boats", "Nets", "潮水", "The"});
        for (std::size_t count = dice.below(7); count > 0; --count)
            text += " " + dice.word({"tide", "dawn", "**high water**", "`moor()`", "[map](https://a.example/m)",
                                     "涨了。", "*soon*", "leave.", "the", "$x^2$", "&amp;", "https://b.example/c"});
        return text;
    };
    switch (dice.below(9)) {
        case 0: return "## " + phrase();
        case 1: return "- " + phrase() + "\n  - " + phrase() + "\n- " + phrase();
        case 2: return "| a | b |\n|---|---|\n| " + phrase() + " | " + phrase() + " |\n| x | " + phrase() + " |";
        case 3: return "```js\n" + phrase() + "\n  " + phrase() + "\n```";
        case 4: return "> " + phrase() + "\n> " + phrase();
        case 5:
            return dice.word({"---", "<!-- note -->", "[ref]: https://a.example", "```mermaid\ngraph TD\n```",
                              "> [!NOTE]\n> Mind it.", "<details>\n<summary>More</summary>\n\nInside.\n\n</details>",
                              "A note[^n] here.\n\n[^n]: Its text.", "$$\nx + y\n$$", "- [ ] Moor it",
                              "![A map](map.png)"});
        default: return phrase() + "\n" + phrase();
    }
}

/// Edits that respect the structure, and some that do not.
std::string randomly_edited(Dice& dice, std::string text) {
    for (std::size_t count = 1 + dice.below(5); count > 0; --count) {
        const std::string_view mark = dice.one_of<std::string_view>({" ", " ", " ", "\n", "\n\n"});
        const std::size_t begin = std::min(text.find(mark, dice.below(text.size() + 1)), text.size());
        const std::size_t end = dice.one_in(3) ? begin : std::min(text.find(mark, begin + mark.size()), text.size());
        const std::string added =
            mark == "\n\n" ? random_block(dice) : dice.word({"new", "新", "**", "|", "- x", "```"});
        text.replace(begin, end - begin, dice.one_in(3) ? "" : std::string(mark) + added);
    }
    return text;
}

std::string letters_shown(const ReadText& text, const std::vector<Passage>& left_out) {
    std::string letters;
    std::size_t done = 0;
    for (const Passage passage : left_out) letters += text.shown({std::exchange(done, passage.end), passage.begin});
    letters += text.shown({done, text.source.size()});
    std::erase_if(letters, [](char byte) { return static_cast<unsigned char>(byte) < 0x80 && !is_ascii_alnum(byte); });
    return letters;
}

void check_redline(Dice& dice, const std::string& accepted, const std::string& head) {
    SCOPED_TRACE(accepted.substr(0, 2000) + "\n=====\n" + head.substr(0, 2000));
    const Redline redline = redline_of(accepted, head);
    ASSERT_EQ(redline.changes.empty(), accepted == head);
    std::vector<Passage> removed;
    for (const MarkedChange& change : redline.changes) {
        if (change.removed.begin < change.removed.end) removed.push_back(change.removed);
    }
    ASSERT_EQ(letters_shown(read_page(redline.text), removed), letters_shown(read_page(head), {}));

    for (const int choice : {0, 1, 2}) {  // Keep, undo, or either.
        std::string before = accepted;
        std::string after = head;
        for (std::size_t presses = 0; before != after; ++presses) {
            ASSERT_LT(presses, 4 * redline.changes.size() + 8);
            const Hunk hunk = dice.one_of(redline_of(before, after).changes).hunk;
            if (choice == 0 || (choice == 2 && dice.one_in(2))) {
                before = keep_hunk(before, after, hunk);
            } else {
                after = undo_hunk(before, after, hunk);
            }
        }
        if (choice < 2) ASSERT_EQ(before, choice == 0 ? head : accepted);
    }
}

TEST(Redline, InAnyOrderUndoingAllGivesTheAcceptedTextAndKeepingAllTheHead) {
    for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
        Dice dice(seed);
        std::string accepted;
        for (std::size_t count = dice.below(7); count > 0; --count) accepted += random_block(dice) + "\n\n";
        check_redline(dice, accepted, randomly_edited(dice, accepted));
    }
}

TEST(Redline, OneComparisonServesForEveryKeepAndUndoInAnyOrder) {
    for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
        Dice dice(seed);
        std::string before;
        for (std::size_t count = dice.below(7); count > 0; --count) before += random_block(dice) + "\n\n";
        std::string after = randomly_edited(dice, before);
        SCOPED_TRACE(testing::Message() << before << "\n=====\n" << after);
        for (Redline redline = redline_of(before, after); !redline.changes.empty();) {
            const std::size_t index = dice.below(redline.changes.size());
            std::vector<std::string> struck;
            for (const MarkedChange& change : redline.changes) {
                if (&change != &redline.changes[index]) struck.emplace_back(change.removed.of(redline.text));
            }
            if (dice.one_in(2)) {
                before = keep_hunk(before, after, redline.changes[index].hunk);
                redline = with_change_kept(redline, index, after);
            } else {
                after = undo_hunk(before, after, redline.changes[index].hunk);
                redline = with_change_undone(redline, index, after);
            }
            std::string without_struck = redline.text;
            for (const MarkedChange& change : std::views::reverse(redline.changes)) {
                ASSERT_EQ(change.removed.of(redline.text), struck.back());
                without_struck.erase(change.removed.begin, struck.back().size() + change.padding);
                struck.pop_back();
            }
            ASSERT_EQ(without_struck, after);
            ASSERT_EQ(accept_text({}, after, before, 0, redline.changes).differences.size(), redline.changes.size());
        }
        ASSERT_EQ(before, after);
    }
}

TEST(AcceptedText, TakesTheReadersOwnEditsAndKeepsWhatTheyTouch) {
    EXPECT_EQ(carry_own_edit("Ten boats leave at dawn.", "Two boats leave at dawn.", "Two boats leave at dusk."),
              "Ten boats leave at dusk.");
    EXPECT_EQ(carry_own_edit("Ten boats.", "Two boats.", "Six boats."), "Six boats.");
    EXPECT_EQ(carry_own_edit("A.\n\nZ.", "A.\n\nNew one.\n\nNew two.\n\nZ.", "A.\n\nNew one.\n\nNew too.\n\nZ."),
              "A.\n\nNew too.\n\nZ.");
    EXPECT_EQ(carry_own_edit("A b c. End.", "A c. End.", "Now. A c. End."), "Now. A b c. End.");
}

}  // namespace
}  // namespace stemma
