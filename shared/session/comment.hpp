#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "lineage/anchor_tracker.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

// Threads on an idea or a document: their commands, their events, and what a session remembers of them.
namespace stemma {

inline constexpr std::size_t max_comments = 5000;        ///< In a session.
inline constexpr std::size_t max_thread_messages = 200;  ///< The comment and its replies.
inline constexpr std::size_t max_comments_at_once = 100;
/// Of the version that a suggestion becomes.
inline constexpr std::string_view applied_suggestion = "apply_comment";

/// About the version that a person was reading.
struct VersionCommand : ByPerson {
    ArtifactId artifact_id;
    VersionId version_id;
    /// What that version says, if a browser has worked it out ahead of the relay, which may never make the same.
    std::optional<Content> version_text;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("version_id", self.version_id, required);
        field("version_text", self.version_text);
    }
};

/// Its id becomes the comment's.
struct AddComment : VersionCommand {
    static constexpr std::string_view type = "add_comment";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    std::string quote;                 ///< A passage of the body, or the title.
    std::optional<std::size_t> start;  ///< In UTF-8 bytes, to tell equal passages apart.
    std::string text;                  ///< May be blank in a suggestion.
    std::optional<std::string> replacement;

    void fields(this auto& self, auto& field) {
        self.VersionCommand::fields(field);
        field("quote", self.quote, required);
        field("start", self.start);
        field("text", self.text);
        field("replacement", self.replacement);
    }
};

struct ReplyComment : ByPersonOrAgent {
    static constexpr std::string_view type = "reply_comment";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    CommentId comment_id;
    std::string text;

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id, required);
        field("text", self.text, required);
    }
};

struct ResolveComment : ByPerson {
    static constexpr std::string_view type = "resolve_comment";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    CommentId comment_id;
    bool resolved = true;  ///< False reopens it.

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id, required);
        field("resolved", self.resolved);
    }
};

/// Puts a suggestion into the head, as a hand edit, and resolves its thread.
struct ApplyComment : ByPerson {
    static constexpr std::string_view type = "apply_comment";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    CommentId comment_id;

    void fields(this auto& self, auto& field) { field("comment_id", self.comment_id, required); }
};

/// Has the model answer some of an artifact's comments, in one edit.
struct SendComments : ByPerson {
    static constexpr std::string_view type = "send_comments";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;
    std::vector<CommentId> comment_ids;  ///< By default, all that are open.
    std::string requirements;            ///< What the sender adds to them.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("comment_ids", self.comment_ids);
        field("requirements", self.requirements);
    }
};

struct CommentAdded {
    static constexpr std::string_view type = "brainstorm_comment_added";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    CommentId comment_id;
    ArtifactId artifact_id;
    VersionId version_id;  ///< Empty if the passage was only ever in a browser, so that the thread is detached.
    std::size_t start = 0;
    bool is_on_title = false;
    std::string quote;
    std::string text;
    std::optional<std::string> replacement;

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id);
        field("artifact_id", self.artifact_id);
        field("version_id", self.version_id);
        field("start", self.start);
        field("on_title", self.is_on_title);
        field("quote", self.quote);
        field("text", self.text);
        field("replacement", self.replacement);
    }
};

struct CommentReplied {
    static constexpr std::string_view type = "brainstorm_comment_replied";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    CommentId comment_id;
    MessageId message_id;
    std::string text;

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id);
        field("message_id", self.message_id);
        field("text", self.text);
    }
};

struct CommentResolved {
    static constexpr std::string_view type = "brainstorm_comment_resolved";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::no, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    CommentId comment_id;
    bool resolved = true;

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id);
        field("resolved", self.resolved);
    }
};

/// Follows the version that the suggestion became, and credits it to whoever suggested it.
struct CommentApplied {
    static constexpr std::string_view type = "brainstorm_comment_applied";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::no, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    CommentId comment_id;
    VersionId version_id;

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id);
        field("version_id", self.version_id);
    }
};

/// The model was sent the comment, and its edit changed the comment's passage.
struct CommentAnswered {
    static constexpr std::string_view type = "brainstorm_comment_answered";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::no, Restored::no,
                                        Published::yes, Projected::no, Billed::no};
    CommentId comment_id;
    VersionId version_id;
    std::string before;
    std::string after;  ///< Empty if the passage was deleted.

    void fields(this auto& self, auto& field) {
        field("comment_id", self.comment_id);
        field("version_id", self.version_id);
        field("before", self.before);
        field("after", self.after);
    }
};

/// A thread. Its texts stay in the log: comments/thread.hpp reads them.
struct Comment {
    struct Message {
        MessageId id;
        Seq seq = 0;  ///< Of its `CommentAdded` or `CommentReplied`.
        Actor author;
    };
    /// A version that came of the thread. It counts only while it leads to the head, so an undo takes it back.
    struct Effect {
        VersionId version_id;
        Seq seq = 0;  ///< Of its `CommentApplied` or `CommentAnswered`.
    };

    CommentId id;
    Anchor anchor;
    bool is_on_title = false;
    bool is_suggestion = false;
    std::vector<Message> messages;  ///< The comment, then its replies.
    bool is_resolved = false;
    std::string resolved_by;
    std::vector<Effect> applications;
    std::vector<Effect> answers;

    [[nodiscard]] const Actor& author() const { return messages.front().author; }
};

}  // namespace stemma
