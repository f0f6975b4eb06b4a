#include <algorithm>
#include <format>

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

std::string finding(const Issue& issue) {
    std::string line = std::format("- {}: {}", name_of(issue.severity), markdown_line(issue.description));
    if (!is_blank(issue.location)) line += std::format(" ({})", markdown_line(issue.location));
    if (!issue.found_in.empty() && issue.blocks())
        line += "\n  - Found by an earlier review, and not known to be fixed.";
    if (!issue.dismissal.empty()) line += "\n  - Dismissed: " + markdown_line(issue.dismissal);
    return line + "\n";
}

std::string review_section(const Gate& gate, RecordDetail wanted) {
    std::string section = "\n## Review\n\n" + verdict_of(gate) + "\n";
    if (wanted == RecordDetail::all && !is_blank(gate.summary)) section += "\n" + markdown_line(gate.summary) + "\n";
    std::string list;
    for (const Issue& issue : gate.issues) {
        if (wanted == RecordDetail::all || issue.severity == Severity::blocker) list += finding(issue);
    }
    return list.empty() ? section : section + "\n" + list;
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

std::string record_with(const Package& package, RecordDetail detail) {
    const Handoff& handoff = package.handoff;
    return std::format("# Handoff: {}\n\n{}- Reviewed text: `{}`\n- SHA-256: `{}`\n- Workflow mode: {}\n{}{}{}",
                       markdown_line(handoff.issue.title), quotation(handoff.issue.description),
                       one_line(package.reviewed_path()), package.sha256, name_of(handoff.mode),
                       review_section(handoff.gate, detail),
                       handoff.discussion ? discussion_sections(*handoff.discussion, detail) : "",
                       decisions_section(handoff.decisions));
}

}  // namespace

std::string record_of(const Package& package) { return record_with(package, RecordDetail::all); }

std::string message_of(const Package& package) {
    return record_of(package) + "\n## The reviewed text\n\n" + package.text;
}

Result<std::string> message_within(const Package& package, std::size_t max_characters) {
    const std::string pointer = "\nThe reviewed text is too long to include. Read it in the file named above.\n";
    std::size_t length = 0;
    for (const std::string& message : {message_of(package), record_of(package) + pointer,
                                       record_with(package, RecordDetail::essentials) + pointer}) {
        length = count_characters(message);
        if (length <= max_characters) return message;
    }
    return refuse(ErrorCode::description_too_long,
                  std::format("{} takes {} characters, and the description, blockers and decisions come to {}. "
                              "Shorten the description or the decisions.",
                              package.handoff.target.name, max_characters, length));
}

std::size_t count_characters(std::string_view text) {
    const auto starts_one = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_one));
}

}  // namespace stemma
