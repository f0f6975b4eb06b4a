#include "comments/notices.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/time.hpp"
#include "comments/mentions.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

class NoticeList {
public:
    NoticeList(const SessionState& state, const Event& event, const NoticePeople& people)
        : state_(state), event_(event), people_(people) {}

    void operator()(const CommentAdded& added) {
        about(added.artifact_id, added.comment_id, added.text);
        add_mentions(added.text);
        add(account_in(state_.author), NoticeKind::comment);
        const Version& first = state_.find_artifact(added.artifact_id)->graph.versions().front();
        if (first.transform.type == Author::human) add(account_in(first.author), NoticeKind::comment);
    }

    void operator()(const CommentReplied& replied) {
        const ArtifactId& artifact_id = state_.artifact_with(replied.comment_id)->id;
        about(artifact_id, replied.comment_id, replied.text);
        add_mentions(replied.text);
        for (const Comment::Message& message : state_.find_comment(replied.comment_id)->messages) {
            if (message.author.kind == ActorKind::person) add(account_in(message.author.name), NoticeKind::reply);
        }
    }

    void operator()(const ReviewRequested& requested) {
        if (requested.cancelled) return;
        about(requested.artifact_id, {}, {});
        for (const std::string& name : requested.reviewers) add(name, NoticeKind::review);
    }

    void operator()(const SignedOff& signed_off) {
        about(signed_off.artifact_id, {}, signed_off.text);
        if (signed_off.verdict == SignOffVerdict::request_changes) {
            for (const std::string& name : people_.askers) add(name, NoticeKind::changes_requested);
            add(account_in(state_.author), NoticeKind::changes_requested);
        }
        add_mentions(signed_off.text);
    }

    void operator()(const auto& /*concerns_nobody*/) {}

    std::vector<Notice> notices;

private:
    void about(const ArtifactId& artifact_id, const CommentId& comment_id, std::string_view text) {
        constexpr std::size_t excerpt_bytes = 200;
        const bool is_document = state_.find_document(artifact_id) != nullptr;
        common_ = {.seq = event_.seq,
                   .artifact_id = artifact_id,
                   .entry = {.id = event_.id,
                             .session_id = state_.id,
                             .by = event_.actor.name,
                             .at = to_iso(event_.at),
                             .excerpt = excerpt(one_line(text), excerpt_bytes),
                             .address = fmt::format("#/s/{}/{}{}", state_.id,
                                                    is_document ? "document/" + artifact_id : "ideas",
                                                    comment_id.empty() ? "" : "?comment=" + comment_id)}};
    }

    void add_mentions(std::string_view text) {
        for (const MemberMention& mention : find_mentions(text, people_.readers))
            add(mention.name, NoticeKind::mention);
    }

    void add(std::string_view account, NoticeKind kind) {
        if (account == event_.actor.name || !std::ranges::contains(people_.readers, account) ||
            std::ranges::contains(notices, account, &Notice::account))
            return;
        Notice& notice = notices.emplace_back(common_);
        notice.account = account;
        notice.entry.kind = kind;
    }

    const SessionState& state_;
    const Event& event_;
    const NoticePeople& people_;
    Notice common_;
};

template <typename... Payloads>
bool holds_one_of(const EventPayload& payload) {
    return (std::holds_alternative<Payloads>(payload) || ...);
}

}  // namespace

bool bears_on_notices(const Event& event) {
    return holds_one_of<CommentAdded, CommentReplied, ReviewRequested, SignedOff, RequestOverridden, SessionCompleted>(
        event.payload);
}

std::vector<Notice> notices_of(const SessionState& state, const Event& event, const NoticePeople& people) {
    NoticeList list(state, event, people);
    std::visit(list, event.payload);
    return std::move(list.notices);
}

bool still_stands(const SessionState& state, const Notice& notice) {
    const NoticeKind kind = notice.entry.kind;
    if (kind != NoticeKind::review && kind != NoticeKind::changes_requested) return true;
    const Document* document = state.find_document(notice.artifact_id);
    if (document == nullptr || state.completion) return false;
    if (kind == NoticeKind::review) {
        return std::ranges::any_of(document->review_requests, [&](const ReviewRequest& request) {
            return request.seq == notice.seq && request.reviewer == notice.account;
        });
    }
    return std::ranges::any_of(document->sign_offs,
                               [&](const SignOffRef& each) { return each.seq == notice.seq && each.blocks(); });
}

}  // namespace stemma
