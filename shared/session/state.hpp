#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lineage/graph.hpp"
#include "session/event.hpp"

// A session, folded from its log. It stays small: texts are read from the log when they are needed.
namespace stemma {

struct MessageRef {
    MessageId id;
    Role role = Role::user;
    Seq seq = 0;       ///< Of its `MessageSent` or `ReplyEnded`.
    Seq turn_seq = 0;  ///< Of the `TurnStarted` that took or produced it; 0 while it is queued.
    Usage usage;
    bool replaced = false;  ///< By a regenerated reply. It is kept, and no model sees it.
};

struct SummaryRef {
    Seq seq = 0;  ///< Of its `ConversationSummarised`.
    std::size_t covers = 0;
    MessageId message_id;  ///< The reply that needed the room.
};

struct Turn {
    MessageId message_id;
    Seq seq = 0;  ///< Of its `TurnStarted`.
    TurnKind kind = TurnKind::chat;
    DocType doc_type = DocType::design;
    VersionId rewrites;
    std::vector<VersionRef> ideas;
    std::optional<ChapterBrief> chapter;  ///< What a document turn writes, or what is to follow a chat turn.
    bool stopping = false;
    std::optional<ReplyEnding> ending;  ///< Missing while it runs.
    Usage usage;
};

struct TaskState {
    Task task;
    bool stopping = false;
    std::optional<Error> error;
    std::optional<Content> proposal;
    bool has_old_decisions = false;  ///< They have changed since it started.
    std::string unused;              ///< See `TaskEnded`.
};

/// The head became another version.
struct HeadChange {
    Seq seq = 0;
    std::size_t from = 0;  ///< The index in the graph of the one that it had been.
};

/// A decision as it was until it was edited or removed.
struct PastDecision {
    Decision decision;
    Seq until = 0;
};

/// An idea or a document.
struct Artifact {
    ArtifactId id;
    Timestamp created_at = 0;
    VersionGraph graph;
    std::vector<VersionRef> sources;  ///< Its parents in other artifacts: what it combines or expands.
    Locks locks;
    std::vector<Seq> lock_changes;       ///< Of its `LocksChanged`.
    std::vector<Seq> proposals;          ///< Of the `TaskEnded` that proposed merges of it.
    std::string moved_by;                ///< Who made an older version the head, if that was the last change.
    VersionId shown;                     ///< The version that the conversation's model last saw or wrote.
    VersionId passed_over;               ///< The version that a briefing had no room for. It is told once it is named.
    std::optional<TaskState> last_task;  ///< The last one on it that has ended.
    std::vector<Comment> comments;       ///< The oldest first.
    std::vector<HeadChange> head_changes;

    [[nodiscard]] const std::string& title() const { return graph.head().title; }
    /// Whether the head says what that version says. The version must be one of its own.
    [[nodiscard]] bool has_text_of(const VersionId& version_id) const {
        return graph.at(version_id).fingerprint == graph.head().fingerprint;
    }
    /// The head just after that event. Before the artifact was made, its first version.
    [[nodiscard]] const Version& head_at(Seq seq) const;
};

struct Idea : Artifact {
    CollectionId collection_id;
    std::size_t index = 0;  ///< In its collection. Hiding an idea changes no index.
    bool starred = false;
    bool hidden = false;
    Seq hidden_at = 0;
    std::vector<std::size_t> judged_documents;  ///< The indices of those with a verdict that rests on it.
    CardMarks marks;
};

/// Ideas that were born together.
struct Collection {
    CollectionId id;
    Timestamp created_at = 0;
    Author author = Author::human;
    std::string brief;
    MessageId message_id;        ///< The reply that asked for them.
    std::size_t first_idea = 0;  ///< They lie side by side in the session's ideas.
    std::size_t size = 0;
};

struct Document : Artifact {
    DocType type = DocType::design;
    std::string path;
    std::string asked_path;
    FileState file;
    bool found_on_disk = false;  ///< Its file was there before it, and so is not Stemma's to remove.
    Timestamp synced_at = 0;     ///< When `file` last changed.
    VersionId released;          ///< The version that the running handoff has yet to put in the file.
    Fingerprint basis;           ///< Stands for the session's decisions and checklist.
    std::map<std::pair<Fingerprint, Fingerprint>, Gate>
        gates;                          ///< By the text's fingerprint and the basis that each belongs to.
    Gate last_verdict;                  ///< Of whichever text was last judged; `unreviewed` if none was.
    Seq gate_asked_at = 0;              ///< When a review of it was last started or skipped.
    std::vector<SignOffRef> sign_offs;  ///< The oldest first, with those that were replaced.
    std::vector<ReviewRequest> review_requests;
    std::vector<PlanRound> rounds;  ///< Of a plan that an agent sent to this relay.
    std::vector<Fingerprint> dropped_findings;
    std::vector<Seq> confirmations;  ///< Of its `DocumentConfirmed`.
    /// What its references are compared with: the code at its latest verdict or handoff. Null before either, and git's
    /// history then gives the base.
    std::shared_ptr<const ReferenceBase> base;
    Implementation implementation;

    /// The gate of the head's text, as things stand, with any blockers that are not known to be fixed.
    [[nodiscard]] Gate gate() const;
    /// Whether the text is blocked, or has been changed since it was and not yet reviewed again.
    [[nodiscard]] bool shows_blockers() const;
    /// Whether an edit is left on a branch. The text that a paused file holds is one too, and does not count.
    [[nodiscard]] bool has_conflict() const;
    [[nodiscard]] Seq last_attended_at() const { return std::max(graph.head().seq, gate_asked_at); }
};

struct RunningReview {
    const Document& document;
    const Gate& gate;
};

enum class HandoffStatus { pending, created, failed };
constexpr auto names_of(HandoffStatus /*unused*/) { return std::array{"pending", "created", "failed"}; }

struct HandoffAttempt {
    Handoff handoff;
    Timestamp created_at = 0;
    HandoffStatus status = HandoffStatus::pending;
    std::optional<Error> error;
    Delivery delivery;
    bool imported = false;  ///< It was made elsewhere, and is only history here.
};

enum class SessionStatus { active, ready_for_handoff, completed, failed };
constexpr auto names_of(SessionStatus /*unused*/) {
    return std::array{"active", "ready_for_handoff", "completed", "failed"};
}

struct SessionState {
    SessionId id;
    Seq seq = 0;  ///< Of the last event; 0 until the session is created.
    ProjectId project_id;
    std::string topic;
    std::string playbook;
    std::string feature_path;
    Timestamp created_at = 0;
    Timestamp updated_at = 0;
    Phase phase = Phase::understand;
    bool is_example = false;
    SessionId forked_from;
    bool fork_left_edits = false;  ///< Until the fork's first message.
    std::string author;
    bool is_private = false;
    Usage usage;  ///< Of all its model calls.

    std::vector<MessageRef> messages;  ///< In the order in which the model met them.
    std::vector<MessageRef> queue;     ///< Waiting for the running turn or, when none runs, held.
    std::vector<MessageRef> dropped;   ///< From the queue, never to be sent.
    std::optional<Turn> last_turn;
    std::vector<SummaryRef> summaries;  ///< Each takes in the one before.
    std::string driver_session_id;

    Fingerprint checklist;
    std::vector<Decision> decisions;
    std::vector<PastDecision> past_decisions;  ///< The oldest first.
    std::vector<Supersession> supersessions;   ///< Of those of them that no longer hold.
    std::string notes;                         ///< Pinned to the project.
    std::string guidance;
    std::string focus;
    Checkout checkout;
    struct ProjectMap {
        std::string focus;
        std::string text;
        Seq told_at = 0;  ///< The event whose briefing held it; 0 until one has.
    } map;
    /// Which of those the model has yet to be told of.
    struct PendingContext {
        bool decisions = false;
        bool notes = false;
        bool guidance = false;
        bool place = false;       ///< The focus and the checkout.
        bool everything = false;  ///< It has lost what it was told.
    } pending_context;
    std::unordered_map<AnyId, Seq> contexts;  ///< Each job's `ContextGiven`.
    std::vector<Seq> chat_contexts;           ///< Those of chat turns. Each holds until the next.
    std::vector<ArtifactId> numbering;        ///< The ideas that the model knows as 1, 2, 3...

    std::vector<Collection> collections;
    std::vector<Idea> ideas;
    std::unordered_map<ArtifactId, std::size_t> idea_indices;
    std::vector<std::size_t> idea_order;  ///< Those indices, as the cards stand on the board.
    std::vector<IdeaComparison> comparisons;
    std::optional<TaskState> last_comparing;     ///< The last `compare` task that has ended.
    std::vector<CardProposal> proposed_cards;    ///< Those that wait for a person.
    std::vector<std::string> settled_proposals;  ///< The titles of those that no longer do.
    bool has_settled_since_request = false;      ///< Any, since cards were last asked for.
    std::optional<TaskState> last_proposing;     ///< The last `propose_cards` task that has ended.
    /// Each comment's artifact, and its index there.
    std::unordered_map<CommentId, std::pair<ArtifactId, std::size_t>> comment_places;
    std::vector<TaskState> tasks;              ///< Those that are running.
    std::optional<TaskState> last_generation;  ///< The last `generate` or `combine` task that has ended.
    std::vector<Document> documents;
    std::vector<std::size_t> chapter_order;                  ///< The manuscript, as places in `documents`.
    std::unordered_map<Fingerprint, Seq> chapter_summaries;  ///< The `ChapterSummarised` of each text.
    std::optional<SpecDraft> spec_draft;                     ///< The last one that has ended, until a decision changes.
    std::vector<HandoffAttempt> handoffs;
    std::optional<SessionCompleted> completion;
    std::vector<std::string> import_warnings;
    std::unordered_set<CommandId> put_back;  ///< The ids of every `WorkPutBack`.

    [[nodiscard]] SessionStatus status() const;
    [[nodiscard]] const Turn* running_turn() const;
    /// Whether the last reply was cut short, so that it can be retried.
    [[nodiscard]] bool can_retry() const;
    /// Whether the conversation ends with a reply to a message, which could be answered afresh.
    [[nodiscard]] bool can_regenerate() const;
    /// Whether the conversation ends with the model's question.
    [[nodiscard]] bool awaits_answer() const { return last_turn && last_turn->ending == ReplyEnding::question; }
    /// The last message that the model was given. Null if there is none.
    [[nodiscard]] const MessageRef* last_question() const;
    /// How many messages the model knows only from a summary.
    [[nodiscard]] std::size_t summarised() const { return summaries.empty() ? 0 : summaries.back().covers; }
    /// Null for a decision that holds.
    [[nodiscard]] const Supersession* supersession_of(const DecisionId& decision_id) const;
    /// Those that are not superseded: the ones that a model keeps to.
    [[nodiscard]] std::vector<Decision> decisions_in_force() const;
    [[nodiscard]] const Artifact* find_artifact(const ArtifactId& artifact_id) const;
    [[nodiscard]] const Idea* find_idea(const ArtifactId& artifact_id) const;
    [[nodiscard]] const Comment* find_comment(const CommentId& comment_id) const;
    [[nodiscard]] const Artifact* artifact_with(const CommentId& comment_id) const;
    /// The requests for changes that close a document's gate: its own, and those on another that it is a copy of.
    [[nodiscard]] std::vector<const SignOffRef*> change_requests(const Document& document) const;
    [[nodiscard]] const Collection* find_collection(const CollectionId& collection_id) const;
    [[nodiscard]] const IdeaComparison* find_comparison(const ComparisonId& comparison_id) const;
    /// The ideas that are not hidden, in the board's order. The first is number 1, on screen and to the model.
    [[nodiscard]] std::vector<ArtifactId> visible_ideas() const;
    /// That number for each of `ideas`, and 0 for one that is hidden.
    [[nodiscard]] std::vector<std::size_t> idea_numbers() const;
    [[nodiscard]] const TaskState* find_task(const TaskId& task_id) const;
    [[nodiscard]] const Document* find_document(const ArtifactId& artifact_id) const;
    [[nodiscard]] const Document* document_at(std::string_view path) const;
    [[nodiscard]] const Document* document_with(const VersionId& version_id) const;
    /// The one that the closing questions are about: the last to be changed or put to the gate. Null if there is none.
    [[nodiscard]] const Document* closing_document() const;
    [[nodiscard]] std::vector<RunningReview> running_reviews() const;
    /// Whether the review, or the check of an implementation, with this id is running.
    [[nodiscard]] bool is_judging(const AnyId& job_id) const;
    [[nodiscard]] const HandoffAttempt* pending_handoff() const;
    [[nodiscard]] const HandoffAttempt* find_handoff(const HandoffId& handoff_id) const;
    /// The document's last handoff that was made here and taken by its target. Null if there is none.
    [[nodiscard]] const HandoffAttempt* delivered_handoff(const Document& document) const;
    /// The last draft, if it was made for the text that the document has now.
    [[nodiscard]] const SpecDraft* draft_of(const Document& document) const;
    [[nodiscard]] bool is_drafting(const Document& document) const;
};

/// What a chat turn is told, and the record of all that its model then knows if that is not as it was.
struct BriefedTurn {
    Briefing briefing;
    std::optional<ContextGiven> given;
};
/// `asked` stands for the messages that the turn takes.
using Briefer = std::function<BriefedTurn(const SessionState&, const MessageSent& asked, const EventReader&)>;

/// Applies an accepted event. It checks no rules, so old logs replay after the rules change.
void fold(SessionState& state, const Event& event);

/// The manuscript, in order. A chapter that has been taken out of it is only among the documents.
[[nodiscard]] std::vector<const Document*> chapters_of(const SessionState& state);
/// How many chapters stand before this one. All of them, if it is not in the manuscript.
[[nodiscard]] std::size_t chapters_before(const SessionState& state, const ArtifactId& artifact_id);

/// For when the model loses part of the conversation: the next briefing then tells it everything.
void resend_context(SessionState& state);

[[nodiscard]] VersionReader version_reader(const EventReader& log);
[[nodiscard]] Content read_content(const Artifact& artifact, const Version& version, const EventReader& log);
[[nodiscard]] Content read_content(const SessionState& state, const VersionRef& version, const EventReader& log);

}  // namespace stemma
