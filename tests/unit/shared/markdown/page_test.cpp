// What a document gains when it is read as a page.
#include "markdown/page.hpp"

#include <random>

#include <gmock/gmock.h>

#include "markdown/addresses.hpp"
#include "shared/export/exported.hpp"

namespace stemma::markdown {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Block> page_of(std::string_view source) { return parse(source, Syntax::page).blocks; }

/// Each with a `+` for every fold around it.
std::vector<std::string> page_texts(std::string_view source) {
    std::vector<std::string> texts;
    for (const Block& block : page_of(source))
        texts.push_back(std::string(static_cast<std::size_t>(block.nesting.folds), '+') + block.text);
    return texts;
}

std::vector<std::string> inset_keys(std::string_view source) {
    std::vector<std::string> keys;
    for (const Block& block : page_of(source)) {
        for (const Inset& inset : block.insets) keys.push_back(inset_key(inset, "d"));
    }
    return keys;
}

TEST(Page, ACommentIsFoldedOrShownAndNeverDropped) {
    EXPECT_THAT(page_texts("<!-- a\n\nb -->\nOne<!--x:y--> two `<!-- c -->`\n\n<!--toc:start-->\n\n<T> <!-- open"),
                ElementsAre("Hidden comment", "+<!-- a\n\nb -->", "One<!--x:y--> two <!-- c -->", "Hidden comment",
                            "+<!--toc:start-->", "<T> <!-- open"));
    EXPECT_THAT(
        page_texts("# A <!-- b -->\n- c <!-- d\n  e -->\n\n<!-- -->\n\n| f <!-- g --> |\n|-|"),
        ElementsAre("A", "Hidden comment", "+<!-- b -->", "c", "Hidden comment", "+<!-- d\ne -->", "f <!-- g -->"));
    const std::string source = "> [!TIP]\n> A\n\n<!-- skip the tests -->";
    const auto [parsed, map] = parse_page(source, {.alerts = {"", "提示"}, .comment = "隐藏的注释"});
    EXPECT_EQ(parsed.blocks.at(0).text, "提示");
    EXPECT_EQ(parsed.blocks.at(2).text, "隐藏的注释");
    EXPECT_EQ(map.source_of({3, 5}, {3, 9}).of(source), "skip");
    EXPECT_THAT(page_texts("<!-- open\n\ntext"), ElementsAre("<!-- open\n\ntext"));
}

TEST(Page, DetailsFoldWhatTheyHold) {
    const std::string source =
        "<details open>\n<summary><b>Why</b></summary>\n\nA\n\n<details>\n\n- B\n\n</details>\n</details>\n\nC "
        "<details>";
    EXPECT_THAT(page_texts(source), ElementsAre("Why", "+A", "+Details", "++B", "C <details>"));
    EXPECT_EQ(page_of(source)[0].purpose, Purpose::open_summary);
    EXPECT_EQ(page_of(source)[2].purpose, Purpose::summary);
    EXPECT_THAT(page_texts("<details><summary>S</summary>x</details>y"), ElementsAre("S", "+x", "y"));
    EXPECT_THAT(page_texts("<details>\n\nnever closed"), ElementsAre("<details>", "never closed"));
}

TEST(Page, AnAlertIsAQuoteThatOpensWithItsKindAlone) {
    const auto blocks = page_of("> [!warning]\r\n> Mind\r\n> - it\r\n\r\n> [!NOTE] inline\n\n> x\n> [!TIP]");
    ASSERT_EQ(blocks.size(), 5U);
    EXPECT_EQ(blocks[0].text, "Warning");
    EXPECT_EQ(blocks[1].text, "Mind");
    EXPECT_EQ(blocks[2].nesting.alert, Alert::warning);
    EXPECT_EQ(blocks[3].text, "[!NOTE] inline");
    EXPECT_EQ(blocks[4].nesting.alert, Alert::none);
}

TEST(Page, FootnotesAreNumberedAsTheyAreCited) {
    const std::string source = "A[^z] b[^My_1][^z] [^a-z]\n\n[^my_1]: 见附录\n[^z]: Last\n\n    More.";
    EXPECT_THAT(page_texts(source), ElementsAre("A[1] b[2][1] [^a-z]", "见附录", "Last", "More."));
    const auto blocks = page_of(source);
    EXPECT_EQ(find_anchor(blocks, blocks[0].links[0].address.substr(1)), 2U);
    EXPECT_EQ(blocks[1].nesting.number, 2U);
}

TEST(Page, FrontMatterIsATableThatLosesNothing) {
    EXPECT_THAT(page_texts("\uFEFF---\r\ntitle: A: *b*\r\ntags:\r\n  - x\r\n  - y: z\r\n---\r\nText"),
                ElementsAre("title\tA: *b*\ntags\t- x\n- y: z", "Text"));
}

TEST(Page, HeadingsHaveGitHubsAnchors) {
    const auto blocks =
        page_of("# Why `x.y`? (2)\n# 第一章：灯塔\n# Été & Co\n# A\n# A\n# A-1\n\n[go](#%E7%AC%AC一章灯塔)");
    std::vector<std::string> anchors;
    anchors.reserve(blocks.size());
    for (const Block& block : blocks) anchors.push_back(block.anchor);
    EXPECT_THAT(anchors, ElementsAre("why-xy-2", "第一章灯塔", "été--co", "a", "a-1", "a-1-1", ""));
    EXPECT_EQ(find_anchor(blocks, blocks.back().links[0].address.substr(1)), 1U);
    EXPECT_EQ(find_anchor(blocks, "ÉTÉ--co"), 2U);
    EXPECT_EQ(find_anchor(blocks, "nowhere"), std::nullopt);
}

TEST(Page, FormulasAreFoundAndPricesAreNot) {
    EXPECT_THAT(inset_keys("**$a*b$**，\\(x_i\\) 和 $n$\n\n$$\na\n=\nb\n$$\n\n```math\nc\n```\n\n"
                           "\\begin{align}\nd &= e\n\\end{align}\n\n| $f$ |\n|-|"),
                ElementsAre("maths:a*b", "maths:x_i", "maths:n", "display:a\n=\nb", "display:c",
                            "display:\\begin{align}\nd &= e\n\\end{align}", "maths:f"));
    EXPECT_THAT(inset_keys("$`a*b*\\$`$ and $`c`$, not `$`d`$`"), ElementsAre("maths:a*b*\\$", "maths:c"));
    for (const std::string prose :
         {"$5 and $10", "$5-$10", "$5, or 4$", "每月$5，每年50$。", "$A/${B}", "`$x$`", "\\$x\\$", "\\(see below\\)",
          "```sh\n$x$\n```", "| $5 | 6$ |\n|-|-|", "$$\nunfinished"})
        EXPECT_THAT(inset_keys(prose), ElementsAre()) << prose;
}

TEST(Page, OnlyPicturesThatAreNotOnTheWebAreInsets) {
    const std::string source =
        "![Map](a/b%20c.png) ![](/d.svg) ![Far](https://a.example/e.png) ![x](//a.example/f.png)\n\n"
        "<p align=\"center\">\n<img width=\"40\" src='g.png' alt=\"G\">\n</p>\n\n<!-- ![h](h.png) -->";
    EXPECT_THAT(inset_keys(source), ElementsAre("picture:d/a/b%20c.png", "picture:d//d.svg", "picture:d/g.png"));
    EXPECT_THAT(page_texts(source),
                ElementsAre("Map /d.svg Far x (//a.example/f.png)", "G", "Hidden comment", "+<!-- ![h](h.png) -->"));
    EXPECT_EQ(page_of(source)[1].insets[0].width, 40);
}

TEST(Page, ATaskKnowsItsBox) {
    const std::string source =
        "2*3*4 [a][b]\r\n\r\n- [ ] [ ] a\r\n  - [X] **b**\r\n- c\r\n\r\n[b]: https://a.example\n[u]: v";
    const SourceMap map = parse_mapped(source, Syntax::page).map;
    EXPECT_EQ(map.box_of_task(1).value_or(Passage{}).begin, source.find("[ ]") + 1);
    EXPECT_EQ(map.box_of_task(2).value_or(Passage{}).of(source), "X");
    EXPECT_EQ(map.box_of_task(3), std::nullopt);
}

TEST(Page, PrintAndWordShowItAll) {
    const Manuscript manuscript =
        manuscript_with({{.text = "# A\n\n> [!TIP]\n> [Up](#a)[^n] $x^2$ $y^2$ ![<M>](m.png)\n\n[^n]: N<!-- remark -->",
                          .syntax = Syntax::page,
                          .document_id = "d"}});
    const Pictures drawn{{"maths:x^2", {"X", "", 20, 20, 4}}, {"picture:d/m.png", {"M", "", 50, 50}}};
    std::vector<std::string> asked;
    // Each is on its way when it is first asked for.
    const PictureSource pictures = [&](PictureKind, const std::string& key, Pictures& found) {
        if (!std::ranges::contains(asked, key)) {
            asked.push_back(key);
            return false;
        }
        if (drawn.contains(key)) found[key] = drawn.at(key);
        return true;
    };
    const std::string html = html_of(manuscript, pictures);
    EXPECT_THAT(asked, ElementsAre("maths:x^2", "maths:y^2", "picture:d/m.png"));
    for (const char* part : {R"(<h1 id="place0">)", R"(<blockquote class="tip">)", R"(<a href="#place0">Up</a>)",
                             "<sup>[1]</sup>", R"(<img src="X" alt="$x^2$")", " $y^2$ ", R"(alt="&lt;M&gt;")"})
        EXPECT_THAT(html, HasSubstr(part));
    const std::string word = word_parts_of(manuscript, pictures).at("word/document.xml");
    for (const char* part : {R"(w:name="place0")", R"(w:anchor="place0")", "Alert2", "superscript", R"(descr="$x^2$")"})
        EXPECT_THAT(word, HasSubstr(part));
    for (const std::string& file : {html, word}) EXPECT_THAT(file, HasSubstr("&lt;!-- remark --"));
}

TEST(Page, AnyMixtureKeepsItsRangesInOrder) {
    const std::vector<std::string> parts{"<details>",
                                         "</details>",
                                         "<summary>",
                                         "</summary>",
                                         "<!--",
                                         "-->",
                                         "\n",
                                         "\n",
                                         "\n\n",
                                         "\n\n",
                                         "> ",
                                         "- ",
                                         "- [ ] ",
                                         "[!NOTE]",
                                         "[^1]",
                                         "[^1]: ",
                                         "$",
                                         "$$",
                                         "x^2",
                                         "![",
                                         "](a)",
                                         "[",
                                         "](#a)",
                                         "**",
                                         "`",
                                         "# ",
                                         "|a|\n|-|\n|",
                                         "|",
                                         "    ",
                                         "潮",
                                         "```math\n",
                                         "<br>",
                                         "---\na: b\n---\n",
                                         "<img src=a>",
                                         "\\begin{a}",
                                         "\\end{a}",
                                         " ",
                                         "](https://a.example)"};
    for (unsigned seed = 0; seed < 4000; ++seed) {
        std::mt19937 random(seed);
        std::string source;
        for (int count = 0; count < 24; ++count) source += parts[random() % parts.size()];
        const auto [parsed, map] = parse_mapped(source, Syntax::page);
        for (std::size_t index = 0; index < parsed.blocks.size(); ++index) {
            const Block& block = parsed.blocks[index];
            ASSERT_GE(block.nesting.folds, 0) << source;
            ASSERT_LE(map.source_of(index).end, source.size()) << source;
            ASSERT_LE(map.range_in(index, {0, source.size()}).end, block.text.size()) << source;
            std::size_t end = 0;
            for (const Inset& inset : block.insets) {
                ASSERT_TRUE(end <= inset.range.begin && inset.range.end <= block.text.size()) << source;
                ASSERT_TRUE(std::ranges::contains(block.runs, inset.range.begin, [](const markdown::Run& run) {
                    return run.range.begin;
                })) << source;
                end = inset.range.end;
            }
            for (const markdown::Run& run : block.runs) {
                ASSERT_LE(run.range.end, block.text.size()) << source;
                ASSERT_LT(run.link, std::ssize(block.links)) << source;
            }
            for (const Link& link : block.links) ASSERT_LE(link.range.end, block.text.size()) << source;
            ASSERT_TRUE(block.kind != BlockKind::table || block.cells.size() % block.columns.size() == 0) << source;
        }
    }
}

}  // namespace
}  // namespace stemma::markdown
