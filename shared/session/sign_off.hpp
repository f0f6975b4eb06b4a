#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "session/comment.hpp"

// What people say of a document as a whole: its commands, its events, and what a session and a handoff keep of it.
namespace stemma {

inline constexpr std::size_t max_required_approvals = 5;
inline constexpr std::size_t max_sign_offs_each = 200;  ///< Of one person on one document.
inline constexpr std::size_t max_reviewers = 100;

enum class SignOffVerdict { approve, request_changes, withdraw };
constexpr auto names_of(SignOffVerdict /*unused*/) { return std::array{"approve", "request_changes", "withdraw"}; }

/// Replaces the sender's earlier one. An approval is refused unless its version says what the head says.
struct SignOff : VersionCommand {
    static constexpr std::string_view type = "sign_off";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    SignOffVerdict verdict = SignOffVerdict::withdraw;
    std::string text;

    void fields(this auto& self, auto& field) {
        self.VersionCommand::fields(field);
        field("verdict", self.verdict, required);
        field("text", self.text);
    }
};

/// A project's owner sets somebody's request for changes aside.
struct OverrideRequest : ByPerson {
    static constexpr std::string_view type = "override_request";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
    ArtifactId artifact_id;
    std::string requester;
    std::string reason;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("requester", self.requester, required);
        field("reason", self.reason, required);
    }
};

/// Asks members to sign off, or ceases to.
struct RequestReview : ByPerson {
    static constexpr std::string_view type = "request_review";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    ArtifactId artifact_id;
    std::vector<std::string> reviewers;
    bool cancel = false;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("reviewers", self.reviewers, required);
        field("cancel", self.cancel);
    }
};

/// A fork is given the requests for changes that stand, whenever they were made.
struct SignedOff {
    static constexpr std::string_view type = "brainstorm_signed_off";
    static constexpr EventTraits traits{Searched::no,   Forked::no,     Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    VersionId version_id;
    SignOffVerdict verdict = SignOffVerdict::withdraw;
    std::string text;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("version_id", self.version_id);
        field("verdict", self.verdict);
        field("text", self.text);
    }
};

struct RequestOverridden {
    static constexpr std::string_view type = "brainstorm_request_overridden";
    static constexpr EventTraits traits{Searched::no,   Forked::no,     Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    std::string requester;
    std::string reason;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("requester", self.requester);
        field("reason", self.reason);
    }
};

struct ReviewRequested {
    static constexpr std::string_view type = "brainstorm_review_requested";
    static constexpr EventTraits traits{Searched::no,  Forked::no,    Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    std::vector<std::string> reviewers;
    bool cancelled = false;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("reviewers", self.reviewers);
        field("cancelled", self.cancelled);
    }
};

/// A sign-off as a session remembers it. Its texts stay in the log.
struct SignOffRef {
    std::string author;
    SignOffVerdict verdict = SignOffVerdict::withdraw;
    VersionId version_id;
    Seq seq = 0;               ///< Of its `SignedOff`.
    Seq override_seq = 0;      ///< Of its `RequestOverridden`, if there is one.
    bool is_replaced = false;  ///< By a later one of the same person.
    bool is_imported = false;  ///< It came with a file or a fork.

    [[nodiscard]] bool blocks() const {
        return verdict == SignOffVerdict::request_changes && !is_replaced && override_seq == 0;
    }
};

/// It lasts until the reviewer approves or requests changes.
struct ReviewRequest {
    std::string reviewer;
    std::string asked_by;
    Seq seq = 0;

    void fields(this auto& self, auto& field) {
        field("reviewer", self.reviewer);
        field("asked_by", self.asked_by);
        field("seq", self.seq);
    }
};

/// A sign-off in full, as things stand with the document.
struct SignOffNote {
    std::string author;
    SignOffVerdict verdict = SignOffVerdict::withdraw;
    VersionId version_id;
    std::size_t version_number = 0;
    std::string text;
    bool is_current = false;  ///< It is of the text that the document has.
    bool is_replaced = false;
    bool is_imported = false;
    bool counts = false;  ///< Towards the required approvals.
    std::string overridden_by;
    std::string override_reason;

    void fields(this auto& self, auto& field) {
        field("author", self.author);
        field("verdict", self.verdict);
        field("version_id", self.version_id);
        field("version_number", self.version_number);
        field("text", self.text);
        field("current", self.is_current);
        field("replaced", self.is_replaced);
        field("imported", self.is_imported);
        field("counts", self.counts);
        field("overridden_by", self.overridden_by);
        field("override_reason", self.override_reason);
    }
};

enum class CommentOutcome { open, resolved, applied };
constexpr auto names_of(CommentOutcome /*unused*/) { return std::array{"open", "resolved", "applied"}; }

/// A thread in brief.
struct CommentNote {
    CommentId id;
    std::string author;
    std::string quote;
    std::string text;
    CommentOutcome outcome = CommentOutcome::open;
    std::string settled_by;
    std::size_t answered_in = 0;  ///< The number of the model's version that answered it, if one did.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("author", self.author);
        field("quote", self.quote);
        field("text", self.text);
        field("outcome", self.outcome);
        field("settled_by", self.settled_by);
        field("answered_in", self.answered_in);
    }
};

/// What people had said of a document when it was handed off.
struct Discussion {
    std::size_t required_approvals = 0;
    std::vector<SignOffNote> sign_offs;  ///< The oldest first.
    std::vector<std::string> awaited;    ///< Those who were asked for a review, and gave none.
    std::vector<CommentNote> comments;   ///< Of very many, only the first that are open and the first that are not.
    std::size_t open_comments = 0;
    std::size_t settled_comments = 0;

    void fields(this auto& self, auto& field) {
        field("required_approvals", self.required_approvals);
        field("sign_offs", self.sign_offs);
        field("awaited", self.awaited);
        field("comments", self.comments);
        field("open_comments", self.open_comments);
        field("settled_comments", self.settled_comments);
    }
};

}  // namespace stemma
