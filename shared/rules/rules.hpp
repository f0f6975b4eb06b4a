#pragma once

#include <vector>

#include "lineage/edit.hpp"
#include "rules/availability.hpp"
#include "rules/decide.hpp"

// The parts of `decide`: one overload for each command, and what they share. The sender has been checked.
namespace stemma::rules {

struct DecideContext;

template <typename T>
struct RuleFor {
    friend Result<EventPayloads> decide(const DecideContext& ctx, const T& command);
};
/// Declares an overload for every command, so that nothing links until each is defined.
template <typename Commands>
struct RulesFor;
template <typename... All>
struct RulesFor<std::variant<All...>> : RuleFor<All>... {};

struct DecideContext : RulesFor<AnyCommandPayload> {
    const SessionState& state;
    const CommandId& command_id;
    const CommandContext& context;
};

// turn_rules.cpp
/// A request to stop the turn and the tasks, if any is running that has not been asked yet.
EventPayloads stop_model(const SessionState& state);

// document_rules.cpp
Result<EventPayloads> create_document(const DecideContext& ctx, DocumentCreated created, NewVersion draft);

// task_rules.cpp
/// One `TaskStarted` for each artifact. `instructions` reach the model after the requirements.
Result<EventPayloads> start_edits(const DecideContext& ctx, const AiEdit& edit, const std::string& instructions);
/// Each task's id derives from the command's and its place among the command's tasks.
Result<EventPayloads> start_tasks(const DecideContext& ctx, std::vector<Task> tasks);

// chapter_rules.cpp
/// Starts the turn that writes it, from the outline as that is now.
Result<EventPayloads> start_chapter(const DecideContext& ctx, const ChapterBrief& brief);
/// In a story, a file under a folder of chapters is one.
DocType type_of_file(const SessionState& state, std::string_view path);

// decision_rules.cpp
Result<EventPayloads> change_decisions(const DecideContext& ctx, std::vector<Decision> decisions);
/// The session's decisions with this one, unless it is among them already.
Result<std::vector<Decision>> with_decision(const DecideContext& ctx, DecisionKind kind, std::string_view wording,
                                            MessageId message_id);

// idea_rules.cpp
Result<EventPayloads> create_ideas(const DecideContext& ctx, CollectionCreated collection,
                                   const std::vector<Content>& ideas, const Transform& transform,
                                   const std::vector<VersionRef>& sources = {}, const CardMarks& marks = {});

// comparison_rules.cpp
/// Of a whole table, or of a change to one.
Result<> check_comparison(const SessionState& state, const Limits& limits, const IdeaComparison& comparison);
Result<EventPayloads> fill_comparison(const DecideContext& ctx, const Task& task,
                                      const std::vector<WrittenCell>& cells);

// proposal_rules.cpp
Result<> check_card_proposal(const Limits& limits, const CardProposal& proposal);

// version_rules.cpp
Result<const Artifact*> require_artifact(const SessionState& state, const ArtifactId& artifact_id);
struct MergeSides {
    const Artifact& artifact;
    const Version& one;
    const Version& other;
};
Result<MergeSides> require_merge_sides(const SessionState& state, const ArtifactId& artifact_id,
                                       const std::vector<VersionId>& ids);
Result<> check_limits(const SessionState& state, const Limits& limits, const Artifact& artifact,
                      const Content& content);
Result<> check_draft(const DecideContext& ctx, const Artifact& artifact, const NewVersion& draft);
Fits fits_in(const DecideContext& ctx, const Artifact& artifact);
EventPayloads payloads_of(const Artifact& artifact, GraphChange change);
Result<EventPayloads> edit_by_hand(const DecideContext& ctx, const Artifact& artifact, const Version& base,
                                   const NewVersion& draft);

// lock_rules.cpp
VersionText head_text(const DecideContext& ctx, const Artifact& artifact);
/// A passage as a person saw it: in the head, unless another version is named.
struct Selection {
    std::string text;
    std::size_t start = 0;
    VersionId version_id;
};
/// Its place in the head.
Result<Passage> require_passage(const DecideContext& ctx, const Artifact& artifact, const Selection& selection);
/// An edit or a merge, with `locks` carried to its head.
GraphChange with_locks(const DecideContext& ctx, const Artifact& artifact, GraphChange change, const Locks& locks);
/// The locks once an older version is made the head.
std::optional<Locks> locks_at(const DecideContext& ctx, const Artifact& artifact, const Version& new_head);

// merge_rules.cpp
Result<CheckedEdit> check_proposal(const DecideContext& ctx, const Task& task, ModelEdit proposed);

// model_write_rules.cpp
struct ModelRevision {
    GraphChange change;
    std::optional<Error> defect;  ///< Why it is only a branch.
    Content written;              ///< The model's own version, before any merge with the head.
};
/// `draft` gives the id and the transform.
Result<ModelRevision> revise_by_model(const DecideContext& ctx, const Artifact& artifact, const Version& base,
                                      ModelEdit edit, NewVersion draft);
std::optional<Error> defect_in_locks(const DecideContext& ctx, const Artifact& artifact, const Content& new_head);
/// For something new, which may have been made from ideas.
std::optional<Error> defect_in_new(const DecideContext& ctx, const std::vector<VersionRef>& sources,
                                   const Content& made);

// plan_rules.cpp
/// The sign-off and, if it is of the person whose agent waits for one, the answer that the agent gets.
EventPayloads with_plan_answer(const DecideContext& ctx, const Document& document, SignedOff signed_off);

// closing_rules.cpp
/// The document, provided that its gate is open and that it still says what the person was shown.
Result<const Document*> require_cleared(const SessionState& state, const Document* document,
                                        const VersionId& version_id);
/// Ends the running review that has this id or, with none given, all of them.
EventPayloads stop_reviews(const SessionState& state, const ReviewId& review_id);
GateChanged start_review(const Document& document, const CommandId& command_id);

// session_rules.cpp
/// A session that has no topic takes one from the first thing that the person writes.
SessionRenamed topic_from(std::string_view text);

}  // namespace stemma::rules
