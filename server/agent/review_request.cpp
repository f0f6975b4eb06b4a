#include "agent/review_request.hpp"

#include <format>
#include <ranges>
#include <set>

#include "agent/playbook.hpp"
#include "comments/thread.hpp"
#include "disk/paths.hpp"
#include "gate/verdict.hpp"
#include "lineage/context.hpp"
#include "markdown/sections.hpp"
#include "references/finder.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_paths_checked = 200;
constexpr std::size_t max_difference_bytes = 16U << 10U;
constexpr std::size_t max_comments_bytes = 16U << 10U;
constexpr std::size_t max_brief_comments_bytes = 1500;

std::string list_missing_paths(const Workspace& workspace, const SessionState& state, const Document& document,
                               std::string_view body) {
    const std::filesystem::path& root = workspace.root;
    const auto exists = [&](const std::filesystem::path& path) {
        if (workspace.withheld_document(state, path.native()) != nullptr) return true;
        std::error_code unreadable;
        const auto confined = confine(root, path.native());
        return confined && std::filesystem::exists(root / confined->real, unreadable);
    };
    std::string list;
    std::set<std::string> seen;
    for (const Reference& cited : find_references(body).references) {
        const std::string& path = cited.path;
        if (cited.is_tentative || !path.contains('/') || path.contains("..")) continue;
        if (seen.size() == max_paths_checked || !seen.insert(path).second) continue;
        // A link is relative to the document.
        if (!exists(path) && !exists(std::filesystem::path(document.path).parent_path() / path))
            list += std::format("- {}\n", path);
    }
    return list;
}

std::string explained(const std::string& section, std::string_view instruction) {
    return section.empty() ? "" : "\n" + section + std::string(prompt(instruction));
}

}  // namespace

CompletionRequest ReviewMaterial::whole() const {
    return {system,
            tagged("document", text) + explained(decisions, "review_decisions.md") +
                explained(missing_paths, "review_paths.md") + explained(comments, "review_comments.md") +
                explained(earlier_findings + difference, "review_earlier.md") +
                std::string(prompt("review_request.md")),
            verdict_schema(!earlier_findings.empty())};
}

CompletionRequest ReviewMaterial::part(std::string_view part_text) const {
    return {system,
            decisions + explained(earlier_findings, "review_earlier.md") + "\n" +
                tagged("part_of_document", part_text) + std::string(prompt("review_part.md")),
            verdict_schema(!earlier_findings.empty())};
}

CompletionRequest ReviewMaterial::overall(const std::vector<Verdict>& parts) const {
    constexpr std::size_t max_summary_bytes = 500;
    constexpr std::size_t max_headings_bytes = 2000;
    std::string summaries;
    for (const Verdict& each : parts)
        summaries += std::format("- {}\n", excerpt(one_line(each.summary), max_summary_bytes));
    std::string headings;
    for (const Section& section : find_sections(text)) {
        if (section.level <= 2 && headings.size() < max_headings_bytes)
            headings += std::format("- {}\n", section.heading);
    }
    return {system,
            tagged("headings", headings) + tagged("summaries_of_the_parts", summaries) +
                explained(decisions, "review_decisions.md") + explained(missing_paths, "review_paths.md") +
                explained(comments_in_brief, "review_comments.md") + explained(earlier_findings, "review_earlier.md") +
                std::string(prompt("review_overall.md")),
            verdict_schema(!earlier_findings.empty())};
}

ReviewMaterial review_material(const AgentLog& log, const Workspace& workspace, const RunningReview& review,
                               std::string_view checklist) {
    const auto& [document, gate] = review;
    ReviewMaterial material{format_prompt(prompt("review.md"), {{"checklist", checklist}}),
                            log.content_of(document, gate.version_id).body,
                            tagged("decisions", list_decisions(log.state().decisions))};
    material.missing_paths =
        tagged("missing_paths", list_missing_paths(workspace, log.state(), document, material.text));
    const auto comments_within = [&](std::size_t max_bytes) {
        return tagged("open_comments",
                      describe_comments(document, open_comments(document), document.graph.at(gate.version_id),
                                        log.reader(), names_in(workspace), max_bytes));
    };
    material.comments = comments_within(max_comments_bytes);
    material.comments_in_brief = comments_within(max_brief_comments_bytes);
    if (gate.earlier.empty()) return material;
    const std::string difference =
        describe_difference(log.content_of(document, gate.earlier_version_id).body, material.text);
    material.earlier_findings = tagged("earlier_findings", list_findings(gate.earlier));
    material.difference = tagged(
        "difference", difference.size() > max_difference_bytes ? "Much of the document was rewritten." : difference);
    return material;
}

}  // namespace stemma
