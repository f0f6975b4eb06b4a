#include "import/log_check.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include <fmt/format.h>

#include "comments/thread.hpp"
#include "lineage/edit.hpp"
#include "rules/rules.hpp"
#include "session/erasure.hpp"
#include "session/reply.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_parts = 10'000;
constexpr std::size_t max_documents = 1000;
constexpr std::size_t max_sign_offs = 10'000;

constexpr const char* unknown_id = "It names something that the log never made.";
constexpr const char* no_start = "The log does not start with a session's id.";
constexpr const char* taken_id = "Its id is empty, or already in use.";

struct Damage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void expect(bool holds, const char* otherwise) {
    if (!holds) throw Damage(otherwise);
}

void expect(const Result<>& within_limits) {
    if (!within_limits) throw Damage(within_limits.error().message);
}

/// Looks at each event just before it is folded. What `fold` itself cannot find, it throws for.
class Checker {
public:
    Checker(const SessionState& state, EventReader log, const Limits& limits)
        : state_(state), limits_(limits), log_(std::move(log)) {}

    void operator()(const SessionCreated& created) const {
        expect(limits_.check_title(created.topic, Limits::Blank::allowed));
    }

    void operator()(const SessionRenamed& renamed) const {
        expect(limits_.check_title(renamed.topic, Limits::Blank::allowed));
    }

    void operator()(const MessageSent& sent) {
        if (!is_erased(sent)) expect(limits_.check_message(sent.content, sent.attachments, sent.pictures));
        new_message(sent.message_id);
        known_ideas(sent.numbering);
    }

    void operator()(const MessageWithdrawn& withdrawn) const {
        expect(std::ranges::contains(state_.queue, withdrawn.message_id, &MessageRef::id) ||
                   std::ranges::contains(state_.dropped, withdrawn.message_id, &MessageRef::id),
               "A message that is not waiting is taken back.");
    }

    void operator()(const TurnStarted& started) {
        expect(state_.running_turn() == nullptr, "A turn starts during another.");
        for (const MessageId& id : started.taken)
            expect(std::ranges::contains(state_.queue, id, &MessageRef::id),
                   "A turn takes messages that are not waiting.");
        expect(started.kind == TurnKind::chat || started.taken.empty(), "A document's turn takes messages.");
        expect(started.rewrites.empty() || state_.document_with(started.rewrites) != nullptr, unknown_id);
        new_message(started.message_id);
        expect(
            !started.replaces || (state_.can_regenerate() && started.taken.empty() && started.kind == TurnKind::chat),
            "A turn replaces no reply.");
        known_versions(started.ideas);
        known(started.briefing);
    }

    void operator()(const ConversationSummarised& summarised) const {
        const std::size_t covers = summarised.covers;
        const bool ends_between_turns = covers == state_.messages.size() ||
                                        (covers < state_.messages.size() && state_.messages[covers].role == Role::user);
        expect(state_.running_turn() != nullptr && ends_between_turns, "A summary does not fit the conversation.");
        if (summarised.briefing) known(*summarised.briefing);
    }

    void operator()(const ChapterAsked& /*asked*/) const {
        expect(state_.running_turn() != nullptr, "A chapter is asked for outside a turn.");
    }

    void operator()(const ToolCalled& called) const { in_reply(called.message_id, called.part); }
    void operator()(const ToolReturned& returned) const { in_reply(returned.message_id, returned.part); }

    void operator()(const ReplyEnded& reply) {
        // In a conversation from a chat service, one turn can have several replies.
        const bool follows_a_reply = state_.last_turn && state_.last_turn->ending;
        follows_a_reply ? new_message(reply.message_id) : in_reply(reply.message_id, 0);
        for (const Part& part : reply.parts) {
            const auto* tool = std::get_if<ToolPart>(&part);
            expect(tool == nullptr || tool->output, "A tool call has no result.");
        }
    }

    void operator()(const DocumentCreated& created) const {
        expect(state_.documents.size() < max_documents, "The session has more than 1,000 documents.");
        expect(limits_.check_document(first_content(created.id, created.version, created.sources)));
    }

    void operator()(const CollectionCreated& created) { expect(collections_.insert(created.id).second, taken_id); }

    void operator()(const IdeaCreated& created) const {
        expect(!state_.collections.empty(), "An idea belongs to no collection.");
        expect(limits_.check_idea(first_content(created.id, created.version, created.sources)));
    }

    void operator()(const IdeaMarked& marked) const {
        expect(check_labels(marked.marks.tags));
        expect(check_labels(marked.marks.aliases));
    }

    void operator()(const ComparisonChanged& changed) const {
        expect(rules::check_comparison(state_, limits_, changed.change));
    }

    void operator()(const CardsProposed& proposed) const {
        std::size_t waiting = state_.proposed_cards.size();
        for (const CardProposal& each : proposed.proposals) {
            if (!std::ranges::contains(state_.proposed_cards, each.id, &CardProposal::id)) ++waiting;
            expect(waiting <= max_proposals, "Too many cards are proposed.");
            expect(rules::check_card_proposal(limits_, each));
            known_versions({each.source});
        }
    }

    void operator()(const VersionAdded& added) const {
        const Artifact& changed = artifact(added.artifact_id);
        const VersionRecord& version = added.version;
        expect(!version.id.empty() && changed.graph.find(version.id) == nullptr, taken_id);
        const Content content = content_of(changed.graph, version);
        expect(rules::check_limits(state_, limits_, changed, content));
    }

    void operator()(const LocksChanged& changed) const {
        expect(std::ranges::none_of(changed.locks, &std::string::empty), "A lock is empty.");
        in_their_places(changed.artifact_id, changed.to_locks());
    }

    void operator()(const HeadPlaced& placed) const {
        if (placed.lock_places.empty()) return;
        const LocksChanged moved{placed.artifact_id, texts_of(artifact(placed.artifact_id).locks), placed.lock_places};
        in_their_places(placed.artifact_id, moved.to_locks());
    }

    void operator()(const CommentAdded& added) {
        expect(check_comment(state_, limits_, added));
        if (added.version_id.empty()) return;
        const VersionRef version{added.artifact_id, added.version_id};
        if (version != commented_.first) commented_ = {version, read_content(state_, version, log_)};
        expect(is_at_its_place(added, commented_.second), "A comment is not where it says.");
    }

    void operator()(const CommentReplied& replied) const { expect(check_reply(state_, limits_, replied)); }

    void operator()(const SignedOff& signed_off) {
        expect(++sign_offs_ <= max_sign_offs, "The session has more than 10,000 sign-offs.");
        expect(limits_.check_comment(signed_off.text, Limits::Blank::allowed));
    }

    void operator()(const RequestOverridden& overridden) const { expect(limits_.check_decision(overridden.reason)); }

    void operator()(const DecisionSuperseded& superseded) const {
        expect(std::ranges::contains(state_.decisions, superseded.decision_id, &Decision::id),
               "A decision that was never made is superseded.");
        expect(limits_.check_decision(superseded.reason));
    }

    void operator()(const ReviewRequested& requested) const {
        const Document* document = state_.find_document(requested.artifact_id);
        expect(document != nullptr && document->review_requests.size() + requested.reviewers.size() <= max_sign_offs,
               "A review is asked of too many people, or of no document.");
    }

    void operator()(const TaskEnded& ended) const {
        const TaskState* running = state_.find_task(ended.task_id);
        expect(running != nullptr && (!ended.proposal || running->task.kind == TaskKind::propose_merge), unknown_id);
    }

    void operator()(const TaskStarted& started) const {
        const Task& task = started.task;
        expect(state_.find_task(task.id) == nullptr, taken_id);
        expect(task.kind == TaskKind::generate || !task.inputs.empty(), "A task has nothing to work on.");
        expect(task.count <= max_ideas_at_once, "A task asks for too many ideas.");
        known_versions(task.inputs);
        for (const CommentId& id : task.comment_ids)
            expect(state_.artifact_with(id) == &artifact(task.inputs.at(0).artifact_id), unknown_id);
        if (task.passage) {
            const std::size_t size = read_content(state_, task.inputs.at(0), log_).body.size();
            expect(task.passage->begin <= task.passage->end && task.passage->end <= size,
                   "A passage is not in its text.");
        }
    }

    void operator()(const DocumentRead& read) const { known_versions({read.version}); }

    void operator()(const FileSynced& synced) const {
        for (const VersionId& id : {synced.file.version_id, synced.file.replaced, synced.file.held}) {
            if (!id.empty()) known_versions({{synced.artifact_id, id}});
        }
    }

    void operator()(const GateChanged& changed) const {
        const VersionId& earlier = changed.gate.earlier_version_id;
        if (!earlier.empty()) known_versions({{changed.artifact_id, earlier}});
        for (const Issue& issue : changed.gate.issues) {
            if (!issue.found_in.empty()) known_versions({{changed.artifact_id, issue.found_in}});
        }
    }

    void operator()(const HandoffStarted& started) const {
        expect(state_.pending_handoff() == nullptr, "A handoff starts during another.");
        expect(state_.find_document(started.handoff.artifact_id) != nullptr, unknown_id);
        known_versions({{started.handoff.artifact_id, started.handoff.version_id}});
    }

    void operator()(const DeviationReported& reported) const {
        const Document* document = state_.find_document(reported.artifact_id);
        expect(document != nullptr && document->implementation.deviations.size() < max_deviations,
               "A deviation is one too many, or is of no document.");
    }

    void operator()(const HandoffFailed& /*failed*/) const { in_handoff(); }

    void operator()(const SessionCompleted& completed) const {
        expect(!state_.documents.empty(), "The session is completed without a document.");
        if (completed.outcome == Outcome::handed_off) in_handoff();
    }

    void operator()(const SessionImported& /*imported*/) const { throw Damage("Only the server logs an import."); }

    void operator()(const Is<Checked::no> auto& /*payload*/) const {}

private:
    void new_message(const MessageId& id) { expect(!id.empty() && messages_.insert(id).second, taken_id); }

    void in_reply(const MessageId& message_id, std::size_t part) const {
        const Turn* turn = state_.running_turn();
        expect(turn != nullptr && turn->message_id == message_id && part < max_parts, "It belongs to no running turn.");
    }

    void in_handoff() const { expect(state_.pending_handoff() != nullptr, "It ends a handoff that is not running."); }

    [[nodiscard]] const Artifact& artifact(const ArtifactId& id) const {
        const Artifact* found = state_.find_artifact(id);
        if (found == nullptr) throw Damage(unknown_id);
        return *found;
    }

    void in_their_places(const ArtifactId& artifact_id, const Locks& locks) const {
        VersionText text;
        for (const TextLock& lock : locks) {
            if (!lock.is_anchored()) continue;
            const VersionRef version{artifact_id, lock.place.version_id};
            known_versions({version});
            if (text.id != version.version_id) text = {version.version_id, read_content(state_, version, log_)};
            const std::string_view body = text.content.body;
            expect(lock.place.start <= body.size() && body.substr(lock.place.start).starts_with(lock.text),
                   "A lock is not where it says.");
        }
    }

    void known_ideas(const std::vector<ArtifactId>& ids) const {
        for (const ArtifactId& id : ids) expect(state_.find_idea(id) != nullptr, unknown_id);
    }

    void known_versions(const std::vector<VersionRef>& versions) const {
        for (const VersionRef& each : versions)
            expect(artifact(each.artifact_id).graph.find(each.version_id) != nullptr, unknown_id);
    }

    void known(const Briefing& briefing) const {
        known_versions(briefing.shown);
        known_ideas(briefing.numbering);
    }

    [[nodiscard]] Content first_content(const ArtifactId& id, const VersionRecord& version,
                                        const std::vector<VersionRef>& sources) const {
        expect(!id.empty() && !version.id.empty() && state_.find_artifact(id) == nullptr, taken_id);
        known_versions(sources);
        return content_of({}, version);
    }

    [[nodiscard]] Content content_of(const VersionGraph& graph, const VersionRecord& version) const {
        auto content = verified_content(graph, version, version_reader(log_));
        if (!content) throw Damage(content.error().message);
        return std::move(*content);
    }

    const SessionState& state_;
    const Limits& limits_;
    EventReader log_;
    std::unordered_set<MessageId> messages_;
    std::unordered_set<CollectionId> collections_;
    std::pair<VersionRef, Content> commented_;  ///< The last, since comments come in runs on one version.
    std::size_t sign_offs_ = 0;
};

/// Turns what `step` throws into the refusal of that event.
Result<> attempt_event(Seq seq, const auto& step) {
    const auto refusal = [&](std::string_view problem) {
        return refuse(ErrorCode::damaged_log, fmt::format("Event {}: {}", seq, problem));
    };
    try {
        step();
    } catch (const Damage& damage) {
        return refusal(damage.what());
    } catch (const std::out_of_range&) {
        return refusal(unknown_id);
    } catch (const std::bad_variant_access&) {
        return refusal("A tool returns without having been called.");
    }
    return {};
}

}  // namespace

EventCheck make_event_check(const SessionState& state, EventReader log, const Limits& limits) {
    return [&state, checker = Checker(state, std::move(log), limits), reply = LiveReply()](const Event& event) mutable {
        return attempt_event(state.seq + 1, [&] {
            expect(state.seq > 0 || is_uuid(event.session_id), no_start);
            expect(event.seq == state.seq + 1 && (state.seq == 0 || event.session_id == state.id),
                   "It belongs to another log.");
            expect(std::holds_alternative<SessionCreated>(event.payload) == (event.seq == 1),
                   "A session is created once, by its first event.");
            std::visit(checker, event.payload);
            reply.apply(event.payload);
        });
    };
}

Result<SessionState> check_log(std::span<const Event> log, const Limits& limits) {
    return check_log(std::ssize(log), [log](Seq seq) { return log[static_cast<std::size_t>(seq - 1)]; }, limits);
}

Result<SessionState> check_log(Seq length, const EventReader& log, const Limits& limits) {
    SessionState state;
    const EventCheck check = make_event_check(state, log, limits);
    Result<> sound = attempt_event(1, [&] { expect(length > 0, no_start); });
    for (Seq seq = 1; sound && seq <= length; ++seq) {
        const Event event = log(seq);
        sound = check(event);
        if (sound) sound = attempt_event(seq, [&] { fold(state, event); });
    }
    if (!sound) return propagate(sound);
    return state;
}

}  // namespace stemma
