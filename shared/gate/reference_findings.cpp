#include "gate/reference_findings.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_single_findings = 12;
constexpr std::size_t max_shared_finding_bytes = 8000;

void add_findings(std::vector<Issue>& issues, std::vector<Issue> alike, std::string_view of_the_rest) {
    if (alike.size() > max_single_findings) {
        const auto texts = alike | std::views::drop(max_single_findings - 1) |
                           std::views::transform(&Issue::reference) | std::ranges::to<std::vector>();
        alike.resize(max_single_findings);
        alike.back().description = fmt::format("{} more references {}: {}", texts.size(), of_the_rest,
                                               list_in_code(texts, max_shared_finding_bytes));
        // Its dismissal must not pass to another set of them.
        alike.back().reference.clear();
    }
    std::ranges::move(alike, std::back_inserter(issues));
}

/// Models drop backticks and parameters as readily as they keep them.
std::string_view bare_name(std::string_view text) { return trim(text.substr(0, text.find('('))); }

}  // namespace

std::vector<Issue> reference_findings(const CodeCheck& checked) {
    std::vector<Issue> gone;
    std::vector<Issue> wrong;
    std::vector<Issue> doubtful;
    for (const ResolvedReference& each : checked.references) {
        if (!is_wrong(each, true)) continue;
        Issue issue{.description = describe(each),
                    .location = fmt::format("Line {}", each.line),
                    .source = FindingSource::code,
                    .reference = each.text};
        const JudgedReference* judged = checked.judgement_of(each);
        if (each.status == ReferenceStatus::gone) {
            gone.push_back(std::move(issue));
        } else if (judged == nullptr) {
            issue.severity = Severity::warning;
            doubtful.push_back(std::move(issue));
        } else if (judged->judgement == Judgement::wrong) {
            issue.source = FindingSource::both;
            if (!is_blank(judged->reason)) issue.description += ' ' + judged->reason;
            wrong.push_back(std::move(issue));
        }
    }
    std::vector<Issue> issues;
    add_findings(issues, std::move(gone), "are gone");
    add_findings(issues, std::move(wrong), "are wrong");
    add_findings(issues, std::move(doubtful), "are not in the project as they are written");
    return issues;
}

std::size_t count_let_pass(const CodeCheck& checked) {
    return static_cast<std::size_t>(std::ranges::count_if(checked.references, [&](const ResolvedReference& each) {
        using enum ReferenceStatus;
        if (each.is_excused) return each.status == gone || each.status == mismatch || each.status == absent;
        const JudgedReference* judged = checked.judgement_of(each);
        return judged != nullptr && judged->judgement != Judgement::wrong;
    }));
}

std::vector<JudgedReference> answers_to(const CodeCheck& checked, const std::vector<JudgedReference>& said) {
    std::vector<JudgedReference> answers;
    const std::vector<std::string> asked = checked.references | std::views::filter(needs_judgement) |
                                           std::views::transform(&Reference::text) | std::ranges::to<std::vector>();
    for (JudgedReference each : said | std::views::take(max_checked_references)) {
        if (!std::ranges::contains(asked, each.text)) {
            const std::string_view name = bare_name(each.text);
            if (std::ranges::count(asked, name, bare_name) != 1) continue;
            each.text = *std::ranges::find(asked, name, bare_name);
        }
        const auto known = std::ranges::find(answers, each.text, &JudgedReference::text);
        if (known == answers.end()) {
            answers.push_back(std::move(each));
        } else if (each.judgement == Judgement::wrong) {
            *known = std::move(each);
        }
    }
    return answers;
}

}  // namespace stemma
