#include "plans/feedback.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "comments/placer.hpp"
#include "comments/thread.hpp"
#include "plans/rounds.hpp"
#include "text/line_diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string prefixed(std::string_view prefix, std::string_view text) {
    std::string lines;
    for (const std::string_view line : split_lines(text)) lines.append(prefix).append(line).append("\n");
    return lines;
}

std::string fenced(std::string_view language, std::string_view text) {
    const std::string fence(std::max<std::size_t>(3, longest_run(text, '`') + 1), '`');
    return fmt::format("{0}{1}\n{2}{3}{0}\n", fence, language, text, text.ends_with('\n') ? "" : "\n");
}

std::string section(std::string_view heading, const std::string& body) {
    return body.empty() ? "" : fmt::format("\n## {}\n{}", heading, body);
}

std::string describe_edits(const Content& sent, const Content& edited) {
    const std::string hunks = line_diff(sent.body, edited.body);
    if (hunks.empty()) return sent.title == edited.title ? "" : fmt::format("\nIts title is now: {}\n", edited.title);
    return "\nThe plan was edited by hand. Keep these changes, word for word.\n\n" + fenced("diff", hunks);
}

/// The agent was sent all of it, and then changed its passage.
bool is_dealt_with(const Document& plan, const Comment& comment, const AnchorPlace& place, const EventReader& log) {
    return answer_to(plan, comment, place, log) && !has_untold_words(plan, comment, comment.answers.back().seq);
}

std::string speaker(const Actor& author, const PlanRound& round) {
    if (author.kind == ActorKind::agent) return fmt::format("{} replied: ", agent_in(author.name));
    return author.name == round.member() ? "" : one_line(author.name) + " says: ";
}

std::string describe_thread(const Comment& comment, const AnchorPlace& place, const Document& plan, const Content& head,
                            const EventReader& log) {
    const CommentThread thread = read_thread(comment, log);
    const std::string where =
        !place.passage ? "On a passage that is no longer there"
        : comment.is_on_title
            ? "On the title"
            : fmt::format("Line {}", 1 + count_line_breaks(Passage{0, place.passage->begin}.of(head.body)));
    std::string text = fmt::format("\n### {} (comment {})\n\n{}", where, comment.id, prefixed("> ", thread.quote));
    for (const CommentThread::Message& message : thread.messages) {
        if (!is_blank(message.text))
            text += fmt::format("\n{}{}\n", speaker(message.author, plan.rounds.back()), message.text);
    }
    if (!thread.replacement) return text;
    return text + (is_blank(*thread.replacement) ? "\nSuggested: delete it.\n"
                                                 : "\nSuggested replacement:\n\n" + fenced("", *thread.replacement));
}

enum class Threads { outstanding, all_open };

std::string describe_threads(const Document& plan, const Content& head, Threads wanted, const EventReader& log) {
    const std::vector<const Comment*> comments = open_comments(plan);
    std::string text;
    for (const auto& [comment, place] :
         std::views::zip(comments, place_comments(plan, comments, plan.graph.head(), log))) {
        if (wanted == Threads::all_open || !is_dealt_with(plan, *comment, place, log))
            text += describe_thread(*comment, place, plan, head, log);
    }
    return section("Comments", text);
}

std::string describe_other_requests(const Document& plan, const EventReader& log) {
    std::string text;
    for (const SignOffRef& each : plan.sign_offs) {
        if (!each.blocks() || each.author == plan.rounds.back().member()) continue;
        const std::string said = std::get<SignedOff>(log(each.seq).payload).text;
        if (!is_blank(said)) text += fmt::format("\n{} requests changes: {}\n", one_line(each.author), said);
    }
    return text;
}

std::string describe_findings(const Document& plan) {
    std::string text;
    for (const Issue& finding : plan_findings(plan)) {
        if (!is_kept(plan, finding)) continue;
        const std::string place = is_blank(finding.location) ? "" : fmt::format(" ({})", one_line(finding.location));
        text += fmt::format("- {}{}: {}\n", name_of(finding.severity), place, one_line(finding.description));
        for (const Evidence& each : finding.evidence) {
            if (each.verified && each.line)
                text += fmt::format("  - {}:{} says: {}\n", one_line(each.path), *each.line, one_line(each.quote));
        }
    }
    return text.empty() ? "" : "\nThese findings of a review of the plan were kept.\n\n" + text;
}

}  // namespace

std::string plan_feedback(const Document& plan, bool is_approved, std::string_view note, const EventReader& log) {
    const Content sent = read_content(plan, plan.graph.at(plan.rounds.back().version_id), log);
    const Content head = read_content(plan, plan.graph.head(), log);
    std::string said = (is_blank(note) ? "" : fmt::format("\n{}\n", note)) + describe_other_requests(plan, log) +
                       describe_threads(plan, head, Threads::outstanding, log) +
                       section("Edits", describe_edits(sent, head)) + section("Findings", describe_findings(plan));
    if (is_approved) return "# The plan is approved\n" + said;
    // With no other reason, what is wrong must be the agent's answer to a thread that was left open.
    if (said.empty()) said = describe_threads(plan, head, Threads::all_open, log);
    return "# Changes are requested\n\nThe plan is not approved, so do not start on it. " +
           (said.empty() ? "No reason was given: ask what should change.\n"
                         : "Revise it to answer each point below, and submit the whole plan again.\n" + said);
}

}  // namespace stemma
