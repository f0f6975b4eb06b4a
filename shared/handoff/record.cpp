#include <algorithm>

#include <fmt/format.h>

#include "base/names.hpp"
#include "handoff/package.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string verdict_of(const Gate& gate) {
    if (gate.state == GateState::unavailable)
        return "**Not reviewed: the reviewer was unavailable.** " + markdown_line(gate.failure);
    if (gate.state == GateState::skipped) {
        return has_blocker(gate) ? "**The review was skipped, with blockers open.**" : "**The review was skipped.**";
    }
    const bool has_dismissals =
        std::ranges::any_of(gate.issues, [](const Issue& each) { return !each.dismissal.empty(); });
    return has_dismissals ? "**Passed once a person had dismissed blockers.**" : "**Passed.**";
}

std::string quoted_code(const Evidence& evidence) {
    constexpr std::size_t max_bytes = 300;
    const std::string line = evidence.line ? fmt::format(":{}", *evidence.line) : "";
    return fmt::format("\n  - {}: {} says {}", evidence.verified ? "Evidence" : "Unverified evidence",
                       list_in_code(std::array{evidence.path + line}),
                       list_in_code(std::array{excerpt(one_line(evidence.quote), max_bytes)}));
}

std::string finding(const Issue& issue, RecordDetail wanted) {
    std::string line = fmt::format("- {}: {}", name_of(issue.severity), markdown_line(issue.description));
    if (!is_blank(issue.location)) line += fmt::format(" ({})", markdown_line(issue.location));
    if (!issue.found_in.empty() && issue.blocks())
        line += "\n  - Found by an earlier review, and not known to be fixed.";
    if (!issue.dismissal.empty()) line += "\n  - Dismissed: " + markdown_line(issue.dismissal);
    for (const Evidence& evidence : issue.evidence) line += wanted == RecordDetail::all ? quoted_code(evidence) : "";
    return line + "\n";
}

std::string what_was_checked(const Handoff& handoff, RecordDetail wanted) {
    const std::size_t max_list_bytes = wanted == RecordDetail::all ? 4000 : 200;
    const Gate& gate = handoff.gate;
    std::string lists;
    const auto add = [&](std::string_view label, const std::vector<std::string>& texts) {
        if (!texts.empty()) lists += fmt::format("\n{}: {}\n", label, list_in_code(texts, max_list_bytes));
    };
    add(gate.checked ? "Changed since the review" : "Changed in the code", changed_references(handoff));
    if (handoff.base) add("Gone from the code", texts_with(handoff.base->references, ReferenceStatus::gone));
    if (gate.story) {
        return fmt::format("\nCards checked: {}. Chapters checked: {}.\n", gate.story->cards.size(),
                           gate.story->chapters);
    }
    if (!gate.checked || gate.checked->is_empty()) return "\nCode not checked.\n" + lists;
    const auto judged = [&](Judgement judgement) {
        std::vector<std::string> texts;
        for (const JudgedReference& each : gate.checked->judgements) {
            if (each.judgement == judgement) texts.push_back(each.text);
        }
        return texts;
    };
    if (wanted == RecordDetail::all) {
        add("Still to be built, says the reviewer", judged(Judgement::planned));
        add("Outside the project, says the reviewer", judged(Judgement::external));
        add("Files that the reviewer read", gate.checked->files);
    }
    return fmt::format("\n{} against {}.\n{}", gate.failure.empty() ? "Reviewed" : "Only the references were checked,",
                       spell_check(*gate.checked), lists);
}

std::string review_section(const Handoff& handoff, RecordDetail wanted) {
    const Gate& gate = handoff.gate;
    std::string section = "\n## Review\n\n" + verdict_of(gate) + "\n";
    if (wanted == RecordDetail::all && !is_blank(gate.summary)) section += "\n" + markdown_line(gate.summary) + "\n";
    std::string list;
    for (const Issue& issue : gate.issues) {
        if (wanted == RecordDetail::all || issue.severity == Severity::blocker) list += finding(issue, wanted);
    }
    return (list.empty() ? section : section + "\n" + list) + what_was_checked(handoff, wanted);
}

std::string decisions_section(std::vector<Decision> decisions) {
    for (Decision& decision : decisions) decision.text = markdown_line(decision.text);
    return "\n## Decisions\n\n" + (decisions.empty() ? "None were recorded.\n" : list_decisions(decisions));
}

// As a quotation, so that a heading in it cannot pass for one of the record's own.
std::string quotation(std::string_view text) {
    std::string quoted;
    for (const std::string_view line : split_lines(trim(text))) quoted.append("> ").append(line).append("\n");
    return quoted.empty() ? "" : quoted + "\n";
}

std::string reviewed_text(const Package& package) { return "\n## The reviewed text\n\n" + package.text; }

std::string record_with(const Package& package, RecordDetail detail) {
    const Handoff& handoff = package.handoff;
    return fmt::format("# Handoff: {}\n\n{}- Reviewed text: `{}`\n- SHA-256: `{}`\n- Workflow mode: {}\n{}{}{}",
                       markdown_line(handoff.issue.title), quotation(handoff.issue.description),
                       one_line(package.reviewed_path()), package.sha256, name_of(handoff.mode),
                       review_section(handoff, detail),
                       handoff.discussion ? discussion_sections(*handoff.discussion, detail) : "",
                       decisions_section(handoff.decisions));
}

}  // namespace

std::vector<std::string> changed_references(const Handoff& handoff) {
    return handoff.base ? texts_with(handoff.base->references, ReferenceStatus::changed) : std::vector<std::string>();
}

std::string record_of(const Package& package) { return record_with(package, RecordDetail::all) + package.origins; }

std::string message_of(const Package& package) { return record_of(package) + reviewed_text(package); }

Result<std::string> message_within(const Package& package, std::size_t max_characters) {
    const std::string pointer = "\nThe reviewed text is too long to include. Read it in the file named above.\n";
    const std::string record = record_with(package, RecordDetail::all);
    std::size_t length = 0;
    for (const std::string& message : {message_of(package), record + reviewed_text(package), record + pointer,
                                       record_with(package, RecordDetail::essentials) + pointer}) {
        length = count_characters(message);
        if (length <= max_characters) return message;
    }
    return refuse(ErrorCode::description_too_long,
                  fmt::format("{} takes {} characters, and the description, blockers and decisions come to {}. "
                              "Shorten the description or the decisions.",
                              package.handoff.target.name, max_characters, length));
}

}  // namespace stemma
