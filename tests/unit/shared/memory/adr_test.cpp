#include "memory/adr.hpp"

#include <gtest/gtest.h>

#include "markdown/inline_text.hpp"
#include "memory/adr_writer.hpp"
#include "memory/project_memory.hpp"

namespace stemma {
namespace {

std::string nygard_adr(const std::string& status) {
    return "# 3. Use SQLite\n\nDate: 2024-05-01\n\n## Status\n\n" + status +
           "\n\n## Context\n\nStatus: rejected\n\n## Decision\n\nHolds are\n**kept** in it.\n\n## "
           "Consequences\n\nFew.\n";
}

TEST(Adr, EachLayoutGivesTheSameDecisionHoweverItIsSaved) {
    const std::string kept = "\n\nHolds are kept in it.\n";
    const std::vector<std::string> layouts{
        nygard_adr("Accepted"),
        "---\nstatus: \"accepted\"\ndate: 2024-05-01\n---\n# Use SQLite\n\n## Decision Outcome" + kept +
            "\n### Consequences\n\n* Few.\n",
        "# Use SQLite\n\n- Status: accepted <!-- optional -->\n- Date: 2024-05-01\n\n## Decision" + kept,
        "# ADR-003: Use SQLite\n\n**Status:** Approved\n**Date:** 2024/05/01\n\n## DECISION" + kept,
        "Use SQLite\n===\n\n| Status | Accepted |\n|---|---|\n| Date | 2024-05-01 |\n\nDecision\n---" + kept,
        "# 3. Use SQLite\n\n日期：2024-05-01\n\n## 一、状态\n\n已接受\n\n## 二、决策" + kept};
    for (const std::string& text : layouts) {
        for (const std::string& saved : {text, "\uFEFF" + markdown::replace_all(text, "\n", "\r\n")}) {
            const StandingDecisions found = decisions_in(std::array{read_adr("adr/0003-a.md", saved).value()});
            EXPECT_EQ(list_standing_decisions(found),
                      "- chosen: Use SQLite: Holds are kept in it. (from adr/0003-a.md, 2024-05-01)\n")
                << text;
        }
    }
}

TEST(Adr, Statuses) {
    using enum AdrStatus;
    for (const auto& [text, status] : std::vector<std::pair<std::string, AdrStatus>>{
             {"Accepted\n\nSupersedes [1. Deprecated API](0001-a.md)", accepted},
             {"Accepted (the rejected draft is in git)", accepted},
             {"Accepted\n\nPartially superseded by 7", accepted},
             {"Accepted\n\nSuperceded by [4. B](0004-b.md)", superseded},
             {"DEPRECATED", superseded},
             {"已被 ADR-4 取代", superseded},
             {"已接受，取代 ADR-1", accepted},
             {"Rejected", rejected},
             {"已否决", rejected},
             {"Proposed", proposed},
             {"Not accepted yet", proposed},
             {"on hold", proposed},
             {"待批准", proposed}})
        EXPECT_EQ(read_adr("0003-a.md", nygard_adr(text)).value().status, status) << text;
}

TEST(Adr, TemplatesIndexesAndOtherFilesAreNoDecisions) {
    for (const char* name : {"README.md", "index.md", "adr-template.md", "0000-template.md",
                             "NNNN-adr-template-bare.md", "templates/a.md"})
        EXPECT_FALSE(read_adr(name, nygard_adr("Accepted"))) << name;
    EXPECT_TRUE(read_adr("0012-template-engine.md", nygard_adr("Accepted")));
    EXPECT_FALSE(read_adr("notes.md", "# Notes\n\n```\n## Decision\n\nNone.\n```\n"));
    EXPECT_FALSE(read_adr("0001-a.md", "# {short title}\n\n## Decision Outcome\n\nChosen option: {x}\n"));
}

TEST(Adr, ASuccessorIsFoundByItsFileOrItsNumber) {
    for (const char* status : {"Superseded by [the 2nd try](0004-b.md)", "superseded by ADR-0004", "已被 ADR-4 取代"}) {
        const StandingDecisions all =
            decisions_in(std::array{read_adr("adr/0003-a.md", nygard_adr(status)).value(),
                                    read_adr("adr/0004-b.md", nygard_adr("Accepted")).value()});
        EXPECT_EQ(all.at(1).superseded_by.value().successor.decision_id, all.at(0).id) << status;
    }
}

TEST(Adr, TheNextNameFollowsTheOthers) {
    const auto after = [](const std::vector<std::string>& names) { return next_adr_name(names, "x", "2026-01-31"); };
    EXPECT_EQ(after({"README.md"}), "0001-x.md");
    EXPECT_EQ(after({"010-b.md", "009-a.md"}), "011-x.md");
    EXPECT_EQ(after({"ADR-9.md"}), "ADR-10-x.md");
    EXPECT_EQ(after({"0000-template.md", "20200924-a.md", "20200925-b.md"}), "20260131-x.md");
    EXPECT_EQ(after({"2020-09-24-a.md"}), "2026-01-31-x.md");
}

TEST(Adr, OneThatWasWrittenCountsOnceUntilItIsEdited) {
    for (const char* wording :
         {"Use SQLite.", "泊位保留十分钟。", "## Status <!-- `a` *b*", "1. Status: rejected", "- x", "---"}) {
        for (const AdrLayout layout : {AdrLayout::nygard, AdrLayout::madr, AdrLayout::log4brains}) {
            StandingDecision decision{
                .id = derive_id("a", "b"), .text = wording, .session_id = "s", .date = "2026-01-31"};
            const Adr model{.layout = layout, .is_chinese = wording[0] == "泊"[0]};
            const std::string text = write_adr(decision, {{.text = "Redis"}}, "0002-a.md", &model);
            const auto gathered = [&](const std::string& file) {
                return gather_decisions(
                    {{{decision, true}}, decisions_in(std::array{read_adr("0002-a.md", file).value()})});
            };
            const StandingDecisions once = gathered(text);
            const StandingDecisions edited = gathered("## Decision\n\nUse files.\n\n" + text);
            decision.path = "0002-a.md";
            EXPECT_EQ(once, StandingDecisions{decision}) << text;
            EXPECT_EQ(edited.at(0).text, "Use files.");
            EXPECT_EQ(read_adr("0002-a.md", text).value().layout, layout);
        }
    }
}

}  // namespace
}  // namespace stemma
