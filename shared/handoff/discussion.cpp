// The part of a handoff's record that tells what people said.

#include <fmt/format.h>

#include "handoff/package.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

std::string deed_of(const SignOffNote& note) {
    switch (note.verdict) {
        case SignOffVerdict::approve: return fmt::format("approved version {}", note.version_number);
        case SignOffVerdict::request_changes:
            return fmt::format("requested changes to version {}", note.version_number);
        case SignOffVerdict::withdraw: break;
    }
    return "withdrew their sign-off";
}

std::string_view standing_of(const SignOffNote& note) {
    if (note.verdict == SignOffVerdict::withdraw) return "";
    if (note.is_replaced) return " (replaced below)";
    if (note.verdict != SignOffVerdict::approve) return "";
    if (!note.is_current) return " (not the reviewed text)";
    if (note.is_imported) return " (imported, so not counted)";
    return note.counts ? ", the reviewed text" : ", the reviewed text (as its author, so not counted)";
}

std::string sign_off_lines(const SignOffNote& note, RecordDetail detail) {
    const bool shows_text = detail == RecordDetail::all && !note.text.empty();
    std::string lines = fmt::format("- {} {}{}{}\n", markdown_line(note.author), deed_of(note), standing_of(note),
                                    shows_text ? ": " + markdown_line(note.text) : ".");
    if (!note.overridden_by.empty()) {
        lines += fmt::format("  - Overridden by {}: {}\n", markdown_line(note.overridden_by),
                             markdown_line(note.override_reason));
    }
    return lines;
}

std::string sign_off_section(const Discussion& discussion, RecordDetail detail) {
    std::string list;
    for (const SignOffNote& note : discussion.sign_offs) {
        if (detail == RecordDetail::all || !note.is_replaced) list += sign_off_lines(note, detail);
    }
    for (const std::string& name : discussion.awaited)
        list += fmt::format("- {} was asked for a review, and had not answered.\n", markdown_line(name));
    if (discussion.required_approvals > 0)
        list.insert(0, fmt::format("Approvals required: {}.\n\n", discussion.required_approvals));
    return list.empty() ? "" : "\n## Sign-off\n\n" + list;
}

std::string comment_lines(const CommentNote& note) {
    std::string lines = fmt::format("- {}, on “{}”: {}\n", markdown_line(note.author), markdown_line(note.quote),
                                    markdown_line(note.text));
    if (note.answered_in > 0) lines += fmt::format("  - The model changed this in version {}.\n", note.answered_in);
    if (note.outcome == CommentOutcome::open) return lines;
    return lines + fmt::format("  - {} by {}.\n", note.outcome == CommentOutcome::applied ? "Applied" : "Resolved",
                               markdown_line(note.settled_by));
}

std::string comment_list(const Discussion& discussion, bool is_open) {
    std::size_t left = is_open ? discussion.open_comments : discussion.settled_comments;
    std::string list;
    for (const CommentNote& note : discussion.comments) {
        if ((note.outcome == CommentOutcome::open) != is_open) continue;
        list += comment_lines(note);
        --left;
    }
    if (list.empty()) return "";
    if (left > 0) list += fmt::format("- And {} more, which the session has.\n", left);
    return fmt::format("\n### {}\n\n{}", is_open ? "Still open" : "Resolved or applied", list);
}

std::string comments_section(const Discussion& discussion, RecordDetail detail) {
    if (discussion.comments.empty()) return "";
    const std::string section = fmt::format("\n## Comments\n\n{} still open, {} resolved or applied.\n",
                                            discussion.open_comments, discussion.settled_comments);
    return detail == RecordDetail::all ? section + comment_list(discussion, true) + comment_list(discussion, false)
                                       : section;
}

}  // namespace

std::string discussion_sections(const Discussion& discussion, RecordDetail detail) {
    return sign_off_section(discussion, detail) + comments_section(discussion, detail);
}

}  // namespace stemma
