#include "handoff/package.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "handoff/issue.hpp"
#include "markdown/sections.hpp"
#include "support/property.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Package package_with(Gate gate, TargetKind kind = TargetKind::feature) {
    return {.handoff = {.target = {"target", kind},
                        .issue = {"Tides", "Warn skippers."},
                        .feature = {"001", "tides", "docs/features/001-tides", "main"},
                        .gate = std::move(gate)},
            .source_path = "docs/it's.md",
            .text = "# Tides\n",
            .sha256 = "abc"};
}

TEST(Issue, TakesTheFirstParagraphAfterFrontMatterAndHeadings) {
    EXPECT_EQ(issue_from({"T", "---\nowner: us\n---\n# T\n\n## Problem\n\nOne\ntwo.\n\nThree.\n"}).description,
              "One\ntwo.");
    EXPECT_EQ(issue_from({"T", "---\nowner: us\n---\nNo heading.\n"}).description, "No heading.");
    EXPECT_EQ(issue_from({"T", "First.\n\n# T\n\nSecond.\n"}).description, "First.");
    EXPECT_EQ(issue_from({"T", "# T\n\n```\ncode\n```\n\nProse.\n"}).description, "Prose.");
    EXPECT_EQ(issue_from({"T", "# T\n"}).description, "");
}

TEST(Record, NeverCallsAnUnreviewedTextPassed) {
    const Issue blocker{Severity::blocker, "No goals."};
    EXPECT_THAT(record_of(package_with({GateState::passed})), HasSubstr("**Passed.**"));
    EXPECT_THAT(record_of(package_with({GateState::skipped, {blocker}})), HasSubstr("skipped, with blockers open"));
    const std::string record = record_of(package_with({.state = GateState::unavailable, .failure = "Status 500."}));
    EXPECT_THAT(record, testing::AllOf(HasSubstr("Not reviewed"), HasSubstr("Status 500."), Not(HasSubstr("Passed"))));
}

TEST(Record, AShortMessageGivesUpTheTextThenTheNotesAndNeverABlocker) {
    Package package =
        package_with({GateState::skipped, {{Severity::blocker, "No goals."}, {Severity::note, std::string(500, 'n')}}});
    package.text = std::string(500, 't');
    EXPECT_THAT(message_within(package, 2000).value(), EndsWith(package.text));
    EXPECT_THAT(message_within(package, 1000).value(), testing::AllOf(HasSubstr("nnn"), Not(HasSubstr("ttt"))));
    EXPECT_THAT(message_within(package, 500).value(), testing::AllOf(HasSubstr("No goals."), Not(HasSubstr("nnn"))));
    EXPECT_EQ(message_within(package, 100).error().code, ErrorCode::description_too_long);
}

TEST(Kickoff, APathStaysInsideItsQuotes) {
    EXPECT_EQ(agent_command(package_with({GateState::passed}, TargetKind::command), "agent"),
              R"(agent 'Read docs/it'\''s.md, then plan and implement it.')");
}

TEST(Kickoff, OpenCodeTakesItsPromptByAFlag) {
    EXPECT_THAT(agent_command(package_with({GateState::passed}, TargetKind::command), "opencode"),
                testing::StartsWith("opencode --prompt 'Read "));
}

TEST(Download, NamesEachFileInAPaxRecordThatCountsItself) {
    Package package = package_with({});
    package.handoff.feature.path = "docs/features/001-" + std::string(62, 'x');  // The record passes 99 bytes.
    const auto [name, archive] = download_of(package);
    EXPECT_THAT(name, EndsWith("x.tar"));
    EXPECT_THAT(archive, HasSubstr("101 path=" + package.path_of(record_name) + "\n"));
    EXPECT_EQ(archive.size() % 512, 0U);
}

TEST(Spec, OneThatRequiresNothingIsNoDraft) { EXPECT_FALSE(tidy_spec({.name = "a", .requirements = {{.name = " "}}})); }

std::vector<std::size_t> heading_levels(const std::string& text, TargetKind kind) {
    Package package = package_with({GateState::skipped, {{Severity::note, text, text}}, text}, kind);
    package.handoff.issue = {text, text};
    package.handoff.decisions = {{.text = text}};
    const Requirement requirement{text, text, text, {{text, text, text, text}}};
    package.handoff.spec =
        tidy_spec({text, text, text, {requirement, requirement}, {text}, {text}, {text}, {text}, {text}});
    std::vector<std::size_t> levels;
    for (const TextFile& file : files_of(package)) {
        for (const Section& section : find_sections(file.text)) levels.push_back(section.level);
    }
    return levels;
}

RC_GTEST_PROP(LayoutProperty, NoTextFromAPersonOrAModelAddsOrHidesAHeading, ()) {
    const auto piece = rc::gen::element<std::string>("\n", "# ", "### ", "```", "~~~", "<!--", "---", " ", "雨");
    std::string text;
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(piece)) text += each;
    const auto kind = *rc::gen::element(TargetKind::feature, TargetKind::spec_kit, TargetKind::openspec);
    RC_ASSERT(heading_levels(text + "x", kind) == heading_levels("x", kind));
}

}  // namespace
}  // namespace stemma
