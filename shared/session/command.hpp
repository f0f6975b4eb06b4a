#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fields.hpp"
#include "session/event.hpp"
#include "session/sender.hpp"

// What can be asked of a session. A command's base says who may send it. Those with `fields` can be sent over
// HTTP; a member that `fields` leaves out is filled in by the relay, which alone sees the project's folder.
namespace stemma {

/// Its id becomes the session's.
struct CreateSession : ByPerson {
    static constexpr std::string_view type = "create_session";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ProjectId project_id;
    std::string topic;
    std::string playbook = "design";
    std::string feature;
    Fingerprint checklist;
    std::optional<bool> is_private;

    void fields(this auto& self, auto& field) {
        field("profile_id", self.project_id);
        field("topic", self.topic);
        field("playbook", self.playbook);
        field("feature", self.feature);
        field("private", self.is_private);
    }
};

/// Hides the session from everyone but its author, or shows it to the project's members again.
struct SetPrivate : ByPerson {
    static constexpr std::string_view type = "set_private";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    bool is_private = true;

    void fields(this auto& self, auto& field) { field("private", self.is_private, required); }
};

struct RenameSession : ByPerson {
    static constexpr std::string_view type = "rename_session";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    std::string topic;

    void fields(this auto& self, auto& field) { field("topic", self.topic, required); }
};

/// Only before the conversation has begun.
struct SetPlaybook : ByPerson {
    static constexpr std::string_view type = "set_playbook";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    std::string playbook;
    Fingerprint checklist;

    void fields(this auto& self, auto& field) { field("playbook", self.playbook, required); }
};

/// Puts the session inside an existing feature or, with none named, outside. Only before the conversation has begun.
struct SetFeature : ByPerson {
    static constexpr std::string_view type = "set_feature";
    static constexpr CommandTraits traits{Offline::queued, Restored::yes};
    std::string feature;

    void fields(this auto& self, auto& field) { field("feature", self.feature, required); }
};

/// Points the model at one folder of the project or, with none named, at all of it.
struct SetFocus : ByPerson {
    static constexpr std::string_view type = "set_focus";
    static constexpr CommandTraits traits{Offline::queued, Restored::yes};
    std::string folder;

    void fields(this auto& self, auto& field) { field("folder", self.folder, required); }
};

/// Its id becomes the message's.
struct SendMessage : ByPerson {
    static constexpr std::string_view type = "send_message";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    std::string content;
    std::optional<std::vector<ArtifactId>>
        numbering;         ///< The ideas on the sender's screen; by default, those not hidden.
    bool literal = false;  ///< Stays a message even if it is "ready" or "skip": it is no answer to blockers.
    std::vector<AttachedFile> attachments;
    std::vector<std::string> files;  ///< Paths in the project, which the relay reads into `attachments`.
    bool is_named = false;           ///< See `MessageSent`.
    std::vector<PastedPicture> pictures;

    void fields(this auto& self, auto& field) {
        field("content", self.content, required);
        field("numbering", self.numbering);
        field("literal", self.literal);
        field("attachments", self.attachments);
        field("files", self.files);
        field("pictures", self.pictures);
    }
};

/// Takes back a message that no turn has taken yet.
struct WithdrawMessage : ByPerson {
    static constexpr std::string_view type = "withdraw_message";
    static constexpr CommandTraits traits{Offline::refused, Restored::yes};
    MessageId message_id;

    void fields(this auto& self, auto& field) { field("message_id", self.message_id, required); }
};

/// Stops the tasks too. With neither a reply nor a task running, it stops the reviews.
struct StopTurn : ByPerson {
    static constexpr std::string_view type = "stop_turn";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
    TaskId task_id;  ///< If given, this task alone stops. It may also be the id of a review.

    void fields(this auto& self, auto& field) { field("task_id", self.task_id); }
};

/// Goes on with a reply that was cut short; or, if there is none, sends the messages that are being held.
struct RetryTurn : ByPerson {
    static constexpr std::string_view type = "retry_turn";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    void fields(auto& /*field*/) const {}
};

/// Has the last message answered afresh. What the old reply's tools did stands.
struct Regenerate : ByPerson {
    static constexpr std::string_view type = "regenerate";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    MessageId message_id;  ///< The reply that the person was shown. Refused if it is no longer the last.

    void fields(this auto& self, auto& field) { field("message_id", self.message_id); }
};

/// Has the model write the document in one call, without tools.
struct WriteDocument : ByPerson {
    static constexpr std::string_view type = "write_document";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::optional<DocType> doc_type;   ///< By default, the playbook's.
    std::vector<ArtifactId> idea_ids;  ///< The ideas that are to become the document, if some are chosen.

    void fields(this auto& self, auto& field) {
        field("doc_type", self.doc_type);
        field("idea_ids", self.idea_ids);
    }
};

/// Has the model write a chapter that the manuscript does not have yet.
struct WriteChapter : ByPerson {
    static constexpr std::string_view type = "write_chapter";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::size_t planned = 0;  ///< Its place in the outline, from 1. By default, the next.
    std::string instructions;
    ArtifactId outline_id;  ///< By default, the newest document that plans chapters.

    void fields(this auto& self, auto& field) {
        field("planned", self.planned);
        field("instructions", self.instructions);
        field("outline_id", self.outline_id);
    }
};

/// Moves a chapter within the manuscript, out of it, or back in.
struct PlaceChapter : ByPerson {
    static constexpr std::string_view type = "place_chapter";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    ArtifactId artifact_id;
    std::size_t number = 0;  ///< See `ChapterPlaced`.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("number", self.number, required);
    }
};

struct AddDocument : ByPerson {
    static constexpr std::string_view type = "add_document";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    std::string title;
    std::string body;
    std::optional<DocType> doc_type;
    std::string path;

    void fields(this auto& self, auto& field) {
        field("title", self.title, required);
        field("body", self.body, required);
        field("doc_type", self.doc_type);
    }
};

/// Makes a markdown file of the project one of the session's documents.
struct OpenDocument : ByPerson {
    static constexpr std::string_view type = "open_document";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    std::string path;
    std::string body;

    void fields(this auto& self, auto& field) { field("path", self.path, required); }
};

/// Ends a pause by writing the head to the document's file. To take the file's side instead, make its text the head.
struct RestoreFile : ByPerson {
    static constexpr std::string_view type = "restore_file";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    ArtifactId artifact_id;
    std::string branch;

    void fields(this auto& self, auto& field) { field("artifact_id", self.artifact_id, required); }
};

/// Its id becomes the decision's.
struct AddDecision : ByPerson {
    static constexpr std::string_view type = "add_decision";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    DecisionKind kind = DecisionKind::chosen;
    std::string text;
    std::optional<ArtifactId> card_id;  ///< See `Decision`.
    std::optional<ComparisonId> comparison_id;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("text", self.text, required);
        field("card_id", self.card_id);
        field("comparison_id", self.comparison_id);
    }
};

struct EditDecision : ByPerson {
    static constexpr std::string_view type = "edit_decision";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    DecisionId decision_id;
    std::optional<DecisionKind> kind;
    std::optional<std::string> text;

    void fields(this auto& self, auto& field) {
        field("decision_id", self.decision_id, required);
        field("kind", self.kind);
        field("text", self.text);
    }
};

struct RemoveDecision : ByPerson {
    static constexpr std::string_view type = "remove_decision";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    DecisionId decision_id;

    void fields(this auto& self, auto& field) { field("decision_id", self.decision_id, required); }
};

/// An automatic merge that a browser has worked out ahead of the relay, whose own may come out differently.
struct OptimisticMerge {
    std::vector<VersionId> parents;
    Content content;

    void fields(this auto& self, auto& field) {
        field("parents", self.parents, required);
        self.content.fields(field);
    }
};

/// Its id becomes the new version's.
struct Edit : ByPerson {
    static constexpr std::string_view type = "edit";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ArtifactId artifact_id;
    VersionId base;
    std::optional<std::string> title;
    std::optional<std::string> body;
    std::optional<OptimisticMerge> base_merge;  ///< What `base` is, in case the relay has no such version.
    bool made_on_disk = false;
    bool as_branch = false;  ///< Leaves the head alone.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("base", self.base, required);
        field("base_merge", self.base_merge);
        field("title", self.title);
        field("body", self.body);
    }
};

struct SetHead : ByPerson {
    static constexpr std::string_view type = "set_head";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ArtifactId artifact_id;
    VersionId version_id;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("version_id", self.version_id, required);
    }
};

/// Joins two versions. Without a text it is worked out three-way, and a conflict is refused.
struct Merge : ByPerson {
    static constexpr std::string_view type = "merge";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ArtifactId artifact_id;
    std::vector<VersionId> versions;
    std::optional<std::string> title;
    std::optional<std::string> body;
    TaskId proposal_id;               ///< The task whose proposal the text was made from.
    std::vector<std::string> unlock;  ///< The locked texts that a model's words may replace.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("versions", self.versions, required);
        field("title", self.title);
        field("body", self.body);
        field("proposal_id", self.proposal_id);
        field("unlock", self.unlock);
    }
};

struct LockCommand : ByPerson {
    ArtifactId artifact_id;
    std::string text;  ///< The title, or a passage of the body.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("text", self.text, required);
    }
};
struct Lock : LockCommand {
    static constexpr std::string_view type = "lock";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    std::optional<std::size_t> start;  ///< In UTF-8 bytes. Without it, every occurrence is locked.
    VersionId version_id;              ///< Where `start` is; by default, in the head.

    void fields(this auto& self, auto& field) {
        self.LockCommand::fields(field);
        field("start", self.start);
        field("version_id", self.version_id);
    }
};
struct Unlock : LockCommand {
    static constexpr std::string_view type = "unlock";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    LockId lock_id;  ///< The id of the command that made it. Without it, each lock with that text goes.

    void fields(this auto& self, auto& field) {
        self.LockCommand::fields(field);
        field("lock_id", self.lock_id);
    }
};

struct AddIdeas : ByPerson {
    static constexpr std::string_view type = "add_ideas";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    std::vector<Content> ideas;
    CardKind kind = CardKind::idea;

    void fields(this auto& self, auto& field) {
        field("ideas", self.ideas, required);
        field("kind", self.kind);
    }
};

struct MarkIdea : ByPerson {
    static constexpr std::string_view type = "mark_idea";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    ArtifactId artifact_id;
    std::optional<bool> starred;
    std::optional<bool> hidden;
    std::optional<bool> pinned;
    std::optional<CardKind> kind;
    std::optional<std::vector<std::string>> tags;
    std::optional<std::vector<std::string>> aliases;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("starred", self.starred);
        field("hidden", self.hidden);
        field("pinned", self.pinned);
        field("kind", self.kind);
        field("tags", self.tags);
        field("aliases", self.aliases);
    }
};

/// Names a neighbour and not a position, so that it still means something after another's move. With none, the idea
/// becomes the first.
struct MoveIdea : ByPerson {
    static constexpr std::string_view type = "move_idea";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    ArtifactId artifact_id;
    ArtifactId after;
    ArtifactId before;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("after", self.after);
        field("before", self.before);
    }
};

/// Its id becomes the comparison's.
struct CompareIdeas : ByPerson {
    static constexpr std::string_view type = "compare_ideas";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    std::vector<ArtifactId> artifact_ids;
    std::string question;

    void fields(this auto& self, auto& field) {
        field("artifact_ids", self.artifact_ids, required);
        field("question", self.question);
    }
};

/// Names only what changes, so that people can work on one table at once.
struct EditComparison : ByPerson {
    static constexpr std::string_view type = "edit_comparison";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    ComparisonId comparison_id;
    std::optional<std::string> question;
    std::vector<ArtifactId> add_options;
    std::vector<ArtifactId> remove_options;
    std::vector<Criterion> criteria;  ///< One without a known id is added, and one without a name is removed.
    std::vector<ComparisonCell> cells;
    bool remove = false;

    void fields(this auto& self, auto& field) {
        field("comparison_id", self.comparison_id, required);
        field("question", self.question);
        field("add_options", self.add_options);
        field("remove_options", self.remove_options);
        field("criteria", self.criteria);
        field("cells", self.cells);
        field("remove", self.remove);
    }
};

/// Has the model write the cells that no person has, and the criteria if there are none.
struct FillComparison : ByPerson {
    static constexpr std::string_view type = "fill_comparison";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ComparisonId comparison_id;

    void fields(this auto& self, auto& field) { field("comparison_id", self.comparison_id, required); }
};

/// Records a decision for each option, in place of those of the comparison's last choice.
struct ChooseOption : ByPerson {
    static constexpr std::string_view type = "choose_option";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};

    struct Rejection {
        ArtifactId artifact_id;
        std::string reason;

        void fields(this auto& self, auto& field) {
            field("artifact_id", self.artifact_id, required);
            field("reason", self.reason);
        }
    };

    ComparisonId comparison_id;
    ArtifactId artifact_id;  ///< Empty to take the choice back.
    std::string reason;
    std::vector<Rejection> rejections;

    void fields(this auto& self, auto& field) {
        field("comparison_id", self.comparison_id, required);
        field("artifact_id", self.artifact_id, required);
        field("reason", self.reason);
        field("rejections", self.rejections);
    }
};

/// Has the model read documents for what the bible lacks.
struct ProposeCards : ByPerson {
    static constexpr std::string_view type = "propose_cards";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::vector<ArtifactId> artifact_ids;  ///< By default the chapters or, if there are none, all documents.

    void fields(this auto& self, auto& field) { field("artifact_ids", self.artifact_ids); }
};

/// Passes over those that no longer wait.
struct SettleProposals : ByPerson {
    static constexpr std::string_view type = "settle_proposals";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    std::vector<ProposalId> proposal_ids;
    bool accept = false;

    void fields(this auto& self, auto& field) {
        field("proposal_ids", self.proposal_ids, required);
        field("accept", self.accept, required);
    }
};

struct GenerateIdeas : ByPerson {
    static constexpr std::string_view type = "generate_ideas";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::string brief;  ///< May be empty when the session has a topic.
    std::size_t count = 6;
    CardKind kind = CardKind::idea;

    void fields(this auto& self, auto& field) {
        field("brief", self.brief);
        field("count", self.count);
        field("kind", self.kind);
    }
};

/// One task for each idea or document, each starting from its head.
struct AiEdit : ByPerson {
    static constexpr std::string_view type = "ai_edit";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::vector<ArtifactId> artifact_ids;
    std::string requirements;
    std::string selection;            ///< The passage to change, as text. Empty for the whole.
    std::size_t selection_start = 0;  ///< In UTF-8 bytes, to tell equal passages apart.
    VersionId selection_version_id;   ///< Where it was selected; by default, in the head.

    void fields(this auto& self, auto& field) {
        field("artifact_ids", self.artifact_ids, required);
        field("requirements", self.requirements, required);
        field("selection", self.selection);
        field("selection_start", self.selection_start);
        field("selection_version_id", self.selection_version_id);
    }
};

/// Has the model make a new idea that has these as its sources.
struct CombineIdeas : ByPerson {
    static constexpr std::string_view type = "combine_ideas";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    std::vector<ArtifactId> artifact_ids;
    std::string requirements;

    void fields(this auto& self, auto& field) {
        field("artifact_ids", self.artifact_ids, required);
        field("requirements", self.requirements);
    }
};

/// Has the model write a document that has the idea as its source.
struct ExpandIdea : ByPerson {
    static constexpr std::string_view type = "expand_idea";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;
    std::string requirements;  ///< Such as "an outline" or "twelve episodes".
    std::optional<DocType> doc_type;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("requirements", self.requirements, required);
        field("doc_type", self.doc_type);
    }
};

/// Asks the model how to resolve a conflict. Its answer changes nothing until it is sent in a `Merge`.
struct ProposeMerge : ByPerson {
    static constexpr std::string_view type = "propose_merge";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;
    std::vector<VersionId> versions;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("versions", self.versions, required);
    }
};

/// A step in the closing sequence.
struct GateCommand : ByPerson {
    ArtifactId artifact_id;
    VersionId version_id;  ///< What the person was shown. Refused if the head now says something else.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("version_id", self.version_id);
    }
};
struct Review : GateCommand {
    static constexpr std::string_view type = "review";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
};
struct SkipReview : GateCommand {
    static constexpr std::string_view type = "skip_review";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
};
struct DismissBlocker : GateCommand {
    static constexpr std::string_view type = "dismiss_blocker";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    std::size_t issue = 0;  ///< Its index in the gate's issues.
    std::string reason;
    ReviewId review_id;  ///< The review that the person was shown.

    void fields(this auto& self, auto& field) {
        self.GateCommand::fields(field);
        field("issue", self.issue, required);
        field("reason", self.reason, required);
        field("review_id", self.review_id);
    }
};
/// The person's No.
struct Decline : GateCommand {
    static constexpr std::string_view type = "decline";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
};

/// Has the model restate a document for the targets that want headings of their own.
struct DraftSpec : ByPerson {
    static constexpr std::string_view type = "draft_spec";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;

    void fields(this auto& self, auto& field) { field("artifact_id", self.artifact_id, required); }
};

/// The person's Yes.
struct HandOff : ByPerson {
    static constexpr std::string_view type = "handoff";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
    std::string artifact_path;
    VersionId version_id;
    HandoffMode mode = HandoffMode::standard;
    TargetInfo target;  ///< By default, the project's. Only its name is sent.
    HandoffIssue issue;
    TaskId draft_id;  ///< The draft that the person was shown, for a target that needs one.
    /// Replaces what another of the session's documents has put in a folder, instead of making a new one.
    bool update_feature = false;
    Feature feature;
    std::size_t required_approvals = 0;
    std::string requester_elsewhere;            ///< Who has requested changes to this text or file in another session.
    std::shared_ptr<const ReferenceBase> code;  ///< The document's references, resolved just now.

    void fields(this auto& self, auto& field) {
        field("artifact_path", self.artifact_path, required);
        field("version_id", self.version_id);
        field("mode", self.mode);
        field("target", self.target.name);
        field("draft_id", self.draft_id);
        field("issue", self.issue);
        field("update_feature", self.update_feature);
    }
};

/// Gives up on a service or a program that has not answered yet.
struct StopHandoff : ByPerson {
    static constexpr std::string_view type = "stop_handoff";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
    HandoffId handoff_id;

    void fields(this auto& self, auto& field) { field("workflow_id", self.handoff_id, required); }
};

struct Reopen : ByPerson {
    static constexpr std::string_view type = "reopen";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    void fields(auto& /*field*/) const {}
};

struct RecordDecision : ByModel {
    DecisionKind kind = DecisionKind::chosen;
    std::string text;
};

struct SetPhase : ByModel {
    Phase phase = Phase::understand;
};

/// If the file is one of the session's documents, the model has now been shown what it holds.
struct ReadFile : ByModel {
    std::string path;
};

/// Makes a document at `path`, or a new version of the one that is there.
struct WriteFile : ByModel {
    std::string path;
    std::string asked_path;
    std::string content;
    std::string transform_name = "write_file";
    bool last_try = true;                   ///< If not, a doubtful write is refused instead of kept as a branch.
    std::string heading;                    ///< If given, `content` is only what stands under it.
    std::vector<Replacement> replacements;  ///< If given, they stand in for `content`.
};

/// `GenerateIdeas`, from the conversation.
struct ModelGeneratesIdeas : ByModel {
    GenerateIdeas generate;
};

/// `AiEdit`, from the conversation, which knows ideas by the numbers that it was given.
struct ModelEditsIdeas : ByModel {
    std::vector<std::size_t> numbers;
    std::string requirements;
    std::string instructions;
};

/// `WriteChapter`, from the conversation.
struct ModelAsksForChapter : ByModel {
    WriteChapter write;
};

struct EndTask : ByRelay {
    TaskId task_id;
    std::string model;
    std::vector<Content> answers;  ///< One, except of `generate`, which may have some as well as an error.
    std::optional<Error> error;
    std::string path;  ///< For the document of `expand`.
    VersionId base;    ///< The version that an edit was made from, if the head moved while the task waited its turn.
    std::optional<Spec> spec;               ///< The answer of `draft_spec`.
    std::vector<Replacement> replacements;  ///< Of an edit, in place of its answer's body.
    bool is_cut_short = false;
    std::string reply;               ///< All that the model wrote.
    std::vector<WrittenCell> cells;  ///< The answer of `compare`.
};

/// What a task has found in one piece of a document. They have no ids yet.
struct RecordProposals : ByRelay {
    TaskId task_id;
    std::vector<CardProposal> proposals;
};

/// What reaches a session from outside its log.
struct RecordSurroundings : ByRelay {
    std::string notes;
    Fingerprint checklist;
};

/// What the model is to know of the project's folder.
struct RecordProject : ByRelay {
    std::string guidance;
    Checkout checkout;
    std::optional<ProjectMapped> mapped;  ///< Missing if the session keeps the map that it has.
};

struct RecordSummary : ByRelay {
    MessageId message_id;  ///< The reply that needs the room.
    std::size_t covers = 0;
    std::string summary;
};

struct RecordChapterSummary : ByRelay {
    ChapterSummarised summarised;
};

struct RecordTokens : ByRelay {
    TokensUsed used;
};

struct RecordContext : ByRelay {
    ContextGiven given;
};

struct RecordToolCall : ByRelay {
    ToolCalled called;
};

struct RecordToolResult : ByRelay {
    ToolReturned returned;
};

struct EndReply : ByRelay {
    ReplyEnded reply;
};

struct EndReview : ByRelay {
    ReviewId review_id;
    std::expected<Verdict, ReviewFailure> result;
};

/// How a document's references resolve now, which may make its review due again.
struct RecordReferences : ByRelay {
    ArtifactId artifact_id;
    std::vector<ResolvedReference> references;
};

struct RecordFile : ByRelay {
    ArtifactId artifact_id;
    FileState file;
    std::string path;  ///< If the document has had to take another.
};

struct EndHandoff : ByRelay {
    HandoffId handoff_id;
    std::optional<Error> error;
    Delivery delivery;
};

using AnyCommandPayload =
    std::variant<CreateSession, RenameSession, SetPlaybook, SetFeature, SendMessage, StopTurn, RetryTurn, WriteDocument,
                 AddDocument, OpenDocument, RestoreFile, AddDecision, EditDecision, RemoveDecision, SupersedeDecision,
                 ReinstateDecision, DismissBlocker, AddComment, ReplyComment, ResolveComment, ApplyComment,
                 SendComments, SignOff, OverrideRequest, RequestReview, SubmitPlan, ReviewPlan, KeepFinding,
                 RecordPresence, RecordDecision, Edit, SetHead, Merge, Lock, Unlock, AddIdeas, MarkIdea, MoveIdea,
                 CompareIdeas, EditComparison, FillComparison, ChooseOption, ProposeCards, RecordProposals,
                 SettleProposals, GenerateIdeas, AiEdit, CombineIdeas, ExpandIdea, ProposeMerge, Review, SkipReview,
                 Decline, DraftSpec, HandOff, StopHandoff, CheckImplementation, ReportDeviation, SettleDeviation,
                 EndImplementationCheck, RecordReferences, Reopen, SetPhase, ReadFile, WriteFile, ModelGeneratesIdeas,
                 ModelEditsIdeas, EndTask, RecordSurroundings, RecordToolCall, RecordToolResult, EndReply, EndReview,
                 RecordFile, EndHandoff, SetFocus, AddPicture, Regenerate, RecordProject, RecordSummary, RecordTokens,
                 RecordContext, SetPrivate, ConfirmDocument, UpdateDocument, WithdrawMessage, WriteChapter,
                 ModelAsksForChapter, PlaceChapter, RecordChapterSummary>;

struct CommandPayload : OneOf<AnyCommandPayload> {
    using OneOf::OneOf;
};

struct Command {
    CommandId id;  ///< Chosen by the sender, so that sending it again does nothing twice.
    CommandPayload request;
};

/// A command of the model or the relay never waits in a browser, and is never put back.
[[nodiscard]] CommandTraits traits_of(const CommandPayload& request);
/// `is(Offline::applied, request)`.
template <typename Trait>
[[nodiscard]] bool is(Trait trait, const CommandPayload& request) {
    return std::get<Trait>(traits_of(request)) == trait;
}

/// `{id, type, format, ...}`. Only for a command that can be sent over HTTP.
[[nodiscard]] Json command_to_json(const Command& command);
[[nodiscard]] Result<Command> command_from_json(const Json& json);
/// Of those commands.
[[nodiscard]] std::vector<std::string_view> command_types();

}  // namespace stemma
