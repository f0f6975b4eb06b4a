#include "comments/thread.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

const Comment::Effect* last_in_head(const VersionGraph& graph, const std::vector<Comment::Effect>& effects) {
    if (effects.empty()) return nullptr;
    const std::vector<bool> in_head = graph.ancestry(graph.head().id);
    for (const Comment::Effect& effect : effects | std::views::reverse) {
        if (in_head[graph.index_of(effect.version_id)]) return &effect;
    }
    return nullptr;
}

/// Whether the passage reads as it did before the answer.
bool is_undone(const Artifact& artifact, const CommentAnswered& answer, const AnchorPlace& place,
               const EventReader& log) {
    if (!place.passage || place.passage->end - place.passage->begin != answer.before.size()) return false;
    const std::string body = read_content(artifact, artifact.graph.head(), log).body;
    const std::size_t begin = place.passage->begin;
    if (begin > body.size() || !std::string_view(body).substr(begin).starts_with(answer.before)) return false;
    // The model may only have added words beside it.
    const std::size_t lead = answer.after.find(answer.before);
    return lead > begin || !std::string_view(body).substr(begin - lead).starts_with(answer.after);
}

}  // namespace

CommentThread read_thread(const Comment& comment, const EventReader& log) {
    CommentThread thread;
    for (const Comment::Message& message : comment.messages) {
        Event event = log(message.seq);
        std::string& text = thread.messages.emplace_back(message.id, message.author, event.at).text;
        if (auto* added = std::get_if<CommentAdded>(&event.payload)) {
            thread.quote = std::move(added->quote);
            thread.replacement = std::move(added->replacement);
            text = std::move(added->text);
        } else {
            text = std::move(std::get<CommentReplied>(event.payload).text);
        }
    }
    return thread;
}

std::vector<const Comment*> all_comments(const Artifact& artifact) {
    std::vector<const Comment*> comments;
    comments.reserve(artifact.comments.size());
    for (const Comment& comment : artifact.comments) comments.push_back(&comment);
    return comments;
}

std::vector<const Comment*> open_comments(const Artifact& artifact) {
    std::vector<const Comment*> comments = all_comments(artifact);
    std::erase_if(comments, [](const Comment* comment) { return comment->is_resolved; });
    return comments;
}

std::vector<const Comment*> comments_named(const SessionState& state, std::span<const CommentId> ids) {
    std::vector<const Comment*> comments;
    for (const CommentId& id : ids) {
        if (const Comment* comment = state.find_comment(id)) comments.push_back(comment);
    }
    return comments;
}

const Comment::Effect* application_of(const Artifact& artifact, const Comment& comment) {
    return last_in_head(artifact.graph, comment.applications);
}

std::optional<CommentAnswered> answer_to(const Artifact& artifact, const Comment& comment, const AnchorPlace& place,
                                         const EventReader& log) {
    const Comment::Effect* answer = last_in_head(artifact.graph, comment.answers);
    if (answer == nullptr) return std::nullopt;
    auto answered = std::get<CommentAnswered>(log(answer->seq).payload);
    if (comment.is_on_title ? artifact.title() == answered.before : is_undone(artifact, answered, place, log))
        return std::nullopt;
    return answered;
}

Result<> check_comment(const SessionState& state, const Limits& limits, const CommentAdded& added) {
    const Artifact* artifact = state.find_artifact(added.artifact_id);
    if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (!added.version_id.empty() && artifact->graph.find(added.version_id) == nullptr)
        return refuse(ErrorCode::version_not_found);
    if (added.comment_id.empty() || state.find_comment(added.comment_id) != nullptr) return refuse(ErrorCode::id_taken);
    if (state.comment_places.size() >= max_comments) {
        return refuse(ErrorCode::too_large,
                      fmt::format("A session takes at most {} comments. Go on in a new one.", max_comments));
    }
    if (is_blank(added.quote)) return refuse(ErrorCode::blank_text, "The `quote` is empty. Select some text.");
    if (added.replacement == added.quote)
        return refuse(ErrorCode::blank_text, "The suggestion changes nothing. Write what should stand there instead.");
    return limits.check_comment(added.text, added.replacement ? Limits::Blank::allowed : Limits::Blank::refused)
        .and_then([&] { return limits.check_comment(added.quote); })
        .and_then([&] { return limits.check_comment(added.replacement.value_or(""), Limits::Blank::allowed); });
}

Result<> check_reply(const SessionState& state, const Limits& limits, const CommentReplied& replied) {
    const Comment* comment = state.find_comment(replied.comment_id);
    if (comment == nullptr) return refuse(ErrorCode::comment_not_found);
    if (comment->messages.size() >= max_thread_messages) {
        return refuse(ErrorCode::too_large,
                      fmt::format("A thread takes at most {} messages. Start another.", max_thread_messages));
    }
    return limits.check_comment(replied.text);
}

bool is_at_its_place(const CommentAdded& added, const Content& content) {
    if (added.is_on_title) return added.quote == content.title;
    const std::string_view body = content.body;
    return added.start <= body.size() && body.substr(added.start).starts_with(added.quote);
}

}  // namespace stemma
