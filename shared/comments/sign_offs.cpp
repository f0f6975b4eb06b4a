#include "comments/sign_offs.hpp"

#include <algorithm>
#include <ranges>

#include "comments/placer.hpp"
#include "comments/thread.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_noted_comments = 200;  // Of the open ones, and as many of the others.
constexpr std::size_t noted_quote_bytes = 100;
constexpr std::size_t noted_text_bytes = 400;

bool counts(const SessionState& state, const Document& document, const SignOffRef& sign_off) {
    return sign_off.verdict == SignOffVerdict::approve && !sign_off.is_replaced && !sign_off.is_imported &&
           document.has_text_of(sign_off.version_id) && is_independent(state, document, sign_off.author);
}

CommentNote note_of(const Document& document, const Comment& comment, const AnchorPlace& place,
                    const EventReader& log) {
    const auto added = std::get<CommentAdded>(log(comment.messages.front().seq).payload);
    const std::string said = is_blank(added.text) ? "Suggested: " + added.replacement.value_or("") : added.text;
    CommentNote note{.id = comment.id,
                     .author = comment.author().name,
                     .quote = excerpt(one_line(added.quote), noted_quote_bytes),
                     .text = excerpt(one_line(said), noted_text_bytes)};
    if (const auto answer = answer_to(document, comment, place, log))
        note.answered_in = document.graph.index_of(answer->version_id) + 1;
    if (!comment.is_resolved) return note;
    const Comment::Effect* applied = application_of(document, comment);
    note.outcome = applied == nullptr ? CommentOutcome::resolved : CommentOutcome::applied;
    note.settled_by = applied == nullptr ? comment.resolved_by : log(applied->seq).actor.name;
    return note;
}

}  // namespace

const SignOffRef* sign_off_by(const Document& document, std::string_view account) {
    const auto found = std::ranges::find_if(document.sign_offs, [&](const SignOffRef& each) {
        return !each.is_replaced && each.verdict != SignOffVerdict::withdraw && account_in(each.author) == account;
    });
    return found == document.sign_offs.end() ? nullptr : &*found;
}

bool is_independent(const SessionState& state, const Document& document, std::string_view account) {
    const Version& first = document.graph.versions().front();
    return account != state.author && (first.transform.type != Author::human || account != account_in(first.author));
}

std::size_t count_approvals(const SessionState& state, const Document& document) {
    return static_cast<std::size_t>(std::ranges::count_if(
        document.sign_offs, [&](const SignOffRef& each) { return counts(state, document, each); }));
}

std::vector<SignOffNote> read_sign_offs(const SessionState& state, const Document& document, const EventReader& log) {
    std::vector<SignOffNote> notes;
    for (const SignOffRef& each : document.sign_offs) {
        notes.push_back({.author = each.author,
                         .verdict = each.verdict,
                         .version_id = each.version_id,
                         .version_number = document.graph.index_of(each.version_id) + 1,
                         .text = std::get<SignedOff>(log(each.seq).payload).text,
                         .is_current = document.has_text_of(each.version_id),
                         .is_replaced = each.is_replaced,
                         .is_imported = each.is_imported,
                         .counts = counts(state, document, each)});
        if (each.override_seq == 0) continue;
        const Event overridden = log(each.override_seq);
        notes.back().overridden_by = overridden.actor.name;
        notes.back().override_reason = std::get<RequestOverridden>(overridden.payload).reason;
    }
    return notes;
}

std::optional<Discussion> discussion_of(const SessionState& state, const Document& document,
                                        std::size_t required_approvals, const EventReader& log) {
    if (required_approvals == 0 && document.sign_offs.empty() && document.review_requests.empty() &&
        document.comments.empty())
        return std::nullopt;
    Discussion discussion{required_approvals, read_sign_offs(state, document, log)};
    for (SignOffNote& note : discussion.sign_offs) note.text = excerpt(one_line(note.text), noted_text_bytes);
    for (const ReviewRequest& request : document.review_requests) discussion.awaited.push_back(request.reviewer);
    const std::vector<AnchorPlace> places = CommentPlacer().place(document, document.graph.head(), log);
    for (const auto& [comment, place] : std::views::zip(document.comments, places)) {
        std::size_t& count = comment.is_resolved ? discussion.settled_comments : discussion.open_comments;
        if (++count <= max_noted_comments) discussion.comments.push_back(note_of(document, comment, place, log));
    }
    return discussion;
}

}  // namespace stemma
