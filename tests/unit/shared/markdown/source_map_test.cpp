#include "markdown/source_map.hpp"

#include <random>

#include <gmock/gmock.h>

#include "markdown/inline_text.hpp"

namespace stemma::markdown {
namespace {

/// The source of the first `shown` in any block.
std::string source_behind(std::string_view source, std::string_view shown, Syntax syntax = Syntax::page) {
    const auto [parsed, map] = parse_mapped(source, syntax);
    for (std::size_t block = 0; block < parsed.blocks.size(); ++block) {
        const std::size_t at = parsed.blocks[block].text.find(shown);
        if (at == std::string::npos) continue;
        return std::string(map.with_paired_markup(map.source_of({block, at}, {block, at + shown.size()})).of(source));
    }
    return "not shown";
}

TEST(SourceMap, ASelectionTakesWholeEntitiesEscapesAndPairsOfMarkup) {
    EXPECT_EQ(source_behind("a &amp; b", "&"), "&amp;");
    EXPECT_EQ(source_behind("a \\*b", "*b"), "\\*b");
    EXPECT_EQ(source_behind("at **dawn** today", "dawn"), "dawn");
    EXPECT_EQ(source_behind("at **dawn** today", "at dawn"), "at **dawn**");
    EXPECT_EQ(source_behind("***a*** `b` c", "a b"), "***a*** `b`");
    EXPECT_EQ(source_behind("see [it](https://a.example/(b)) now", "see it"), "see [it](https://a.example/(b))");
    EXPECT_EQ(source_behind("[the plan](docs/plan.md)", "docs/plan.md"), "docs/plan.md");
    EXPECT_EQ(source_behind("说**「别」**然后", "别」然"), "别」**然");
    EXPECT_EQ(source_behind("| a |\n|---|\n| `x\\|y` |", "x|y"), "x\\|y");
    EXPECT_EQ(source_behind("```\nif\n    then\n```", "    then"), "    then");
    EXPECT_EQ(source_behind("\uFEFFone\r\ntwo *2*\r\n", "e\ntwo *2", Syntax::plain), "e\r\ntwo *2");
}

TEST(SourceMap, EveryWordLeadsToItselfAndBack) {
    const std::vector<std::string> inlines{"@",          "**@**",         "*@*",      "`@`",
                                           "~~@~~",      "&amp;@",        "\\*@",     "2*3*4 @",
                                           "潮@水",      "说**「@」**后", "$a_*$ @",  "C:\\a\\_b @",
                                           "[@](a/b.c)", "__init__ @",    "<b>@</b>", "[@](https://a.example \"t\")"};
    const std::vector<std::string> blocks{"% %\n%",
                                          "## % %",
                                          "- %\n  - %\n    %",
                                          "1. %\n2. %",
                                          "> %\n> > %",
                                          "| % | % |\n|-|-|\n| % | % |",
                                          "```c\n%\n\t%\n```",
                                          "    %\n     %",
                                          "- [ ] %",
                                          "%\n===",
                                          "---"};
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        std::string source = seed % 5 == 0 ? "---\ntitle: @\n---\n" : "";
        for (int count = 0; count < 6; ++count) source += blocks[random() % blocks.size()] + "\n\n";
        while (source.contains('%')) source.replace(source.find('%'), 1, inlines[random() % inlines.size()]);
        std::vector<std::string> words;
        while (source.contains('@'))
            source.replace(source.find('@'), 1, words.emplace_back("w" + std::to_string(words.size()) + "词"));
        if (seed % 2 == 0) source = "\uFEFF" + replace_all(source, "\n", "\r\n");
        SCOPED_TRACE(source);

        const auto [parsed, map] = parse_mapped(source, Syntax::page);
        ASSERT_EQ(parsed.blocks, parse(source, Syntax::page).blocks);
        for (const std::string& word : words) {
            const Passage passage{source.find(word), source.find(word) + word.size()};
            const std::vector<ShownRange> ranges = map.ranges_of(passage);
            ASSERT_EQ(ranges.size(), 1U) << word;
            const auto [block, range] = ranges.front();
            ASSERT_EQ(range.of(parsed.blocks[block].text), word);
            ASSERT_EQ(map.range_in(block, passage), range);
            ASSERT_EQ(map.source_of({block, range.begin}, {block, range.end}), passage) << word;
            ASSERT_EQ(map.place_at(passage.begin), (ShownPlace{block, range.begin}));
        }
    }
}

TEST(SourceMap, InsertionsMovePassagesAndAreLeftOutAtTheirEnds) {
    // "ab[XX]cd[Y]e"
    const Insertions insertions({{2, 4}, {6, 7}});
    EXPECT_EQ(insertions.with({2, 4}), (Passage{4, 6}));
    EXPECT_EQ(insertions.with({1, 5}), (Passage{1, 8}));
    EXPECT_EQ(insertions.without({3, 8}), (Passage{2, 5}));
    EXPECT_EQ(insertions.without({2, 4}), (Passage{2, 2}));
}

}  // namespace
}  // namespace stemma::markdown
