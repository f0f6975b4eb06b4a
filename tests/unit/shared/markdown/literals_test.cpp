// What its writer meant as it stands is shown so.
#include <gmock/gmock.h>

#include "markdown/inline_text.hpp"
#include "shared/export/exported.hpp"
#include "shared/markdown/blocks_of.hpp"
#include "support/property.hpp"

namespace stemma::markdown {
namespace {

const std::vector<std::string> as_written{
    "工期3~5天，票价100~200元",
    "(~200 lines) or (~500 lines)",
    "3~~5 or 7~~9",
    "2*3*4 = 24",
    "a*b + c*d",
    "x**2 + y**2",
    "(a+b)*(c-d)*2",
    "2*-3*4",
    "长*宽*高",
    "3米*4米*（5米）",
    "π*r*r",
    "138****1234 or 139****5678",
    "COUNT(*) and SUM(*)",
    "src/*.js, lib/**/*.ts",
    "/* a */ b /* c */",
    R"("*" or "*")",
    "__init__.py",
    "{a}_{i} + {b}_{j}",
    "(x)_i + y_(j)",
    "（____）和（____）",
    R"(\(x_{i} + y\))",
    R"(\(a * b\) and \(*c*\))",
    R"(\[x^2 <y> \\ [a](b) &lt;\])",
    R"($a*b$ and $\{_x_\}\,\%$)",
    R"($$ _a_ \\ b $$)",
    R"(C:\Users\me\_build\*.txt)",
    R"(D:\.git)",
    R"(\\server\share)",
    R"(\d+\.\d+ or 10\.0\.0\.1)",
    R"(\o/ \{a\})",
    "vector<std::string>",
    "handlers[name](event)",
    "潮[^1] and tide[^note]",
    "$5 or $10",
};

std::string shown(std::string_view source, Syntax syntax = Syntax::message) {
    std::string text;
    for (const Block& block : blocks_of(source, syntax)) text += (text.empty() ? "" : "¶") + block.text;
    return text;
}

std::string without_tags(std::string_view markup) {
    std::string text;
    bool is_in_tag = false;
    for (const char byte : markup) {
        if (!is_in_tag && byte != '<') text += byte;
        if (byte == '<' || byte == '>') is_in_tag = byte == '<';
    }
    for (const char* entity : {"&lt;", "&gt;", "&quot;", "&amp;"})
        text = replace_all(text, entity, decode_entity(entity));
    return text;
}

TEST(MarkdownLiterals, ArithmeticFormulasAndPathsStay) {
    for (const std::string& text : as_written) {
        EXPECT_EQ(shown(text), text);
        EXPECT_EQ(shown("```\n" + text + "\n```"), text);
        EXPECT_EQ(shown("`" + text + "`"), text);
    }
}

RC_GTEST_PROP(MarkdownLiterals, NoCharacterIsLostAmongOthersInAnyBlockOrFormat, ()) {
    const std::vector<std::pair<std::string, std::string>> frames{{"", ""},
                                                                  {"# ", ""},
                                                                  {"- ", ""},
                                                                  {"> 1. ", ""},
                                                                  {"**See ", " now**"},
                                                                  {"*See ", " now*"},
                                                                  {"[^a]: ", ""},
                                                                  {"|a|\n|-|\n| ", " |"},
                                                                  {"|a|\n|-|\n| b | ", " |"}};
    std::string source;
    std::vector<std::string> lines;
    for (int left = *rc::gen::inRange(1, 4); left > 0; --left) {
        std::string& line = lines.emplace_back(*rc::gen::elementOf(as_written));
        for (int more = *rc::gen::inRange(0, 4); more > 0; --more)
            line += *rc::gen::element<std::string>(" ", ", and ", " 和 ") + *rc::gen::elementOf(as_written);
        const auto [before, after] = *rc::gen::elementOf(frames);
        source.append(before).append(line).append(after).append("\n\n");
    }
    const Manuscript manuscript = manuscript_with({{.text = source, .syntax = Syntax::document}});
    for (const std::string& text : {shown(source), without_tags(html_of(manuscript)),
                                    without_tags(word_parts_of(manuscript).at("word/document.xml"))}) {
        for (const std::string& line : lines) RC_ASSERT(text.contains(line));
    }
}

RC_GTEST_PROP(MarkdownLiterals, NoWordIsLostAmongAnyPunctuation, ()) {
    const std::vector<std::string> pieces{
        "\n",  "\n\n", " ",   "  ", "*",  "**", "_",  "~", "~~",      "`",       "```",      "\\",    "\\(",
        "\\)", "\\[",  "\\]", "$",  "$$", "[",  "]",  "(", ")",       "]: ",     "](",       "[^",    "![",
        "<",   ">",    "|",   "\"", ":",  "- ", "# ", "=", "\n|-|\n", "\n---\n", "\\begin{", "\\end{"};
    std::string source;
    std::vector<std::string> words;
    for (const auto& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
        source += piece;
        const auto ending = *rc::gen::element<std::string>("", "w", "潮");
        if (!ending.empty()) source += words.emplace_back((ending + std::to_string(words.size())).append(ending));
    }
    // An image inside a link is only its name.
    if (source.find("](") != source.rfind("](")) source = replace_all(source, "![", "[");
    std::string text;
    for (const Block& block : blocks_of(source)) text.append(block.label()).append(block.text);
    RC_LOG() << source;
    for (const std::string& word : words) RC_ASSERT(text.contains(word));
    RC_ASSERT(!text.contains("\xEF\xB7"));
}

TEST(MarkdownLiterals, AFormulaOnLinesOfItsOwnIsOneParagraph) {
    for (const char* formula : {"\\[\na\n=\nb\n\\]", "$$\na\n- b\n+ c \\\\\n> d\n1. e\n---\n$$", "\\[\na\n-\nb",
                                "\\begin{align}\na &= b \\\\\n- c\n\\end{align}", "a\n=\nb", ">= 5\n>90%"})
        EXPECT_EQ(shown(formula), formula);
    EXPECT_EQ(shown("> \\[\n> a\n> - b\n> \\]"), "\\[\na\n- b\n\\]");
    EXPECT_EQ(shown("- Cheap: $$\n- Dear: $$"), "Cheap: $$¶Dear: $$");
}

TEST(MarkdownLiterals, APageHasItalicsInMidWordByATagThatIsClosed) {
    const auto italics = [](std::string_view source) {
        std::string text;
        for (const Block& block : blocks_of(source, Syntax::page)) {
            for (const auto& run : block.runs) text += run.marks.italic ? run.range.of(block.text) : "";
        }
        return text;
    };
    EXPECT_EQ(italics("她<em>真**的**</em>走了，长*宽*高"), "真的");
    EXPECT_EQ(shown("<em>她</em>走了", Syntax::page), "她走了");
    EXPECT_EQ(shown("An <em> tag,\nthen </em>.", Syntax::page).contains("An <em> tag"), true);
    EXPECT_EQ(italics("<em>a `</em>`\n\nb").contains('b'), false);
}

TEST(MarkdownLiterals, MarkupBesideThemStillWorks) {
    EXPECT_EQ(shown("**F**ast *n*th (*a*) *b*. **c**/**d** _e_ __F G__ ***h*** 共**3**个 *重点*内容 用API**必须**先"),
              "Fast nth (a) b. c/d e F G h 共3个 重点内容 用API必须先");
    EXPECT_EQ(shown("**$5**/**$10**, **5$** or **6$**, **$HOME** and **$PATH**"), "$5/$10, 5$ or 6$, $HOME and $PATH");
    EXPECT_EQ(shown("*over\ntwo lines*. **https://a.example/x**, *so*"), "over\ntwo lines. https://a.example/x, so");
    EXPECT_EQ(shown(R"(1\. \*a\* \[12\] \[citation needed\] b\_c \\)"), R"(1. *a* [12] [citation needed] b_c \)");
    EXPECT_EQ(blocks_of("[a](https://a.example/b_\\(c\\))")[0].links.at(0).address, "https://a.example/b_(c)");
}

TEST(MarkdownLiterals, ADefinitionIsShownUnlessALinkHoldsItsAddress) {
    for (const char* text : {"潮[^1]\n[^1]: 见附录", "[^1]: https://a.example", "[旁白]: 夜深了\n[旁白] 他走了",
                             "[1]: https://a.example \"Unused\"", "[spec][1]\n[1]: docs/spec.md"})
        EXPECT_EQ(shown(replace_all(text, "\n", "\n\n")), replace_all(text, "\n", "¶"));
    EXPECT_EQ(shown("[a][1]\n\n[1]: https://a.example"), "a");

    const Parsed parsed = parse("[a][2]\n\n[1]: https://a.example\n[2]: https://b.example\n\n# End", Syntax::document);
    EXPECT_EQ(parsed.blocks.at(0).links.at(0).address, "https://b.example");
    EXPECT_THAT(parsed.blocks.at(1).text, testing::StartsWith("[1]: https://a.example"));
    EXPECT_THAT(parsed.lines, testing::ElementsAre(0, 2, 5));

    const std::string notes = "[^1]: " + std::string(60, 'a') + "\n[^2]: b";
    EXPECT_EQ(shown(notes, Syntax::document), notes);
}

TEST(MarkdownLiterals, TargetsTitlesCellsAndCaptionsAreShown) {
    EXPECT_EQ(shown(R"([a](docs/a.md) [b](https://b.example "Tides") [The goals](#the-goals) [`c.py`](./c.py))"),
              "a (docs/a.md) b (Tides) The goals c.py");
    EXPECT_EQ(shown("|a|b|\n|-|-|\n| 1 | 2 | 3 | 4 |\n5 | 6 | 7\n|$|x|$|\\(a|b\\)|"),
              "a\tb\n1\t2 | 3 | 4\n5\t6 | 7\n$|x|$\t\\(a|b\\)");
    EXPECT_EQ(blocks_of("```js title=a.js\nb\n```")[0].label(), "js title=a.js");
}

TEST(MarkdownLiterals, AnItemKeepsItsNumber) {
    const auto numbers = [](std::string_view list) {
        std::vector<unsigned> found;
        for (const Block& block : blocks_of(list)) found.push_back(block.nesting.number);
        return found;
    };
    EXPECT_THAT(numbers("1998. a\n2004. b\n3. c\n2. d"), testing::ElementsAre(1998, 2004, 3, 2));
    EXPECT_THAT(numbers("1. a\n1. b\n1. c"), testing::ElementsAre(1, 2, 3));
    EXPECT_THAT(numbers("7. [x] a"), testing::ElementsAre(7));
}

}  // namespace
}  // namespace stemma::markdown
