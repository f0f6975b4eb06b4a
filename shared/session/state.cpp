#include "session/state.hpp"

#include <ranges>

#include "base/find.hpp"

namespace stemma {
namespace {

bool says_the_same(const Document& document, const VersionRef& version) {
    return version.artifact_id == document.id && document.has_text_of(version.version_id);
}

}  // namespace

Gate Document::gate() const {
    // Another text in the file closes the gate as well, even while it is only held as a branch.
    const Fingerprint whole_basis = file.held.empty() ? basis : Fingerprint(derive_id(basis, file.held));
    const auto found = gates.find({graph.head().fingerprint, whole_basis});
    Gate gate = with_known_blockers(
        found == gates.end() ? Gate{.version_id = graph.head().id, .basis = whole_basis} : found->second, last_verdict);
    if (gate.state == GateState::passed && !gate.changed_sources.empty()) gate.state = GateState::unreviewed;
    return gate;
}

const Version& Artifact::head_at(Seq seq) const {
    const auto next = std::ranges::upper_bound(head_changes, seq, {}, &HeadChange::seq);
    return next == head_changes.end() ? graph.head() : graph.versions()[next->from];
}

bool Document::shows_blockers() const {
    const Gate shown = gate();
    return has_blocker(shown) && (shown.state == GateState::unreviewed || shown.state == GateState::blocked);
}

SessionStatus SessionState::status() const {
    if (completion) return SessionStatus::completed;
    if (last_turn && (last_turn->ending == ReplyEnding::failed || last_turn->ending == ReplyEnding::interrupted)) {
        return SessionStatus::failed;
    }
    const bool ready = std::ranges::any_of(
        documents, [this](const Document& each) { return is_open(each.gate()) && change_requests(each).empty(); });
    return ready ? SessionStatus::ready_for_handoff : SessionStatus::active;
}

const Turn* SessionState::running_turn() const { return last_turn && !last_turn->ending ? &*last_turn : nullptr; }

const Supersession* SessionState::supersession_of(const DecisionId& decision_id) const {
    return find_by(supersessions, decision_id, &Supersession::decision_id);
}

std::vector<Decision> SessionState::decisions_in_force() const {
    std::vector<Decision> in_force = decisions;
    std::erase_if(in_force, [this](const Decision& each) { return supersession_of(each.id) != nullptr; });
    return in_force;
}

bool SessionState::can_retry() const { return last_turn && last_turn->ending && is_cut_short(*last_turn->ending); }

bool Document::has_conflict() const {
    return std::ranges::any_of(graph.conflicts(), [&](const VersionId& branch) { return branch != file.held; });
}

const Document* SessionState::document_with(const VersionId& version_id) const {
    const auto found =
        std::ranges::find_if(documents, [&](const Document& each) { return each.graph.find(version_id) != nullptr; });
    return found == documents.end() ? nullptr : &*found;
}

bool SessionState::can_regenerate() const {
    const MessageRef* question = last_question();
    return last_turn && last_turn->ending && last_turn->kind == TurnKind::chat && question != nullptr &&
           question - messages.data() >= static_cast<std::ptrdiff_t>(summarised());
}

const MessageRef* SessionState::last_question() const {
    return find_by(messages | std::views::reverse, Role::user, &MessageRef::role);
}

const Artifact* SessionState::find_artifact(const ArtifactId& artifact_id) const {
    if (const Idea* idea = find_idea(artifact_id)) return idea;
    return find_document(artifact_id);
}

const Idea* SessionState::find_idea(const ArtifactId& artifact_id) const {
    const auto found = idea_indices.find(artifact_id);
    return found == idea_indices.end() ? nullptr : &ideas[found->second];
}

const Comment* SessionState::find_comment(const CommentId& comment_id) const {
    const Artifact* artifact = artifact_with(comment_id);
    return artifact == nullptr ? nullptr : &artifact->comments[comment_places.at(comment_id).second];
}

const Artifact* SessionState::artifact_with(const CommentId& comment_id) const {
    const auto found = comment_places.find(comment_id);
    return found == comment_places.end() ? nullptr : find_artifact(found->second.first);
}

std::vector<const SignOffRef*> SessionState::change_requests(const Document& document) const {
    const Fingerprint& text = document.graph.head().fingerprint;
    std::vector<const SignOffRef*> requests;
    for (const Document& each : documents) {
        for (const SignOffRef& request : each.sign_offs) {
            if (request.blocks() &&
                (each.graph.head().fingerprint == text || each.graph.at(request.version_id).fingerprint == text))
                requests.push_back(&request);
        }
    }
    return requests;
}

const Collection* SessionState::find_collection(const CollectionId& collection_id) const {
    return find_by(collections, collection_id, &Collection::id);
}

std::vector<ArtifactId> SessionState::visible_ideas() const {
    std::vector<ArtifactId> visible;
    for (const std::size_t index : idea_order) {
        if (!ideas[index].hidden) visible.push_back(ideas[index].id);
    }
    return visible;
}

std::vector<std::size_t> SessionState::idea_numbers() const {
    std::vector<std::size_t> numbers(ideas.size());
    for (std::size_t last = 0; const std::size_t index : idea_order) numbers[index] = ideas[index].hidden ? 0 : ++last;
    return numbers;
}

const IdeaComparison* SessionState::find_comparison(const ComparisonId& comparison_id) const {
    return find_by(comparisons, comparison_id, &IdeaComparison::id);
}

const TaskState* SessionState::find_task(const TaskId& task_id) const {
    return find_by(tasks, task_id, [](const TaskState& each) { return each.task.id; });
}

const Document* SessionState::find_document(const ArtifactId& artifact_id) const {
    return find_by(documents, artifact_id, &Document::id);
}

const Document* SessionState::document_at(std::string_view path) const {
    return find_by(documents, path, &Document::path);
}

const Document* SessionState::closing_document() const {
    return documents.empty() ? nullptr : &*std::ranges::max_element(documents, {}, &Document::last_attended_at);
}

std::vector<RunningReview> SessionState::running_reviews() const {
    std::vector<RunningReview> reviews;
    for (const Document& document : documents) {
        for (const Gate& gate : document.gates | std::views::values) {
            if (gate.state == GateState::reviewing) reviews.push_back({document, gate});
        }
    }
    return reviews;
}

const HandoffAttempt* SessionState::pending_handoff() const {
    return find_by(handoffs, HandoffStatus::pending, &HandoffAttempt::status);
}

const HandoffAttempt* SessionState::find_handoff(const HandoffId& handoff_id) const {
    return find_by(handoffs, handoff_id, [](const HandoffAttempt& each) { return each.handoff.handoff_id; });
}

bool SessionState::is_judging(const AnyId& job_id) const {
    return find_task(TaskId(std::string_view(job_id))) != nullptr ||
           std::ranges::any_of(running_reviews(),
                               [&](const RunningReview& each) { return each.gate.review_id == job_id; });
}

const HandoffAttempt* SessionState::delivered_handoff(const Document& document) const {
    for (const HandoffAttempt& attempt : handoffs | std::views::reverse) {
        if (attempt.handoff.artifact_id == document.id && attempt.status == HandoffStatus::created && !attempt.imported)
            return &attempt;
    }
    return nullptr;
}

const SpecDraft* SessionState::draft_of(const Document& document) const {
    return spec_draft && says_the_same(document, spec_draft->source) ? &*spec_draft : nullptr;
}

bool SessionState::is_drafting(const Document& document) const {
    return std::ranges::any_of(tasks, [&](const TaskState& each) {
        return each.task.kind == TaskKind::draft_spec && !each.has_old_decisions &&
               says_the_same(document, each.task.inputs.front());
    });
}

std::vector<const Document*> chapters_of(const SessionState& state) {
    std::vector<const Document*> chapters;
    chapters.reserve(state.chapter_order.size());
    for (const std::size_t index : state.chapter_order) chapters.push_back(&state.documents[index]);
    return chapters;
}

std::size_t chapters_before(const SessionState& state, const ArtifactId& artifact_id) {
    std::size_t count = 0;
    while (count < state.chapter_order.size() && state.documents[state.chapter_order[count]].id != artifact_id) ++count;
    return count;
}

void resend_context(SessionState& state) {
    state.pending_context = {.decisions = !state.decisions.empty(),
                             .notes = !state.notes.empty(),
                             .guidance = !state.guidance.empty(),
                             .place = !state.focus.empty() || state.checkout != Checkout{},
                             .everything = true};
    for (Idea& idea : state.ideas) idea.shown = idea.passed_over = {};
    for (Document& document : state.documents) document.shown = document.passed_over = {};
    state.driver_session_id.clear();
}

VersionReader version_reader(const EventReader& log) {
    return [&log](Seq seq) {
        Event event = log(seq);
        if (auto* created = std::get_if<DocumentCreated>(&event.payload)) return std::move(created->version);
        if (auto* created = std::get_if<IdeaCreated>(&event.payload)) return std::move(created->version);
        return std::get<VersionAdded>(std::move(event.payload)).version;
    };
}

Content read_content(const Artifact& artifact, const Version& version, const EventReader& log) {
    return read_content(artifact.graph, version, version_reader(log));
}

Content read_content(const SessionState& state, const VersionRef& version, const EventReader& log) {
    const Artifact& artifact = *state.find_artifact(version.artifact_id);
    return read_content(artifact, artifact.graph.at(version.version_id), log);
}

}  // namespace stemma
