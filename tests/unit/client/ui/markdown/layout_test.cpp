#include <gmock/gmock.h>

#include "client/ui/markdown/fixed_measurer.hpp"
#include "support/dice.hpp"
#include "ui/markdown/box_drawing.hpp"
#include "ui/markdown/selection.hpp"

namespace stemma::markdown {
namespace {

using testing::ElementsAre;

const FixedMeasurer fixed;

BlockLayout layout_of(const Block& block, float width) { return lay_out(block, width, Scale::body, fixed); }

std::vector<std::string> lines_of(std::string_view source, float width) {
    const Block block = blocks_of(source).at(0);
    std::vector<std::string> lines;
    for (const Fragment& fragment : layout_of(block, width).fragments) {
        lines.resize(static_cast<std::size_t>(fragment.y / 20) + 1);
        lines.back() += fragment.range.of(block.text);
    }
    return lines;
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST(MarkdownLayout, BreaksBetweenWordsAndNotBetweenStyles) {
    EXPECT_THAT(lines_of("one two th**ree**<br><br>four", 80), ElementsAre("one two ", "three", "", "four"));
}

TEST(MarkdownLayout, ChineseLinesAreFullAndKeepPunctuationWithItsText) {
    const std::string source = repeated("船靠岸了，他问：「还走吗？」", 10);
    for (int width = 200; width <= 400; width += 8) {
        const auto lines = lines_of(source, static_cast<float>(width));
        for (const std::string& line : lines) {
            EXPECT_FALSE(line.starts_with("，") || line.starts_with("？") || line.starts_with("」") ||
                         line.ends_with("「"));
            EXPECT_LE(fixed.width(line, {}), width);
            EXPECT_TRUE(&line == &lines.back() || fixed.width(line, {}) > static_cast<float>(width - 3 * 16));
        }
    }
}

TEST(MarkdownLayout, CutsAHugeWordMeasuringEachLetterTwice) {
    fixed.measured_bytes = 0;
    EXPECT_THAT(lines_of(std::string(100'000, 'a'), 400), testing::SizeIs(2000));
    EXPECT_LE(fixed.measured_bytes, 200'000);
}

TEST(MarkdownLayout, ListsNested500DeepStayInSight) {
    std::string source;
    for (std::size_t depth = 0; depth < 500; ++depth) source.append(2 * depth, ' ').append("- item\n");
    const auto blocks = blocks_of(source);
    ASSERT_EQ(blocks.size(), 500);
    EXPECT_EQ(blocks.back().nesting.depth, 500);
    const BlockLayout layout = layout_of(blocks.back(), 300);
    EXPECT_EQ(layout.height, 20);
    EXPECT_LE(layout.indent + layout.width, 300);
}

TEST(MarkdownLayout, CodeLinesUpOnAGrid) {
    const Block code = blocks_of("```\n│灯塔│\n│abcd│\n│\t │\n```")[0];
    std::vector<float> bars;
    for (const Fragment& fragment : layout_of(code, 400).fragments) {
        if (fragment.range.of(code.text) == "│") bars.push_back(fragment.x - code_padding);
    }
    EXPECT_THAT(bars, ElementsAre(0, 40, 0, 40, 0, 40));
}

TEST(MarkdownLayout, EmojiFlagsAndLeftwardPhrasesKeepTheGrid) {
    const Block code = blocks_of("```\n║👨‍👩‍👧🇨🇳e\u0301║\n║אב גד║\n║abcde║\n```")[0];
    std::vector<float> bars;
    std::vector<std::string_view> leftwards;
    for (const Fragment& fragment : layout_of(code, 400).fragments) {
        if (fragment.range.of(code.text) == "║") bars.push_back(fragment.x - code_padding);
        if (fragment.leftwards) leftwards.push_back(fragment.range.of(code.text));
    }
    EXPECT_THAT(bars, ElementsAre(0, 48, 0, 48, 0, 48));
    EXPECT_THAT(leftwards, ElementsAre("אב גד"));
}

TEST(MarkdownLayout, BoxDrawingsReachTheEdgesOfTheirCellsAndTurnCorners) {
    constexpr ui::Rect cell{0, 0, 9, 20};
    using ui::Rect;
    EXPECT_THAT(box_drawing_strokes("┘", cell), ElementsAre(Rect{0, 10, 5, 1}, Rect{4, 0, 1, 11}));
    EXPECT_THAT(box_drawing_strokes("┃", cell), ElementsAre(Rect{4, 0, 2, 11}, Rect{4, 10, 2, 10}));
    EXPECT_THAT(box_drawing_strokes("╔", cell),
                ElementsAre(Rect{3, 9, 6, 1}, Rect{5, 11, 4, 1}, Rect{3, 9, 1, 11}, Rect{5, 11, 1, 9}));
    for (const char* other : {"╳", "▀", "→", "灯"}) EXPECT_THAT(box_drawing_strokes(other, cell), testing::IsEmpty());
}

TEST(MarkdownLayout, ATableWrapsItsCellsAndThenOutgrowsItsRoom) {
    const Block table = blocks_of("|n|text|\n|-:|-|\n|100|" + repeated("word ", 30) + "|")[0];
    const BlockLayout wrapped = layout_of(table, 400);
    EXPECT_THAT(wrapped.column_edges, ElementsAre(0, 48, 400));
    EXPECT_EQ(wrapped.fragments[0].x + wrapped.fragments[0].width, 36);
    EXPECT_THAT(wrapped.row_edges, ElementsAre(0, 36, 132));
    EXPECT_EQ(layout_of(table, 140).width, 140);
    EXPECT_GT(layout_of(table, 120).width, 120);
    EXPECT_EQ(offset_at(table, wrapped, 1, 120, fixed), table.cells[2].begin);
}

TEST(MarkdownLayout, ALongCellFarDownATableWidensItsColumn) {
    const auto edges_after = [](int rows) {
        const std::string last = "|" + repeated("word ", 30) + "|b|";
        return layout_of(blocks_of("|a|b|\n|-|-|\n" + repeated("|a|b|\n", rows) + last)[0], 400).column_edges;
    };
    EXPECT_EQ(edges_after(500), edges_after(1));
}

std::string random_prose(Dice& dice) {
    const std::vector<std::string> words{"a ",
                                         "tide ",
                                         "**high** ",
                                         "`ebb` ",
                                         "`a b`",
                                         "*x*y",
                                         "潮水",
                                         "<br>",
                                         "breakwaterbreakwater ",
                                         "[map](https://a.org) ",
                                         "well-kept, "};
    std::string text = "So ";
    for (std::size_t left = dice.below(25); left > 0; --left) text += dice.word(words);
    return text;
}

TEST(MarkdownLayout, EachWordGoesOnTheFirstLineWithRoomForIt) {
    Dice dice(3);
    for (int round = 0; round < 300; ++round) {
        const Block block = blocks_of(random_prose(dice)).at(0);
        const auto width = static_cast<float>(300 + dice.below(400));
        const BlockLayout layout = layout_of(block, width);
        float x = 0;
        float y = 0;
        const auto width_of = [&](Range range) {
            float sum = fixed.width(range.of(block.text), {});
            for (const auto& [run, marks, link] : block.runs) {
                for (const std::size_t byte : {run.begin, run.end - 1})
                    sum += marks.code && range.begin <= byte && byte < range.end ? inline_code_padding : 0;
            }
            return sum;
        };
        for (const Range piece : unbreakable_pieces(block.text, {0, block.text.size()})) {
            const Range word{piece.begin, piece.begin + (piece.of(block.text).find_last_not_of(" \n") + 1)};
            const bool wraps = !word.empty() && x + width_of(word) > width;
            x = (wraps ? 0 : x) + width_of(piece);
            y += wraps ? 20 : 0;
            ASSERT_TRUE(word.empty() || fragment_at(layout, word.begin).y == y) << block.text;
            if (!piece.of(block.text).ends_with('\n')) continue;
            x = 0;
            y += 20;
        }
    }
}

TEST(MarkdownLayout, TheFragmentsBetweenTwoHeightsAreAllThatShowThereAndFewOthers) {
    Dice dice(5);
    std::string prose;
    std::string table = "| a | b |\n|---|---|\n";
    for (int row = 0; row < 60; ++row) {
        prose += random_prose(dice) + " ";
        table += "| " + random_prose(dice) + " | " + random_prose(dice) + " |\n";
    }
    for (const std::string& source : {prose, table, "```\n" + table + "```"}) {
        const Block block = blocks_of(source).at(0);
        const BlockLayout layout = layout_of(block, 500);
        for (int round = 0; round < 100; ++round) {
            const float top = static_cast<float>(dice.below(static_cast<std::size_t>(layout.height) + 200)) - 150;
            const auto shows = [&](const Fragment& each) { return each.y + 20 > top && each.y < top + 90; };
            const auto found = fragments_between(block, layout, top, top + 90);
            ASSERT_EQ(std::ranges::count_if(found, shows), std::ranges::count_if(layout.fragments, shows));
            ASSERT_LT(found.size(), layout.fragments.size() / 4);
        }
    }
}

TEST(MarkdownSelection, APointFindsTheNearestGapBetweenCharacters) {
    const Block block = blocks_of("ab 灯塔 cd")[0];
    const BlockLayout layout = layout_of(block, 60);
    EXPECT_EQ(offset_at(block, layout, 31, 5, fixed), 3);
    EXPECT_EQ(offset_at(block, layout, 33, 5, fixed), 6);
    EXPECT_EQ(offset_at(block, layout, 500, 25, fixed), block.text.size());
}

TEST(MarkdownSelection, ADoubleClickDraggedBackwardsCopiesWholeWords) {
    const auto blocks = blocks_of("one two\n\n1. three\n2. four five");
    Selection selection;
    selection.start(span_at(blocks[2], {{.block = 2}, 1}, Unit::word));
    selection.extend(span_at(blocks[0], {{.block = 0}, 5}, Unit::word));
    std::string copied;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        append_copy(copied, blocks[i], selection.within(blocks[i], {.block = i}).value());
    }
    EXPECT_EQ(copied, "two\n1. three\n2. four");
}

}  // namespace
}  // namespace stemma::markdown
