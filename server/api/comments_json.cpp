#include "api/comments_json.hpp"

#include <ranges>

#include "comments/thread.hpp"

namespace stemma {
namespace {

Json thread_to_json(const Artifact& artifact, const Comment& comment, const AnchorPlace& place,
                    const EventReader& log) {
    const CommentThread thread = read_thread(comment, log);
    Json messages = Json::array();
    for (const auto& [id, author, at, text] : thread.messages) {
        messages.push_back({{"id", id},
                            {"author", author.name},
                            {"author_kind", name_of(author.kind)},
                            {"at", to_iso(at)},
                            {"text", text}});
    }
    const Passage passage = place.passage.value_or(Passage{});
    Json json{{"id", comment.id},
              {"artifact_id", artifact.id},
              {"quote", thread.quote},
              {"start", passage.begin},
              {"end", passage.end},
              {"state", comment.is_resolved ? "resolved" : "open"},
              {"detached", !place.passage},
              {"reworded", place.is_reworded},
              {"on_title", comment.is_on_title},
              {"messages", std::move(messages)}};
    if (thread.replacement) json["replacement"] = *thread.replacement;
    if (comment.is_resolved) json["resolved_by"] = comment.resolved_by;
    if (const Comment::Effect* applied = application_of(artifact, comment)) json["applied_in"] = applied->version_id;
    if (const auto answer = answer_to(artifact, comment, place, log))
        json["answer"] = {{"version_id", answer->version_id}, {"before", answer->before}, {"after", answer->after}};
    return json;
}

}  // namespace

Json comments_to_json(const SessionLog& log) {
    Json comments = Json::array();
    const auto add = [&](const Artifact& artifact) {
        for (const auto& [comment, place] : std::views::zip(artifact.comments, log.place_comments(artifact)))
            comments.push_back(thread_to_json(artifact, comment, place, log.reader()));
    };
    for (const Document& document : log.state().documents) add(document);
    for (const Idea& idea : log.state().ideas) add(idea);
    return comments;
}

}  // namespace stemma
