#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session/limits.hpp"
#include "session/state.hpp"

// Reading a thread from the log, and what any thread must satisfy.
namespace stemma {

struct CommentThread {
    struct Message {
        MessageId id;
        Actor author;
        Timestamp at = 0;
        std::string text;
    };

    std::string quote;
    std::optional<std::string> replacement;
    std::vector<Message> messages;
};

[[nodiscard]] CommentThread read_thread(const Comment& comment, const EventReader& log);

[[nodiscard]] std::vector<const Comment*> all_comments(const Artifact& artifact);
[[nodiscard]] std::vector<const Comment*> open_comments(const Artifact& artifact);
/// Those of `ids` that the session has.
[[nodiscard]] std::vector<const Comment*> comments_named(const SessionState& state, std::span<const CommentId> ids);

/// The version that its suggestion became. Null if there is none, or if the head has gone back past it.
[[nodiscard]] const Comment::Effect* application_of(const Artifact& artifact, const Comment& comment);
/// What the model last made of its passage, on the same terms. Nor does it count once a person has undone that one
/// change. `place` is the comment's in the head.
[[nodiscard]] std::optional<CommentAnswered> answer_to(const Artifact& artifact, const Comment& comment,
                                                       const AnchorPlace& place, const EventReader& log);

// For what comes from a command, a file or a browser's copy.
[[nodiscard]] Result<> check_comment(const SessionState& state, const Limits& limits, const CommentAdded& added);
[[nodiscard]] Result<> check_reply(const SessionState& state, const Limits& limits, const CommentReplied& replied);
/// `content` is that of the comment's version.
[[nodiscard]] bool is_at_its_place(const CommentAdded& added, const Content& content);

}  // namespace stemma
