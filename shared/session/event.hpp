#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/one_of.hpp"
#include "base/time.hpp"
#include "lineage/locks.hpp"
#include "session/actor.hpp"
#include "session/card.hpp"
#include "session/chapter.hpp"
#include "session/comment.hpp"
#include "session/comparison.hpp"
#include "session/decision.hpp"
#include "session/deviation.hpp"
#include "session/document_path.hpp"
#include "session/foundation.hpp"
#include "session/given.hpp"
#include "session/handoff.hpp"
#include "session/part.hpp"
#include "session/picture.hpp"
#include "session/plan.hpp"
#include "session/sign_off.hpp"
#include "session/supersession.hpp"
#include "session/task.hpp"
#include "session/traits.hpp"
#include "session/usage.hpp"
#include "session/values.hpp"

// What a session's log is made of. These names and fields are stored: add to them, never change them.
namespace stemma {

struct SessionCreated {
    static constexpr std::string_view type = "brainstorm_session_created";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    ProjectId project_id;
    std::string topic;
    std::string playbook;
    std::string feature_path;  ///< Set when the session belongs to an existing feature.
    Fingerprint checklist;     ///< The fingerprint of the playbook's.
    bool is_example = false;   ///< It came with Stemma, and neither the person nor a model wrote it.

    void fields(this auto& self, auto& field) {
        field("profile_id", self.project_id);
        field("topic", self.topic);
        field("playbook", self.playbook);
        field("feature_path", self.feature_path);
        field("checklist", self.checklist);
        field("is_example", self.is_example);
    }
};

struct SessionRenamed {
    static constexpr std::string_view type = "brainstorm_session_renamed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    std::string topic;

    void fields(this auto& self, auto& field) { field("topic", self.topic); }
};

struct PrivacySet {
    static constexpr std::string_view type = "brainstorm_privacy_set";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    bool is_private = false;

    void fields(this auto& self, auto& field) { field("private", self.is_private); }
};

/// The events before it were copied from another session.
struct SessionForked {
    static constexpr std::string_view type = "brainstorm_session_forked";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    SessionId origin_id;
    bool left_edits = false;  ///< There, ideas or documents had changed since the last of them.

    void fields(this auto& self, auto& field) {
        field("origin_id", self.origin_id);
        field("left_edits", self.left_edits);
    }
};

struct FocusSet {
    static constexpr std::string_view type = "brainstorm_focus_set";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    std::string folder;  ///< Empty for the whole project.

    void fields(this auto& self, auto& field) { field("folder", self.folder); }
};

struct FeatureSet {
    static constexpr std::string_view type = "brainstorm_feature_set";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    std::string feature_path;

    void fields(this auto& self, auto& field) { field("feature_path", self.feature_path); }
};

/// Another playbook was chosen, or a new release has changed the checklist of this one.
struct PlaybookSet {
    static constexpr std::string_view type = "brainstorm_playbook_set";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::no, Restored::yes,
                                        Published::no, Projected::yes, Billed::no};
    std::string playbook;
    Fingerprint checklist;

    void fields(this auto& self, auto& field) {
        field("playbook", self.playbook);
        field("checklist", self.checklist);
    }
};

/// A person's message joins the queue. It enters the conversation when a turn takes it.
struct MessageSent {
    static constexpr std::string_view type = "brainstorm_message_sent";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::yes};
    MessageId message_id;
    std::string content;
    std::vector<ArtifactId> numbering;  ///< The ideas that its author saw as 1, 2, 3...
    std::vector<AttachedFile> attachments;
    bool is_named = false;  ///< It was sent in a team, so the model is told whose it is.
    std::vector<PictureRef> pictures;

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        field("content", self.content);
        field("numbering", self.numbering);
        field("attachments", self.attachments);
        field("named", self.is_named);
        field("pictures", self.pictures);
    }
};

/// It leaves the queue, and no model sees it. Whoever holds the log erases its text: see `Eraser`.
struct MessageWithdrawn {
    static constexpr std::string_view type = "brainstorm_message_withdrawn";
    static constexpr EventTraits traits{Searched::yes, Forked::no,     Checked::yes, Restored::yes,
                                        Published::no, Projected::yes, Billed::yes};
    MessageId message_id;

    void fields(this auto& self, auto& field) { field("message_id", self.message_id); }
};

/// Its sender can no longer write in the session, so it leaves the queue. Its text is kept for them.
struct MessageDropped {
    static constexpr std::string_view type = "brainstorm_message_dropped";
    static constexpr EventTraits traits{Searched::yes, Forked::no,     Checked::no, Restored::no,
                                        Published::no, Projected::yes, Billed::yes};
    MessageId message_id;

    void fields(this auto& self, auto& field) { field("message_id", self.message_id); }
};

/// What changed since the model last looked. It travels with the newest message, so that the earlier
/// conversation stays the same and a provider can cache it.
struct Briefing {
    std::string text;  ///< Empty when nothing changed.
    std::vector<VersionRef> shown;
    std::vector<ArtifactId> numbering;  ///< The ideas that the model is told of as 1, 2, 3...
    /// Decisions from outside the session. They are looked up for each call, so the log never holds their words.
    std::vector<DecisionId> standing;
    bool retracts = false;  ///< One that an earlier briefing named no longer stands, so the history has changed.

    void fields(this auto& self, auto& field) {
        field("briefing", self.text);
        field("shown", self.shown);
        field("numbering", self.numbering);
        field("standing", self.standing);
        field("retracts", self.retracts);
    }
};

struct TurnStarted {
    static constexpr std::string_view type = "brainstorm_turn_started";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::yes};
    MessageId message_id;  ///< Of the reply to come.
    TurnKind kind = TurnKind::chat;
    DocType doc_type = DocType::design;
    VersionId rewrites;             ///< For a document turn, the version that the model is given to rewrite, if any.
    std::vector<VersionRef> ideas;  ///< For a document turn, the ideas that were chosen to become it.
    std::vector<MessageId> taken;   ///< The messages that it takes from the front of the queue. None for a retry.
    Briefing briefing;
    /// It answers the last message afresh: the model forgets its replies to it, and `briefing` tells it everything.
    bool replaces = false;
    std::optional<ChapterBrief> chapter;  ///< For a document turn that writes a new chapter.

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        field("kind", self.kind);
        field("doc_type", self.doc_type);
        field("rewrites", self.rewrites);
        field("ideas", self.ideas);
        field("taken", self.taken);
        self.briefing.fields(field);
        field("replaces", self.replaces);
        field("chapter", self.chapter);
    }
};

/// The conversation had outgrown the model's context. From now on, the model gets this in place of its beginning.
struct ConversationSummarised {
    static constexpr std::string_view type = "brainstorm_conversation_summarised";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::yes, Restored::no,
                                        Published::yes, Projected::no, Billed::no};
    std::size_t covers = 0;  ///< How many messages, from the first.
    std::string summary;
    /// Ideas and decisions are not summarised, but told whole again. Missing if that is left to the next turn.
    std::optional<Briefing> briefing;

    void fields(this auto& self, auto& field) {
        field("covers", self.covers);
        field("summary", self.summary);
        field("restated", self.briefing);
    }
};

/// By one model call.
struct TokensUsed {
    static constexpr std::string_view type = "brainstorm_tokens_used";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::no, Restored::no,
                                        Published::yes, Projected::no, Billed::no};
    MessageId message_id;  ///< The reply that the call was for, if any.
    Usage usage;

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        self.usage.fields(field);
        field("cost_microdollars", self.usage.microdollars);
    }
};

/// What a model call was given beside its request. A chat turn logs one only if it differs from the last.
struct ContextGiven {
    static constexpr std::string_view type = "brainstorm_context_given";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    AnyId job_id;  ///< Of the reply, the task or the review.
    std::vector<GivenItem> items;
    std::vector<GivenCount> unlisted;
    std::size_t budget_bytes = 0;

    void fields(this auto& self, auto& field) {
        field("job_id", self.job_id);
        field("items", self.items);
        field("unlisted", self.unlisted);
        field("budget_bytes", self.budget_bytes);
    }
};

struct StopRequested {
    static constexpr std::string_view type = "brainstorm_stop_requested";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    TaskId task_id;  ///< Empty for the turn and every task that is running.

    void fields(this auto& self, auto& field) { field("task_id", self.task_id); }
};

struct ToolCalled {
    static constexpr std::string_view type = "brainstorm_tool_call";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    MessageId message_id;
    std::size_t part = 0;  ///< Its index in the reply.
    ToolCall call;

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        field("part", self.part);
        field("tool_call_id", self.call.id);
        field("tool_name", self.call.name);
        field("input", self.call.input);
    }
};

struct ToolReturned {
    static constexpr std::string_view type = "brainstorm_tool_result";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    MessageId message_id;
    std::size_t part = 0;
    std::string tool_call_id;
    std::string tool_name;
    ToolOutput output;

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        field("part", self.part);
        field("tool_call_id", self.tool_call_id);
        field("tool_name", self.tool_name);
        field("output", self.output.text);
        field("is_error", self.output.is_error);
    }
};

struct ReplyEnded {
    static constexpr std::string_view type = "brainstorm_message_complete";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::yes};
    MessageId message_id;
    std::vector<Part> parts;
    ReplyEnding ending = ReplyEnding::complete;
    std::optional<Error> error;
    std::string driver_session_id;  ///< The driver's own session, if it holds the whole conversation.
    std::string model;
    bool had_no_tools = false;  ///< The model cannot call any, so it has read nothing of the project.
    std::vector<ProviderBlocks> provider_blocks;
    bool saw_no_pictures = false;  ///< The message came with some, and the model could not be shown them.

    void fields(this auto& self, auto& field) {
        field("message_id", self.message_id);
        field("parts", self.parts);
        field("ending", self.ending);
        field("error", self.error);
        field("driver_session_id", self.driver_session_id);
        field("model", self.model);
        field("had_no_tools", self.had_no_tools);
        field("saw_no_pictures", self.saw_no_pictures);
        field("provider_blocks", self.provider_blocks);
    }
};

struct PhaseSet {
    static constexpr std::string_view type = "brainstorm_phase_set";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    Phase phase = Phase::understand;

    void fields(this auto& self, auto& field) { field("phase", self.phase); }
};

struct DocumentCreated {
    static constexpr std::string_view type = "brainstorm_artifact_created";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId id;
    DocType doc_type = DocType::design;
    std::string path;
    std::string asked_path;  ///< What the model called it, when that name was taken.
    VersionRecord version;
    std::vector<VersionRef> sources;  ///< The ideas that it was made from.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("type", self.doc_type);
        field("path", self.path);
        field("asked_path", self.asked_path);
        field("sources", self.sources);
        field("version", self.version);
    }
};

struct CollectionCreated {
    static constexpr std::string_view type = "brainstorm_collection_created";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    CollectionId id;
    Author author = Author::human;
    std::string brief;
    MessageId message_id;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("author", self.author);
        field("brief", self.brief);
        field("message_id", self.message_id);
    }
};

/// It joins the newest collection.
struct IdeaCreated {
    static constexpr std::string_view type = "brainstorm_idea_created";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    ArtifactId id;
    VersionRecord version;
    std::vector<VersionRef> sources;  ///< The ideas that it combines, or the document that it was found in.

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("version", self.version);
        field("sources", self.sources);
    }
};

struct IdeaMarked {
    static constexpr std::string_view type = "brainstorm_idea_marked";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    bool starred = false;
    bool hidden = false;
    CardMarks marks;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("starred", self.starred);
        field("hidden", self.hidden);
        self.marks.fields(field);
    }
};

struct IdeaMoved {
    static constexpr std::string_view type = "brainstorm_idea_moved";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    ArtifactId after;  ///< Empty if it is now the first.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("after", self.after);
    }
};

struct ComparisonChanged {
    static constexpr std::string_view type = "brainstorm_comparison_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    IdeaComparison change;  ///< Of the cells it has only those that changed. One that was cleared has no text.
    bool removed = false;

    void fields(this auto& self, auto& field) {
        self.change.fields(field);
        field("removed", self.removed);
    }
};

/// One that has the id of a waiting proposal takes its place.
struct CardsProposed {
    static constexpr std::string_view type = "brainstorm_cards_proposed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::vector<CardProposal> proposals;

    void fields(this auto& self, auto& field) { field("proposals", self.proposals); }
};

/// They were dismissed, or have just become cards.
struct ProposalsSettled {
    static constexpr std::string_view type = "brainstorm_proposals_settled";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    std::vector<ProposalId> proposal_ids;

    void fields(this auto& self, auto& field) { field("proposal_ids", self.proposal_ids); }
};

struct LocksChanged {
    static constexpr std::string_view type = "brainstorm_locks_changed";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    ArtifactId artifact_id;
    std::vector<std::string> locks;
    std::vector<LockPlace> places;  ///< Of each of those texts. One that has none covers every occurrence.

    [[nodiscard]] static LocksChanged to(const ArtifactId& artifact_id, const Locks& locks);
    [[nodiscard]] Locks to_locks() const;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("locks", self.locks);
        field("places", self.places);
    }
};

struct TaskStarted {
    static constexpr std::string_view type = "brainstorm_task_started";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::yes};
    Task task;

    void fields(this auto& self, auto& field) { self.task.fields(field); }
};

/// Follows the events that the task brought about.
struct TaskEnded {
    static constexpr std::string_view type = "brainstorm_task_ended";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::yes};
    TaskId task_id;
    std::optional<Error> error;       ///< Why it changed nothing, or less than was asked.
    std::optional<Content> proposal;  ///< Of `propose_merge`, for the person to accept or not.
    std::optional<Spec> spec;         ///< Of `draft_spec`.
    std::string model;
    std::string unused;  ///< The model's whole reply, if some of it is kept nowhere else.

    void fields(this auto& self, auto& field) {
        field("task_id", self.task_id);
        field("error", self.error);
        field("proposal", self.proposal);
        field("spec", self.spec);
        field("model", self.model);
        field("unused", self.unused);
    }
};

/// The project's pinned notes, as they now reach this session.
struct NotesChanged {
    static constexpr std::string_view type = "brainstorm_notes_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::string notes;

    void fields(this auto& self, auto& field) { field("notes", self.notes); }
};

/// The project's AGENTS.md and CLAUDE.md, as they now reach this session.
struct GuidanceChanged {
    static constexpr std::string_view type = "brainstorm_guidance_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::string guidance;

    void fields(this auto& self, auto& field) { field("guidance", self.guidance); }
};

/// The layout of the project or of its `focus`, and the passages that match a message. Empty where a model gets none.
struct ProjectMapped {
    static constexpr std::string_view type = "brainstorm_project_mapped";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::string focus;
    std::string map;

    void fields(this auto& self, auto& field) {
        field("focus", self.focus);
        field("map", self.map);
    }
};

struct CheckoutChanged {
    static constexpr std::string_view type = "brainstorm_checkout_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    Checkout checkout;

    void fields(this auto& self, auto& field) { self.checkout.fields(field); }
};

struct DecisionsChanged {
    static constexpr std::string_view type = "brainstorm_decisions_changed";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::no, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    std::vector<Decision> decisions;

    void fields(this auto& self, auto& field) { field("decisions", self.decisions); }
};

struct VersionAdded {
    static constexpr std::string_view type = "brainstorm_version_added";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,   Checked::yes, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    ArtifactId artifact_id;
    VersionRecord version;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("version", self.version);
    }
};

/// For a document, also the intent to write the head to its file. `FileSynced` says that it was done.
struct HeadPlaced {
    static constexpr std::string_view type = "brainstorm_head_placed";
    static constexpr EventTraits traits{Searched::yes,  Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    VersionId head;
    std::vector<VersionId> unresolved;
    std::vector<VersionId> resolved;
    std::vector<LockPlace> lock_places;  ///< Of all the locks, if they have moved and kept their texts.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("head", self.head);
        field("unsettled", self.unresolved);
        field("settled", self.resolved);
        field("lock_places", self.lock_places);
    }
};

/// The model read the document's file, so its next write is based on that version.
struct DocumentRead {
    static constexpr std::string_view type = "brainstorm_document_read";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    VersionRef version;

    void fields(this auto& self, auto& field) { self.version.fields(field); }
};

/// Its name had been taken by the time that its file was first written.
struct DocumentMoved {
    static constexpr std::string_view type = "brainstorm_document_moved";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::no, Restored::no,
                                        Published::no, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    std::string path;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("path", self.path);
    }
};

struct FileSynced {
    static constexpr std::string_view type = "brainstorm_file_synced";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    FileState file;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("file", self.file);
    }
};

/// A review started or ended, or was skipped; or a blocker was dismissed.
struct GateChanged {
    static constexpr std::string_view type = "brainstorm_gate_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::yes};
    ArtifactId artifact_id;
    Gate gate;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("gate", self.gate);
    }
};

/// The intent to hand off. `SessionCompleted` or `HandoffFailed` follows.
struct HandoffStarted {
    static constexpr std::string_view type = "brainstorm_handoff_started";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::no};
    Handoff handoff;

    void fields(this auto& self, auto& field) { self.handoff.fields(field); }
};

struct HandoffFailed {
    static constexpr std::string_view type = "brainstorm_handoff_failed";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::no};
    HandoffId handoff_id;
    Error error;
    Delivery delivery;

    void fields(this auto& self, auto& field) {
        field("workflow_id", self.handoff_id);
        field("error", self.error);
        field("delivery", self.delivery);
    }
};

struct SessionCompleted {
    static constexpr std::string_view type = "brainstorm_session_completed";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::yes, Restored::no,
                                        Published::yes, Projected::yes, Billed::no};
    Outcome outcome = Outcome::declined;
    std::string artifact_path;
    HandoffId handoff_id;  ///< This and the feature's path are empty after a No.
    std::string feature_path;
    Delivery delivery;

    void fields(this auto& self, auto& field) {
        field("outcome", self.outcome);
        field("artifact_path", self.artifact_path);
        field("workflow_id", self.handoff_id);
        field("feature_path", self.feature_path);
        field("delivery", self.delivery);
    }
};

struct SessionReopened {
    static constexpr std::string_view type = "brainstorm_session_reopened";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,   Checked::no, Restored::yes,
                                        Published::yes, Projected::no, Billed::no};
    void fields(auto& /*field*/) const {}
};

/// Follows events that came from a file, and takes from them all power over this relay and this project.
struct SessionImported {
    static constexpr std::string_view type = "brainstorm_session_imported";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::yes};

    /// Where a document lives in this project.
    struct Place {
        ArtifactId artifact_id;
        std::string path;
        FileState file;
        bool found_on_disk = false;

        void fields(this auto& self, auto& field) {
            field("artifact_id", self.artifact_id);
            field("path", self.path);
            field("file", self.file);
            field("found_on_disk", self.found_on_disk);
        }
    };

    std::vector<Place> documents;
    std::string feature_path;
    std::size_t own_handoffs = 0;       ///< The handoffs after this many were made elsewhere.
    std::vector<std::string> warnings;  ///< What was broken in a graph of ideas.
    std::string author{relay_owner};    ///< Whose it is here, whatever the file says.
    bool is_private = false;

    void fields(this auto& self, auto& field) {
        field("documents", self.documents);
        field("feature_path", self.feature_path);
        field("own_workflows", self.own_handoffs);
        field("warnings", self.warnings);
        field("author", self.author);
        field("private", self.is_private);
    }
};

/// Follows work that a browser had kept after the relay lost it, so that none of it is done a second time.
struct WorkPutBack {
    static constexpr std::string_view type = "brainstorm_work_put_back";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::vector<CommandId> ids;  ///< Of its items, and of the commands that first made it.
    std::string author;          ///< Whose the session is, if somebody else has just made it again.

    void fields(this auto& self, auto& field) {
        field("ids", self.ids);
        field("author", self.author);
    }
};

using AnyEventPayload =
    std::variant<SessionCreated, SessionRenamed, FeatureSet, PlaybookSet, MessageSent, TurnStarted, StopRequested,
                 ToolCalled, ToolReturned, ReplyEnded, PhaseSet, DocumentCreated, CollectionCreated, IdeaCreated,
                 IdeaMarked, IdeaMoved, ComparisonChanged, CardsProposed, ProposalsSettled, LocksChanged, CommentAdded,
                 CommentReplied, CommentResolved, CommentApplied, CommentAnswered, SignedOff, RequestOverridden,
                 ReviewRequested, PlanSubmitted, PlanAnswered, PresenceChanged, FindingKept, TaskStarted, TaskEnded,
                 NotesChanged, DecisionsChanged, DecisionSuperseded, DecisionReinstated, VersionAdded, HeadPlaced,
                 DocumentRead, FileSynced, GateChanged, HandoffStarted, HandoffFailed, ImplementationChecked,
                 DeviationReported, DeviationSettled, SessionCompleted, SessionReopened, SessionImported, WorkPutBack,
                 SessionForked, FocusSet, ConversationSummarised, TokensUsed, ContextGiven, GuidanceChanged,
                 ProjectMapped, CheckoutChanged, DocumentMoved, DocumentConfirmed, PictureAdded, PrivacySet,
                 MessageWithdrawn, MessageDropped, ChapterAsked, ChapterPlaced, ChapterSummarised>;
struct EventPayload : OneOf<AnyEventPayload> {
    using OneOf::OneOf;
};
using EventPayloads = std::vector<EventPayload>;

/// A payload, stamped by the relay.
struct Event {
    SessionId session_id;
    Seq seq = 0;
    EventId id;  ///< Random, so that a log restored from a backup cannot pass for the one that went on.
    CommandId command_id;
    Timestamp at = 0;
    Actor actor;
    EventPayload payload;
    bool more = false;  ///< Its command has further events, and no state in between need be shown.
};

/// A place in a session's log. The id tells whether another copy of the log has the same event there.
struct Cursor {
    Seq seq = 0;
    EventId event_id;

    void fields(this auto& self, auto& field) {
        field("seq", self.seq);
        field("event_id", self.event_id);
    }
    bool operator==(const Cursor&) const = default;
};

/// Fetches an event from the session's log.
using EventReader = std::function<Event(Seq)>;

[[nodiscard]] std::string_view type_of(const EventPayload& payload);

/// The form in which an event is stored, listed and broadcast.
[[nodiscard]] Json event_to_json(const Event& event);

/// An event of a type or format that this build does not know is the error `update_needed`.
[[nodiscard]] Result<Event> event_from_json(const Json& json);

}  // namespace stemma
