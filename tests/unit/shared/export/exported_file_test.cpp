#include "export/exported_file.hpp"

#include <gmock/gmock.h>

#include "export/escape.hpp"
#include "shared/export/exported.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

using testing::HasSubstr;
using testing::Not;

Manuscript holding(const std::string& text) { return manuscript_with({{.text = text}}); }

std::string word_part(const std::string& text, const std::string& path = "word/document.xml") {
    return word_parts_of(holding(text)).at(path);
}

TEST(Export, IdeasAreNumberedAsOnScreenAndTheirTitlesStayText) {
    Story story;
    const ArtifactId hidden = story.add_idea("Gone", "Hidden.");
    story.edit(story.add_idea("*复仇* #1", "Old."), "New.");
    story.must(MarkIdea{.artifact_id = hidden, .hidden = true});
    const ExportChoice choice{ExportFormat::markdown, ExportPart::ideas};
    EXPECT_EQ(export_file_name(choice, story.state), "tides-ideas.md");
    EXPECT_EQ(exported(choice, story.state, story.log), "# Tides\n\n## 1. \\*复仇\\* \\#1\n\nNew.\n");
}

TEST(Export, AnOpenFenceEndsWithItsPassage) {
    EXPECT_EQ(markdown_of(manuscript_with({{.text = "```cpp\nint n"}, {2, "Next"}})),
              "```cpp\nint n\n```\n\n## Next\n");
}

TEST(Export, RefusesAPartThatIsNotThere) {
    const Story story;
    for (const ExportPart part : {ExportPart::ideas, ExportPart::document})
        EXPECT_EQ(check_part({ExportFormat::docx, part}, story.state).error().code, ErrorCode::artifact_not_found);
    EXPECT_THAT(read_export_choice("pdf", "").error().message, HasSubstr("markdown"));
    EXPECT_FALSE(read_export_choice("html", "ideas"));
    EXPECT_EQ(read_export_choice("MD", "").value().format, ExportFormat::markdown);
}

TEST(Export, PrintKeepsStructureAndShowsMarkupAsText) {
    EXPECT_EQ(html_of(holding("3. **a**\n   - b\n\n> <img src=x> [c](javascript:d)")),
              R"(<ol><li value="3"><p><strong>a</strong></p><ul><li><p>b</p></li></ul></li></ol>)"
              "<blockquote><p>&lt;img src=x&gt; c (javascript:d)</p></blockquote>");
}

TEST(Export, WordGetsItsOwnListsAndNoCharacterThatXmlForbids) {
    EXPECT_THAT(word_part("a\x01\x1B <b> & \uFFFFc"), HasSubstr(">a &lt;b&gt; &amp; c<"));
    EXPECT_THAT(word_part("7. seven"), Not(HasSubstr("7.")));
    EXPECT_THAT(word_part("7. seven", "word/numbering.xml"), HasSubstr(R"(<w:startOverride w:val="7"/>)"));
}

TEST(Export, ArabicAndHebrewStartAtTheRight) {
    const auto run = [](const std::string& properties, const std::string& text) {
        return "<w:r><w:rPr>" + properties + R"(</w:rPr><w:t xml:space="preserve">)" + text + "</w:t></w:r>";
    };
    EXPECT_THAT(word_part("(שלום) New York 12!"), HasSubstr("<w:bidi/></w:pPr>" + run("<w:rtl/>", "(שלום) ") +
                                                            run("", "New York 12") + run("<w:rtl/>", "!")));
    EXPECT_THAT(word_part("他说 مرحبا بك."),
                HasSubstr(R"("Normal"/></w:pPr>)" + run("", "他说 ") + run("<w:rtl/>", "مرحبا بك") + run("", ".")));
    EXPECT_THAT(word_part("1. `main` שלום"), HasSubstr("</w:numPr><w:bidi/>"));
    EXPECT_THAT(word_part("| שם | id |\n|-|-|\n| a | b |"), HasSubstr("<w:bidiVisual/>"));
    EXPECT_THAT(word_part("שלום `f()`"), HasSubstr("f()</w:t></w:r>" + run("", "\u200E")));
    EXPECT_THAT(word_part("| id | שם |\n|-|-|\n| a | b |"), Not(HasSubstr("<w:bidiVisual/>")));
    EXPECT_THAT(html_of(holding("| שם |\n|-|\n| Done! |")), HasSubstr(R"(<td class="right" dir="ltr">Done!</td>)"));
    EXPECT_EQ(html_of(holding("- שלום\n\nSay שלום")),
              R"(<ul dir="rtl"><li><p dir="rtl">שלום</p></li></ul><p>Say שלום</p>)");
}

TEST(Export, WordSetsEachCellAtTheSideThatItsColumnAsksFor) {
    const auto sides = [](const std::string& table) {
        constexpr std::string_view mark = R"(<w:jc w:val=")";
        const std::string xml = word_part(table);
        std::string initials;
        for (auto at = xml.find(mark); at != xml.npos; at = xml.find(mark, at + 1)) initials += xml[at + mark.size()];
        return initials;
    };
    // To Word, "left" is the side at which a cell's own text starts.
    EXPECT_EQ(sides("|a|b|c|\n|-|:-:|-:|\n|שם|שם|שם|"), "lcrrcl");
    EXPECT_EQ(sides("|שם|שם|שם|\n|-|:-:|-:|\n|a|b|c|"), "lclrcr");
}

TEST(Export, AnIdeaAndADecisionAreShownAsTheyWereTyped) {
    const std::string typed = "2*3*4 = 24, **not** `bold` <b>&amp; C:\\_a [x](y)\n# _one_ ~~two~~\n> 3\n+ 4\n===";
    Story story;
    story.add_idea("Sum", typed);
    story.must(AddDecision{.text = "Use **kwargs** and `f`"});
    const EventReader log = story.reader();
    const Manuscript manuscript = session_manuscript(story.state, log);
    std::string shown;
    for (const markdown::Block& block : markdown::parse(markdown_of(manuscript), markdown::Syntax::message).blocks)
        shown += block.text + '\n';
    for (const std::string& text : {typed, std::string("Use **kwargs** and `f`")}) {
        EXPECT_THAT(shown, HasSubstr(text));
        EXPECT_THAT(html_of(manuscript), HasSubstr(escape_markup(text)));
    }
    EXPECT_EQ(as_markdown("2*3*4, 3~5, 7~9"), R"(2\*3\*4, 3\~5, 7\~9)");
    for (const char* plain : {"- a_b * c_d < 5 & 6\n1. 3~5天", "```\n*a* <b>\n```"})
        EXPECT_EQ(as_markdown(plain), plain);
}

TEST(Export, ALongTableOrParagraphComesInSmallPiecesAndItsProgressOnlyGrows) {
    std::string table = "| a | b |\n|-|-|\n";
    std::string paragraph;
    for (int count = 0; count < 1000; ++count) {
        table += "| one | *two* |\n";
        paragraph += "one *two* ";
    }
    const Manuscript manuscript = manuscript_with({{.text = table}, {.text = paragraph}});
    const PictureSource no_pictures;
    std::string piece;
    float share = 0;
    for (Steps steps = write_html(manuscript, no_pictures, piece); steps.next(); piece.clear()) {
        EXPECT_LT(piece.size(), 2000U);
        EXPECT_LE(std::exchange(share, steps.share_done()), steps.share_done());
    }
    EXPECT_GT(share, 0.9F);
}

TEST(Export, AFileNameLeadsNowhereElse) {
    for (const char* title : {"../../etc/passwd", "a\r\nb\"c", "..", "C:\\x", "-rf"}) {
        const std::string name = file_name(title, "");
        EXPECT_EQ(name.find_first_of("/\\:\"\r\n"), std::string::npos) << name;
        EXPECT_TRUE(!name.empty() && name[0] != '.' && name[0] != '-') << name;
    }
}

}  // namespace
}  // namespace stemma
