// The folders that iflow, spec-kit and OpenSpec read. Their headings are those tools' own.

#include <ranges>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/names.hpp"
#include "handoff/package.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view provenance =
    "Drafted from the reviewed text in `brainstorm.md`, which prevails. `handoff.md` has its review and decisions.";

using Lines = std::vector<std::string>;

/// `item` is given each one's number and text.
std::string list(const Lines& lines, std::string_view item = "- {1}\n") {
    std::string text;
    for (std::size_t number = 0; const std::string& line : lines)
        text += fmt::vformat(item, fmt::make_format_args(++number, line));
    return text;
}

std::string section(std::string_view heading, std::string_view body) {
    return fmt::format("\n{}\n\n{}\n", heading, is_blank(body) ? "None stated." : trim(body));
}

Lines texts_of(const Spec& spec, std::string Requirement::* member) {
    return spec.requirements | std::views::transform(member) | std::ranges::to<Lines>();
}

std::string date_of(const Package& package) { return to_iso(package.created_at).substr(0, 10); }

std::string feature_meta(const Package& package) {
    const Feature& feature = package.handoff.feature;
    return fmt::format(R"({{
  "id": {},
  "slug": {},
  "mode": "{}",
  "status": "active",
  "created": "{}Z",
  "branch": {}
}}
)",
                       dump_json(feature.id), dump_json(feature.slug), name_of(package.handoff.mode),
                       to_iso(package.created_at).substr(0, 19), dump_json(feature.branch));
}

std::string user_story(const Requirement& requirement, std::size_t number) {
    Lines scenarios;
    for (const Scenario& each : requirement.scenarios) {
        const std::string given = each.given.empty() ? "" : fmt::format("**Given** {}, ", each.given);
        scenarios.push_back(fmt::format("{}**When** {}, **Then** {}", given, each.when, each.then));
    }
    return fmt::format(
        "\n### User Story {0} - {1} (Priority: P{0})\n\n{2}\n\n**Why this priority**: {3}\n\n"
        "**Independent Test**: {4}\n\n**Acceptance Scenarios**:\n\n{5}",
        number, requirement.name, requirement.text, requirement.reason, requirement.scenarios.at(0).name,
        list(scenarios, "{0}. {1}\n"));
}

std::string spec_kit_spec(const Package& package, const Spec& spec) {
    constexpr std::size_t max_open_questions = 3;
    const Feature& feature = package.handoff.feature;
    std::string text = fmt::format(
        "# Feature Specification: {}\n\n**Feature Branch**: `{}-{}`\n\n**Created**: {}\n\n**Status**: Draft\n\n"
        "**Input**: {} {}\n\n## User Scenarios & Testing *(mandatory)*\n",
        markdown_line(package.handoff.issue.title), feature.id, feature.slug, date_of(package), spec.why, provenance);
    for (std::size_t number = 0; const Requirement& each : spec.requirements) text += user_story(each, ++number);
    const auto questions = spec.open_questions | std::views::take(max_open_questions) | std::ranges::to<Lines>();
    return text + section("### Edge Cases", list(spec.edge_cases)) + "\n## Requirements *(mandatory)*\n" +
           section("### Functional Requirements", list(texts_of(spec, &Requirement::text), "- **FR-{0:03}**: {1}\n") +
                                                      list(questions, "- [NEEDS CLARIFICATION: {1}]\n")) +
           "\n## Success Criteria *(mandatory)*\n" +
           section("### Measurable Outcomes", list(spec.success_criteria, "- **SC-{0:03}**: {1}\n")) +
           section("## Assumptions", list(spec.assumptions));
}

std::string openspec_proposal(const Package& package, const Spec& spec) {
    const std::string title = markdown_line(package.handoff.issue.title);
    return "# Proposal: " + title + "\n" + section("## Why", fmt::format("{}\n\n{}", spec.why, provenance)) +
           section("## What Changes", list(texts_of(spec, &Requirement::name))) + "\n## Capabilities\n" +
           section("### New Capabilities", fmt::format("- `{}`: {}", package.handoff.feature.slug, title)) +
           section("### Modified Capabilities", "None.") + section("## Impact", spec.impact);
}

std::string openspec_delta(const Spec& spec) {
    // OpenSpec wants a purpose of fifty characters, which two sentences of Chinese need not reach.
    std::string text = fmt::format(
        "## Purpose\n\n{}\n\nThese requirements restate a design that was handed off from Stemma.\n\n"
        "## ADDED Requirements\n",
        spec.why);
    for (const Requirement& requirement : spec.requirements) {
        text += section("### Requirement: " + requirement.name, requirement.text);
        for (const Scenario& each : requirement.scenarios) {
            const std::string given = each.given.empty() ? "" : fmt::format("- **GIVEN** {}\n", each.given);
            text += section("#### Scenario: " + each.name,
                            fmt::format("{}- **WHEN** {}\n- **THEN** {}", given, each.when, each.then));
        }
    }
    return text;
}

std::string openspec_design(const Package& package, const Spec& spec) {
    Lines decisions;
    for (const Decision& each : package.handoff.decisions) {
        decisions.push_back(fmt::format("{}: {}", name_of(each.kind), markdown_line(each.text)));
    }
    return "# Design\n" + section("## Context", fmt::format("{}\n\n{}", provenance, list(spec.assumptions))) +
           section("## Goals / Non-Goals", list(spec.success_criteria)) + section("## Decisions", list(decisions)) +
           section("## Risks / Trade-offs", list(spec.edge_cases)) +
           section("## Open Questions", list(spec.open_questions));
}

}  // namespace

std::vector<TextFile> files_of(const Package& package) {
    const Handoff& handoff = package.handoff;
    if (calls_out(handoff.target.kind)) return {};
    std::vector<TextFile> files;
    const auto add = [&](std::string_view name, std::string text) {
        files.push_back({package.path_of(name), std::move(text)});
    };
    if (handoff.target.kind == TargetKind::spec_kit) add("spec.md", spec_kit_spec(package, handoff.spec.value()));
    if (handoff.target.kind == TargetKind::openspec) {
        const Spec& spec = handoff.spec.value();
        add(fmt::format("specs/{}/spec.md", handoff.feature.slug), openspec_delta(spec));
        add("proposal.md", openspec_proposal(package, spec));
        add("design.md", openspec_design(package, spec));
        add("tasks.md", "## 1. Implementation\n\n" + list(spec.tasks, "- [ ] 1.{0} {1}\n"));
        add(".openspec.yaml", fmt::format("schema: spec-driven\ncreated: {}\n", date_of(package)));
    }
    add(record_name, std::string(record_mark) + "\n" + record_of(package));
    add(copy_name, package.text);
    if (handoff.target.kind == TargetKind::feature) add(meta_name, feature_meta(package));
    return files;
}

}  // namespace stemma
