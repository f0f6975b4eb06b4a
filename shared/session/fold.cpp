#include <ranges>
#include <stdexcept>
#include <utility>

#include "base/find.hpp"
#include "session/state.hpp"
#include "session/stored_verdicts.hpp"

namespace stemma {
namespace {

class EventApplier {
public:
    EventApplier(SessionState& state, const Event& event) : state_(state), event_(event) {}

    void operator()(const SessionCreated& created) {
        state_.id = event_.session_id;
        state_.project_id = created.project_id;
        state_.topic = created.topic;
        state_.playbook = created.playbook;
        state_.feature_path = created.feature_path;
        state_.checklist = created.checklist;
        state_.is_example = created.is_example;
        state_.author = member_behind(event_.actor);
        state_.created_at = event_.at;
    }

    void operator()(const SessionForked& forked) {
        state_.forked_from = forked.origin_id;
        state_.fork_left_edits = forked.left_edits;
        state_.usage = {};       // Those tokens count where they were spent.
        resend_context(state_);  // Its documents get other paths.
    }

    void operator()(const FocusSet& set) {
        state_.focus = set.folder;
        state_.pending_context.place = true;
    }

    void operator()(const SessionRenamed& renamed) { state_.topic = renamed.topic; }

    void operator()(const PrivacySet& set) { state_.is_private = set.is_private; }

    void operator()(const FeatureSet& set) { state_.feature_path = set.feature_path; }

    void operator()(const PlaybookSet& set) {
        state_.playbook = set.playbook;
        state_.checklist = set.checklist;
        rebase_gates();
    }

    void operator()(const MessageSent& sent) { state_.queue.push_back({sent.message_id, Role::user, event_.seq}); }

    void operator()(const MessageWithdrawn& withdrawn) {
        for (auto* unsent : {&state_.queue, &state_.dropped})
            std::erase_if(*unsent, [&](const MessageRef& message) { return message.id == withdrawn.message_id; });
    }

    void operator()(const MessageDropped& dropped) { state_.dropped.push_back(take_from_queue(dropped.message_id)); }

    void operator()(const TurnStarted& started) {
        state_.fork_left_edits = false;
        // They are at the front of the queue, unless the turn was put back.
        for (const MessageId& id : started.taken)
            state_.messages.emplace_back(take_from_queue(id)).turn_seq = event_.seq;
        if (started.replaces) replace_last_replies();
        if (started.replaces || !started.taken.empty()) tell_model(started.briefing);
        // A reply that is retried has still asked for its chapter.
        const bool goes_on =
            started.kind == TurnKind::chat && started.taken.empty() && !started.replaces && state_.can_retry();
        std::optional<ChapterBrief> chapter = goes_on ? state_.last_turn->chapter : started.chapter;
        state_.last_turn = Turn{started.message_id, event_.seq,    started.kind,      started.doc_type,
                                started.rewrites,   started.ideas, std::move(chapter)};
    }

    void operator()(const ConversationSummarised& summarised) {
        state_.summaries.push_back({event_.seq, summarised.covers, state_.last_turn.value().message_id});
        resend_context(state_);
        if (summarised.briefing) tell_model(*summarised.briefing);
    }

    void operator()(const TokensUsed& used) {
        state_.usage += used.usage;
        if (state_.last_turn && state_.last_turn->message_id == used.message_id) state_.last_turn->usage += used.usage;
    }

    void operator()(const StopRequested& requested) {
        const bool all = requested.task_id.empty();
        if (all && state_.running_turn() != nullptr) state_.last_turn->stopping = true;
        for (TaskState& each : state_.tasks) each.stopping |= all || each.task.id == requested.task_id;
    }

    void operator()(const PictureAdded& /*added*/) {}

    // These shape only the unfinished reply, which is no part of the state.
    void operator()(const ToolCalled& /*called*/) {}
    void operator()(const ToolReturned& /*returned*/) {}

    void operator()(const ReplyEnded& reply) {
        Turn& turn = state_.last_turn.value();
        turn.ending = reply.ending;
        state_.messages.push_back({reply.message_id, Role::assistant, event_.seq, turn.seq, turn.usage});
        state_.driver_session_id = reply.driver_session_id;
    }

    void operator()(const PhaseSet& set) { state_.phase = set.phase; }

    void operator()(const DocumentCreated& created) {
        Document& added = state_.documents.emplace_back();
        create_artifact(added, created.id, created.version, created.sources);
        added.type = created.doc_type;
        added.path = created.path;
        added.asked_path = created.asked_path;
        added.found_on_disk = created.version.transform.name == "open_document";
        added.file.deferred = (state_.is_private || added.type == DocType::plan) && !added.found_on_disk;
        if (added.type == DocType::chapter) state_.chapter_order.push_back(state_.documents.size() - 1);
        rebase_gates();
    }

    void operator()(const ChapterAsked& asked) { state_.last_turn.value().chapter = asked.brief; }

    void operator()(const ChapterPlaced& placed) {
        const auto index = static_cast<std::size_t>(&document(placed.artifact_id) - state_.documents.data());
        std::vector<std::size_t>& order = state_.chapter_order;
        std::erase(order, index);
        if (placed.number != 0)
            order.insert(order.begin() + static_cast<std::ptrdiff_t>(std::min(placed.number - 1, order.size())), index);
        for (Document& each : state_.documents) {
            for (auto& [key, gate] : each.gates) stored_verdicts::recheck_chapters(state_, each, gate);
        }
    }

    void operator()(const ChapterSummarised& summarised) {
        state_.chapter_summaries[summarised.fingerprint] = event_.seq;
    }

    void operator()(const CollectionCreated& created) {
        state_.collections.push_back(
            {created.id, event_.at, created.author, created.brief, created.message_id, state_.ideas.size()});
    }

    void operator()(const IdeaCreated& created) {
        Collection& collection = state_.collections.back();
        state_.idea_indices.emplace(created.id, state_.ideas.size());
        state_.idea_order.push_back(state_.ideas.size());
        Idea& added = state_.ideas.emplace_back();
        create_artifact(added, created.id, created.version, created.sources);
        added.collection_id = collection.id;
        added.index = collection.size++;
        // The tool that asked for them tells the model their numbers.
        if (!collection.message_id.empty()) state_.numbering.push_back(created.id);
    }

    void operator()(const IdeaMarked& marked) {
        Idea& idea = existing(state_.find_idea(marked.artifact_id));
        if (idea.starred != marked.starred || idea.marks != marked.marks) idea.shown = idea.passed_over = {};
        if (idea.hidden != marked.hidden) idea.passed_over.clear();
        idea.starred = marked.starred;
        if (marked.hidden && !idea.hidden) idea.hidden_at = event_.seq;
        idea.hidden = marked.hidden;
        stored_verdicts::recheck_verdicts(state_, idea);
        idea.marks = marked.marks;
    }

    void operator()(const IdeaMoved& moved) {
        std::vector<std::size_t>& order = state_.idea_order;
        const auto place_of = [&](const ArtifactId& id) {
            return std::ranges::find(order, state_.idea_indices.at(id));
        };
        const auto from = place_of(moved.artifact_id);
        const auto to = moved.after.empty() ? order.begin() : place_of(moved.after) + 1;
        from < to ? std::rotate(from, from + 1, to) : std::rotate(to, from, from + 1);
    }

    void operator()(const ComparisonChanged& changed) {
        const IdeaComparison* known = state_.find_comparison(changed.change.id);
        (known != nullptr ? existing(known) : state_.comparisons.emplace_back()).apply(changed.change);
        if (changed.removed)
            std::erase_if(state_.comparisons, [&](const IdeaComparison& each) { return each.id == changed.change.id; });
    }

    void operator()(const CardsProposed& proposed) {
        for (const CardProposal& proposal : proposed.proposals) {
            CardProposal* known = find_by(state_.proposed_cards, proposal.id, &CardProposal::id);
            (known != nullptr ? *known : state_.proposed_cards.emplace_back()) = proposal;
        }
    }

    void operator()(const ProposalsSettled& settled) {
        std::erase_if(state_.proposed_cards, [&](const CardProposal& proposal) {
            const bool is_settled = std::ranges::contains(settled.proposal_ids, proposal.id);
            if (is_settled) state_.settled_proposals.push_back(proposal.title);
            state_.has_settled_since_request |= is_settled;
            return is_settled;
        });
    }

    void operator()(const ContextGiven& given) {
        state_.contexts[given.job_id] = event_.seq;
        if (state_.find_task(TaskId(given.job_id)) != nullptr)
            state_.contexts[collection_id_of(given.job_id)] = event_.seq;
        const Turn* turn = state_.running_turn();
        if (turn != nullptr && turn->kind == TurnKind::chat && turn->message_id == given.job_id)
            state_.chat_contexts.push_back(event_.seq);
    }

    void operator()(const LocksChanged& changed) {
        Artifact& locked = artifact(changed.artifact_id);
        locked.locks = changed.to_locks();
        locked.lock_changes.push_back(event_.seq);
    }

    void operator()(const CommentAdded& added) {
        std::vector<Comment>& comments = artifact(added.artifact_id).comments;
        state_.comment_places.try_emplace(added.comment_id, added.artifact_id, comments.size());
        comments.push_back({.id = added.comment_id,
                            .anchor = {added.version_id, {added.start, added.start + added.quote.size()}},
                            .is_on_title = added.is_on_title,
                            .is_suggestion = added.replacement.has_value(),
                            .messages = {{MessageId(added.comment_id), event_.seq, event_.actor}}});
    }

    void operator()(const CommentReplied& replied) {
        comment(replied.comment_id).messages.push_back({replied.message_id, event_.seq, event_.actor});
    }

    void operator()(const CommentResolved& resolved) {
        Comment& thread = comment(resolved.comment_id);
        thread.is_resolved = resolved.resolved;
        thread.resolved_by = resolved.resolved ? event_.actor.name : "";
    }

    void operator()(const CommentApplied& applied) {
        Comment& thread = comment(applied.comment_id);
        existing(state_.artifact_with(thread.id)).graph.credit(applied.version_id, thread.author().name);
        thread.applications.push_back({applied.version_id, event_.seq});
        (*this)(CommentResolved{thread.id});
    }

    void operator()(const CommentAnswered& answered) {
        const VersionGraph& graph = existing(state_.artifact_with(answered.comment_id)).graph;
        comment(answered.comment_id).answers.push_back({graph.at(answered.version_id).id, event_.seq});
    }

    void operator()(const SignedOff& signed_off) {
        Document& judged = document(signed_off.artifact_id);
        const std::string& name = event_.actor.name;
        for (SignOffRef& earlier : judged.sign_offs)
            earlier.is_replaced |= account_in(earlier.author) == account_in(name);
        judged.sign_offs.push_back({name, signed_off.verdict, judged.graph.at(signed_off.version_id).id, event_.seq});
        if (signed_off.verdict != SignOffVerdict::withdraw)
            std::erase_if(judged.review_requests, [&](const ReviewRequest& each) { return each.reviewer == name; });
    }

    void operator()(const RequestOverridden& overridden) {
        for (SignOffRef& each : document(overridden.artifact_id).sign_offs) {
            if (each.blocks() && account_in(each.author) == account_in(overridden.requester))
                each.override_seq = event_.seq;
        }
    }

    void operator()(const ReviewRequested& requested) {
        std::vector<ReviewRequest>& requests = document(requested.artifact_id).review_requests;
        for (const std::string& name : requested.reviewers) {
            std::erase_if(requests, [&](const ReviewRequest& each) { return each.reviewer == name; });
            if (!requested.cancelled) requests.push_back({name, event_.actor.name, event_.seq});
        }
    }

    void operator()(const PlanSubmitted& submitted) {
        Document& plan = document(submitted.artifact_id);
        plan.rounds.push_back({event_.command_id, event_.seq, event_.actor, plan.graph.at(submitted.version_id).id,
                               submitted.takes_edits,
                               submitted.waits ? AgentPresence::waiting : AgentPresence::will_ask});
    }

    void operator()(const PlanAnswered& answered) {
        const VersionId& version_id = document(answered.artifact_id).graph.at(answered.version_id).id;
        last_round(answered.artifact_id).answer = {event_.seq, version_id, answered.is_approved};
    }

    void operator()(const PresenceChanged& changed) { last_round(changed.artifact_id).presence = changed.presence; }

    void operator()(const FindingKept& kept) {
        std::vector<Fingerprint>& dropped = document(kept.artifact_id).dropped_findings;
        std::erase(dropped, kept.finding);
        if (!kept.is_kept) dropped.push_back(kept.finding);
    }

    void operator()(const TaskStarted& started) {
        state_.tasks.push_back({started.task});
        if (started.task.kind == TaskKind::propose_cards) state_.has_settled_since_request = false;
        if (started.task.kind != TaskKind::check_implementation) return;
        Implementation& built = document(started.task.inputs.at(0).artifact_id).implementation;
        built.running = started.task.id;
        built.error.reset();
    }

    void operator()(const TaskEnded& ended) {
        const TaskState running = existing(state_.find_task(ended.task_id));
        const Task& task = running.task;
        std::erase_if(state_.tasks, [&](const TaskState& each) { return each.task.id == task.id; });
        if (ended.proposal) artifact(task.inputs.at(0).artifact_id).proposals.push_back(event_.seq);
        if (task.kind == TaskKind::draft_spec) {
            if (!running.has_old_decisions) state_.spec_draft = {task.id, task.inputs.at(0), ended.spec, ended.error};
            return;
        }
        if (task.kind == TaskKind::check_implementation) {
            Implementation& built = document(task.inputs.at(0).artifact_id).implementation;
            built.running.clear();
            built.error = ended.error;
            return;
        }
        last_task_like(task) = {.task = task, .error = ended.error, .proposal = ended.proposal, .unused = ended.unused};
    }

    void operator()(const NotesChanged& changed) {
        state_.notes = changed.notes;
        state_.pending_context.notes = true;
    }

    void operator()(const GuidanceChanged& changed) {
        state_.guidance = changed.guidance;
        state_.pending_context.guidance = true;
    }

    void operator()(const ProjectMapped& mapped) { state_.map = {mapped.focus, mapped.map}; }

    void operator()(const CheckoutChanged& changed) {
        state_.checkout = changed.checkout;
        state_.pending_context.place = true;
    }

    void operator()(const DecisionsChanged& changed) {
        for (const Decision& old : state_.decisions) {
            if (!std::ranges::contains(changed.decisions, old)) state_.past_decisions.push_back({old, event_.seq});
        }
        state_.decisions = changed.decisions;
        std::erase_if(state_.supersessions, [&](const Supersession& each) {
            return !std::ranges::contains(changed.decisions, each.decision_id, &Decision::id);
        });
        follow_decisions();
    }

    void operator()(const DecisionSuperseded& superseded) {
        (*this)(DecisionReinstated{superseded.decision_id});
        state_.supersessions.push_back(
            {superseded.decision_id, event_.actor.name, event_.at, superseded.reason, superseded.successor});
        rebase_gates();
    }

    void operator()(const DecisionReinstated& reinstated) {
        std::erase_if(state_.supersessions,
                      [&](const Supersession& each) { return each.decision_id == reinstated.decision_id; });
        follow_decisions();
    }

    void operator()(const VersionAdded& added) { add_version(artifact(added.artifact_id), added.version); }

    void operator()(const HeadPlaced& placed) {
        Artifact& changed = artifact(placed.artifact_id);
        VersionGraph& graph = changed.graph;
        const bool moves = placed.head != graph.head().id;
        const bool is_older = graph.versions().back().seq + 1 != event_.seq;
        if (moves) changed.head_changes.push_back({event_.seq, graph.index_of(graph.head().id)});
        graph.set_head(placed.head);
        if (const Idea* card = state_.find_idea(changed.id)) stored_verdicts::recheck_verdicts(state_, *card);
        if (moves) stored_verdicts::recheck_later_chapters(state_, changed.id);
        if (moves) changed.moved_by = is_older ? event_.actor.name : "";
        if (moves && is_older && state_.find_document(changed.id) != nullptr)
            stored_verdicts::recall_verdict(document(changed.id));
        for (std::size_t i = 0; i < placed.lock_places.size(); ++i) changed.locks.at(i).place = placed.lock_places[i];
        for (const VersionId& id : placed.unresolved) graph.set_unresolved(id, true);
        for (const VersionId& id : placed.resolved) graph.set_unresolved(id, false);
    }

    void operator()(const DocumentRead& read) { document(read.version.artifact_id).shown = read.version.version_id; }

    void operator()(const DocumentConfirmed& confirmed) {
        document(confirmed.artifact_id).confirmations.push_back(event_.seq);
    }

    void operator()(const DocumentMoved& moved) {
        Document& renamed = document(moved.artifact_id);
        renamed.asked_path = std::exchange(renamed.path, moved.path);
        // So that the model is told the new name. A running turn needs what it was shown as the base of its writes.
        if (state_.running_turn() == nullptr) renamed.shown = renamed.passed_over = {};
    }

    void operator()(const FileSynced& synced) {
        Document& changed = document(synced.artifact_id);
        changed.file = synced.file;
        changed.synced_at = event_.at;
        if (synced.file.version_id == changed.released) changed.released.clear();
    }

    void operator()(const GateChanged& changed) {
        Document& reviewed = document(changed.artifact_id);
        const Gate& gate = changed.gate;
        const Version& judged = reviewed.graph.at(gate.version_id);
        stored_verdicts::watch_cards(state_, reviewed, reviewed.gates[{judged.fingerprint, gate.basis}] = gate);
        if (gate.state == GateState::reviewing || gate.state == GateState::skipped) reviewed.gate_asked_at = event_.seq;
        // A slow review of a text that has been left behind clears nothing that a later one has found.
        const bool is_outdated = has_blocker(reviewed.last_verdict) &&
                                 judged.fingerprint != reviewed.graph.head().fingerprint &&
                                 judged.seq < reviewed.graph.at(reviewed.last_verdict.version_id).seq;
        if (!is_verdict(gate) || is_outdated) return;
        reviewed.last_verdict = gate;
        if (gate.checked) reviewed.base = gate.checked;
    }

    void operator()(const HandoffStarted& started) {
        const Handoff& handoff = started.handoff;
        state_.handoffs.push_back({handoff, event_.at});
        // A feature's own folder is written by its target, together with the record.
        Document& given = document(handoff.artifact_id);
        const bool goes_to_file =
            calls_out(handoff.target.kind) || (!given.file.has_handoff_record && given.type != DocType::plan);
        given.released = goes_to_file && given.file.version_id != handoff.version_id ? handoff.version_id : VersionId();
    }

    void operator()(const HandoffFailed& failed) {
        state_.handoffs.back().status = HandoffStatus::failed;
        state_.handoffs.back().error = failed.error;
        state_.handoffs.back().delivery = failed.delivery;
    }

    void operator()(const SessionCompleted& completed) {
        if (completed.outcome == Outcome::handed_off) {
            state_.handoffs.back().status = HandoffStatus::created;
            state_.handoffs.back().delivery = completed.delivery;
            const Handoff& handoff = state_.handoffs.back().handoff;
            if (handoff.base) document(handoff.artifact_id).base = handoff.base;
        }
        state_.completion = completed;
    }

    void operator()(const ImplementationChecked& checked) {
        Implementation& built = document(checked.artifact_id).implementation;
        built.last_check = checked.check;
        std::erase_if(built.deviations, [](const Deviation& each) { return each.is_replaced_by_a_check(); });
    }

    void operator()(const DeviationReported& reported) {
        const Actor reporter = reported.model ? Actor{ActorKind::model, *reported.model} : event_.actor;
        document(reported.artifact_id)
            .implementation.deviations.push_back({reported.report, reported.deviation_id, reporter});
    }

    void operator()(const DeviationSettled& settled) {
        const std::vector<Deviation>& all = document(settled.artifact_id).implementation.deviations;
        Deviation& deviation = existing(find_by(all, settled.deviation_id, &Deviation::id));
        deviation.state = settled.state;
        deviation.answer = settled.text;
        deviation.settled_by = settled.state == DeviationState::open ? "" : event_.actor.name;
    }

    void operator()(const SessionReopened& /*reopened*/) { state_.completion.reset(); }

    void operator()(const WorkPutBack& work) {
        state_.put_back.insert(work.ids.begin(), work.ids.end());
        if (!work.author.empty()) state_.author = work.author;
    }

    void operator()(const SessionImported& imported) {
        state_.feature_path = imported.feature_path;
        if (state_.forked_from.empty()) state_.map = {};  // It may be of another project.
        state_.import_warnings = imported.warnings;
        state_.author = imported.author;
        state_.is_private = imported.is_private;
        for (std::size_t i = imported.own_handoffs; i < state_.handoffs.size(); ++i) {
            HandoffAttempt& attempt = state_.handoffs[i];
            attempt.imported = true;
            attempt.handoff.feature = {};  // A feature of that name here is somebody else's.
            attempt.delivery = {};         // Its command would be offered for the person's shell.
        }
        if (state_.completion && !state_.handoffs.empty() && state_.handoffs.back().imported)
            state_.completion->delivery = {};
        for (const SessionImported::Place& place : imported.documents) {
            Document& placed = document(place.artifact_id);
            placed.found_on_disk =
                place.found_on_disk || (placed.found_on_disk && placed.path == place.path && !place.file.deferred);
            if (placed.path != place.path) placed.asked_path = std::exchange(placed.path, place.path);
            placed.file = place.file;
            stored_verdicts::close_gates(placed);
            stored_verdicts::forget_code(placed);
            for (SignOffRef& sign_off : placed.sign_offs) sign_off.is_imported = true;
            placed.review_requests.clear();
            placed.rounds.clear();  // A file releases no agent.
        }
    }

private:
    void follow_decisions() {
        state_.pending_context.decisions = true;
        state_.spec_draft.reset();
        for (TaskState& each : state_.tasks) each.has_old_decisions = true;
        rebase_gates();
    }

    std::optional<TaskState>& last_task_like(const Task& task) {
        if (task.kind == TaskKind::generate || task.kind == TaskKind::combine) return state_.last_generation;
        if (task.kind == TaskKind::compare) return state_.last_comparing;
        if (task.kind == TaskKind::propose_cards) return state_.last_proposing;
        return artifact(task.inputs.at(0).artifact_id).last_task;
    }

    MessageRef take_from_queue(const MessageId& id) {
        const auto queued = std::ranges::find(state_.queue, id, &MessageRef::id);
        MessageRef taken = existing(queued == state_.queue.end() ? nullptr : &*queued);
        state_.queue.erase(queued);
        return taken;
    }

    void tell_model(const Briefing& briefing) {
        // A card that is not told again under its new number is as good as unknown.
        for (std::size_t i = 0; i < briefing.numbering.size(); ++i) {
            if (i < state_.numbering.size() && state_.numbering[i] == briefing.numbering[i]) continue;
            if (const Idea* idea = state_.find_idea(briefing.numbering[i])) existing(idea).shown.clear();
        }
        for (const VersionRef& shown : briefing.shown) artifact(shown.artifact_id).shown = shown.version_id;
        if (!briefing.text.empty()) {
            const auto pass_over = [](Artifact& each) {
                each.passed_over = each.shown == each.graph.head().id ? VersionId() : each.graph.head().id;
            };
            for (Idea& idea : state_.ideas) pass_over(idea);
            for (Document& each : state_.documents) pass_over(each);
        }
        if (briefing.retracts) state_.driver_session_id.clear();
        state_.numbering = briefing.numbering;
        state_.pending_context = {};
        if (state_.map.told_at == 0) state_.map.told_at = event_.seq;
    }

    void replace_last_replies() {
        for (MessageRef& message : state_.messages | std::views::reverse) {
            if (message.role == Role::user) break;
            message.replaced = true;
        }
        resend_context(state_);
    }

    // What the state's own look-ups find, as the mutable thing that it is here.
    template <typename T>
    static T& existing(const T* found) {
        if (found == nullptr) throw std::out_of_range("the log names something that it never made");
        return const_cast<T&>(*found);
    }
    Artifact& artifact(const ArtifactId& id) { return existing(state_.find_artifact(id)); }
    Comment& comment(const CommentId& id) { return existing(state_.find_comment(id)); }
    Document& document(const ArtifactId& id) { return existing(state_.find_document(id)); }
    PlanRound& last_round(const ArtifactId& id) {
        std::vector<PlanRound>& rounds = document(id).rounds;
        return existing(rounds.empty() ? nullptr : &rounds.back());
    }

    void rebase_gates() {
        const Fingerprint basis = gate_basis(state_.checklist, state_.decisions_in_force());
        for (Document& each : state_.documents) each.basis = basis;
    }

    void create_artifact(Artifact& made, const ArtifactId& id, const VersionRecord& version,
                         const std::vector<VersionRef>& sources) {
        made.id = id;
        made.created_at = event_.at;
        made.sources = sources;
        add_version(made, version);
    }

    void add_version(Artifact& changed, const VersionRecord& version) {
        changed.graph.add(version, event_.seq, event_.at, event_.actor.name);
        // The model knows what it wrote in the conversation, but not what a separate call wrote.
        const Turn* turn = state_.running_turn();
        const bool in_conversation =
            event_.actor.kind == ActorKind::model && turn != nullptr && turn->kind == TurnKind::chat;
        // Nor does it go on from an answer that was held back.
        if (in_conversation && !version.transform.automatic && (!version.transform.defect || version.parents.empty()))
            changed.shown = version.id;
    }

    SessionState& state_;
    const Event& event_;
};

}  // namespace

void fold(SessionState& state, const Event& event) {
    std::visit(EventApplier(state, event), event.payload);
    state.seq = event.seq;
    state.updated_at = event.at;
}

}  // namespace stemma
