// Threads. A completed session takes these too, as it does edits: one may have been written before the Yes.

#include <algorithm>

#include "comments/placer.hpp"
#include "comments/thread.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

/// Sets where the comment stands in `content`. A suggestion replaces the white space around its quote too.
Result<> locate(CommentAdded& added, const Content& content, std::optional<std::size_t> start) {
    const auto passage = find_passage(content.body, added.quote, start.value_or(std::string::npos));
    if (!passage) {
        if (trim(added.quote) != content.title) return refuse(ErrorCode::text_not_found);
        added.is_on_title = true;
        added.quote = content.title;
    } else if (added.replacement) {
        added.start = passage->begin - place_of(trim(added.quote), added.quote).begin;
    } else {
        added.start = passage->begin;
        added.quote = passage->of(content.body);
    }
    return {};
}

/// From a text that the relay never had, to the head. A thread that cannot follow is kept, detached.
void carry_to_head(const DecideContext& ctx, const Artifact& artifact, CommentAdded& added, const Content& seen) {
    const VersionText head = head_text(ctx, artifact);
    const Carried carried =
        added.is_on_title
            ? Carried{seen.title == head.content.title ? Carried::Status::kept : Carried::Status::gone}
            : carry(Alignment(seen.body, head.content.body), {added.start, added.start + added.quote.size()});
    added.version_id = carried.is_kept() ? head.id : VersionId();
    added.start = carried.place.begin;
}

Content with_suggestion(const DecideContext& ctx, const Artifact& artifact, const Comment& comment, Passage passage) {
    const Content before = head_text(ctx, artifact).content;
    const std::string replacement = read_thread(comment, ctx.context.log).replacement.value_or("");
    if (comment.is_on_title) return {one_line(replacement), before.body};
    Content after = before;
    after.body.replace(passage.begin, passage.end - passage.begin, replacement);
    if (ctx.state.find_document(artifact.id) != nullptr) after.title = title_after(before, after.body);
    return after;
}

}  // namespace

Result<EventPayloads> decide(const DecideContext& ctx, const AddComment& add) {
    const auto found = require_artifact(ctx.state, add.artifact_id);
    if (!found) return propagate(found);
    const Artifact& artifact = **found;
    const Version* version = artifact.graph.find(add.version_id);
    if (version == nullptr && !add.version_text) return refuse(ErrorCode::version_not_found);
    CommentAdded added{.comment_id = CommentId(ctx.command_id),
                       .artifact_id = artifact.id,
                       .version_id = version == nullptr ? VersionId() : version->id,
                       .quote = normalize_text(add.quote),
                       .text = normalize_text(trim_lines(add.text)),
                       .replacement = add.replacement.transform(normalize_text)};
    if (const auto fits = check_comment(ctx.state, ctx.context.limits, added); !fits) return propagate(fits);

    const Content seen =
        version == nullptr ? add.version_text.value_or(Content{}) : read_content(artifact, *version, ctx.context.log);
    if (const auto fits = check_limits(ctx.state, ctx.context.limits, artifact, seen); version == nullptr && !fits)
        return propagate(fits);
    if (const auto located = locate(added, seen, add.start); !located) return propagate(located);
    if (version == nullptr) carry_to_head(ctx, artifact, added, seen);
    // Its quote may have been trimmed to what it suggests.
    return check_comment(ctx.state, ctx.context.limits, added).transform([&] { return EventPayloads{added}; });
}

Result<EventPayloads> decide(const DecideContext& ctx, const ReplyComment& reply) {
    const CommentReplied replied{reply.comment_id, MessageId(ctx.command_id), normalize_text(trim_lines(reply.text))};
    return check_reply(ctx.state, ctx.context.limits, replied).transform([&] { return EventPayloads{replied}; });
}

Result<EventPayloads> decide(const DecideContext& ctx, const ResolveComment& resolve) {
    const Comment* comment = ctx.state.find_comment(resolve.comment_id);
    if (comment == nullptr) return refuse(ErrorCode::comment_not_found);
    return may_resolve(*comment, ctx.context.actor.name, ctx.context.role).transform([&] {
        return comment->is_resolved == resolve.resolved ? EventPayloads{}
                                                        : EventPayloads{CommentResolved{comment->id, resolve.resolved}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const ApplyComment& apply) {
    const Comment* comment = ctx.state.find_comment(apply.comment_id);
    if (comment == nullptr) return refuse(ErrorCode::comment_not_found);
    const Artifact& artifact = *ctx.state.artifact_with(comment->id);
    const Version& head = artifact.graph.head();
    const AnchorPlace place = place_comments(artifact, std::array{comment}, head, ctx.context.log).front();
    if (const auto allowed = may_apply(artifact, *comment, place); !allowed) return propagate(allowed);

    // Named after the head, so that a browser's version and the relay's share an id only if they share a text.
    const NewVersion draft{derive_id(ctx.command_id, "applied to " + head.id),
                           with_suggestion(ctx, artifact, *comment, place.passage.value_or(Passage{})),
                           {.name = std::string(applied_suggestion)}};
    return edit_by_hand(ctx, artifact, head, draft).transform([&](EventPayloads payloads) {
        payloads.emplace_back(CommentApplied{comment->id, draft.id});
        return payloads;
    });
}

}  // namespace stemma::rules
