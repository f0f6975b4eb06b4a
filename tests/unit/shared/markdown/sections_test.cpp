#include "markdown/sections.hpp"

#include <gmock/gmock.h>

#include "session/document_path.hpp"
#include "support/dice.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

const std::string document =
    "---\n# not this\ndraft: true\n---\n```sh\n# nor this\n```\n# 潮汐\n\n## Goals\n\nOld.\n\n### Detail\n\n## "
    "Risks\n#hashtag\n";

TEST(Sections, FrontMatterAndCodeHoldNoHeadings) {
    EXPECT_EQ(find_sections(document).size(), 4U);
    EXPECT_EQ(document_title(document, "none"), "潮汐");
    EXPECT_EQ(document_title("Draft\n\n## Goals\n", "none"), "none");
}

TEST(Sections, AHeadingMayBeUnderlinedAndNoneStandsInAQuotationOrALongerFence) {
    const std::string text =
        "Tides\n=====\n\n> # Quoted\n\n````\n```\n# Code\n```\n````\n\nRisks\n---\nFog.\n\n## End ##\n";
    const std::vector<Section> sections = find_sections(text);
    EXPECT_THAT(sections, testing::ElementsAre(testing::Field(&Section::heading, "Tides"),
                                               testing::Field(&Section::heading, "Risks"),
                                               testing::Field(&Section::heading, "End")));
    EXPECT_EQ((Passage{sections[1].body, sections[1].end}.of(text)), "Fog.\n\n");
}

TEST(Sections, ATitleMayStandInTheFrontMatter) {
    for (const char* text :
         {"---\ntitle: Tide tables\n---\nText.\n", "---\nid: 4\nTitle: \"Tide tables\"\n---\n## Goals\n",
          "+++\ntitle = 'Tide tables'\n+++\n", "---\ntitle: Other\n---\n# Tide tables\n"})
        EXPECT_EQ(document_title(text, "index.md"), "Tide tables") << text;
}

TEST(Sections, TheTitleIsTheOneThatAParseOfTheWholeTextFinds) {
    const std::vector<std::string> lines{"# One",      "  # Two",    "    # Code", "#tag",  "#",     "## Part",
                                         "===",        "=",          "Text",       "",      "",      "```",
                                         "---",        "key: value", "$$",         "\\[ x", "\\]",   "- item",
                                         "> # Quoted", "<!--",       "-->",        "<div>", "| a |", "|---|"};
    Dice dice(7);
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (std::size_t left = dice.below(10); left > 0; --left) text += dice.word(lines) + '\n';
        const std::vector<Section> sections = find_sections(text);
        const auto first = std::ranges::find(sections, 1U, &Section::level);
        ASSERT_EQ(document_title(text, "none"), first == sections.end() ? "none" : excerpt(first->heading, 400))
            << text;
    }
}

TEST(DocumentPath, ATypeIsReadBackFromItsPath) {
    const Timestamp noon = from_iso("2026-01-31T12:09:00.000Z").value();
    EXPECT_EQ(document_path("docs", DocType::design, "tides-design", noon), "docs/plans/2026-01-31-tides-design.md");
    EXPECT_EQ(document_path("docs", DocType::brainstorm, "潮汐", noon), "docs/brainstorms/20260131-120900-潮汐.md");
    for (const DocType type : {DocType::design, DocType::brainstorm, DocType::adr, DocType::spec, DocType::readme}) {
        EXPECT_EQ(document_type(document_path("docs", type, "tides", noon)), type);
    }
    EXPECT_EQ(document_type("docs/plans/tides-ADR-2.MD"), DocType::adr);
}

}  // namespace
}  // namespace stemma
