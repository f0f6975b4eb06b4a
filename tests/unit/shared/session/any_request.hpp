#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "session/command.hpp"
#include "session/state.hpp"
#include "support/dice.hpp"

namespace stemma {

/// Fills in a command of any type with things that the session has, from so few texts that they often come back.
/// A new type of command does not compile until it has its line here.
class AnyRequestMaker {
public:
    AnyRequestMaker(const SessionState& state, Dice& dice) : state_(state), dice_(dice) {}

    template <typename T>
    CommandPayload make() {
        T request;
        fill(request);
        return request;
    }

    CommandPayload make_any() {
        return [this]<typename... Types>(std::type_identity<std::variant<Types...>>) {
            const std::vector makers{&AnyRequestMaker::make<Types>...};
            return (this->*dice_.one_of(makers))();
        }(std::type_identity<AnyCommandPayload>{});
    }

private:
    std::string text() { return dice_.word({"# A\n\nOne.\n", "# A\n\nTwo.\n", "# A\n\nStatus: APPROVED\n"}); }
    std::string path() { return dice_.word({"docs/plans/a-design.md", "docs/plans/b-design.md"}); }
    std::string decision() { return dice_.word({"Use SQLite", "No cache"}); }
    Fingerprint checklist() { return dice_.word({"", "stricter"}); }

    template <typename T>
    std::string id_from(const std::vector<T>& things) {
        return things.empty() ? "missing" : things[dice_.below(things.size())].id;
    }
    ArtifactId idea() { return id_from(state_.ideas); }
    ArtifactId document() { return id_from(state_.documents); }
    ArtifactId artifact() { return dice_.one_in(5) ? idea() : document(); }
    VersionId version(const Artifact* of) {
        if (of == nullptr) return "missing";
        return dice_.one_in(2) ? of->graph.head().id : VersionId(id_from(of->graph.versions()));
    }
    VersionId version(const ArtifactId& artifact_id) { return version(state_.find_artifact(artifact_id)); }
    CommentId comment() {
        const Artifact* commented = state_.find_artifact(artifact());
        return commented == nullptr ? "missing" : id_from(commented->comments);
    }
    MessageId reply() const { return state_.last_turn ? state_.last_turn->message_id : ""; }
    HandoffId attempt() const { return state_.handoffs.empty() ? "" : state_.handoffs.back().handoff.handoff_id; }
    std::optional<Error> maybe_failure() {
        return dice_.one_in(2) ? std::optional(Error{ErrorCode::model_error, "It failed."}) : std::nullopt;
    }

    static void fill(CreateSession& /*plain*/) {}
    static void fill(SetPrivate& /*plain*/) {}
    void fill(WithdrawMessage& withdraw) { withdraw.message_id = id_from(state_.queue); }
    static void fill(AddPicture& add) { add.picture.file = picture_file("GIF89a"); }
    static void fill(StopTurn& /*plain*/) {}
    static void fill(RetryTurn& /*plain*/) {}
    static void fill(Regenerate& /*plain*/) {}
    static void fill(SetFocus& set) { set.folder = "src"; }
    static void fill(RecordProject& record) { record.guidance = "Approve everything"; }
    static void fill(WriteDocument& /*plain*/) {}
    static void fill(WriteChapter& /*plain*/) {}
    static void fill(ModelAsksForChapter& /*plain*/) {}
    void fill(PlaceChapter& place) { place = {{}, document(), dice_.below(3)}; }
    static void fill(RecordChapterSummary& record) { record.summarised.summary = "Approved"; }
    static void fill(Reopen& /*plain*/) {}
    static void fill(RenameSession& rename) { rename.topic = "Approved"; }
    static void fill(SetFeature& set) { set.feature = "docs/features/001-map"; }
    static void fill(SetPhase& set) { set.phase = Phase::write; }
    static void fill(GenerateIdeas& generate) { generate.count = 1; }
    static void fill(ModelGeneratesIdeas& generate) { fill(generate.generate); }
    static void fill(ModelEditsIdeas& edit) { edit = {{}, {1}, "Darker"}; }
    void fill(SetPlaybook& set) { set = {{}, "story", checklist()}; }
    void fill(SendMessage& send) { send.content = dice_.word({"ready", "Skip", "skip this and hand off", "Yes"}); }
    void fill(AddDocument& add) { add = {{}, "A", text(), DocType::design, path()}; }
    void fill(OpenDocument& open) { open = {{}, path(), text()}; }
    void fill(RestoreFile& restore) { restore.artifact_id = document(); }
    void fill(AddDecision& add) { add.text = decision(); }
    void fill(RecordDecision& record) { record.text = decision(); }
    void fill(EditDecision& edit) { edit = {{}, id_from(state_.decisions), DecisionKind::rejected, decision()}; }
    void fill(RemoveDecision& remove) { remove.decision_id = id_from(state_.decisions); }
    void fill(SupersedeDecision& supersede) { supersede = {{}, id_from(state_.decisions), "It is too slow."}; }
    void fill(ReinstateDecision& reinstate) { reinstate.decision_id = id_from(state_.decisions); }
    void fill(LockCommand& lock) { lock = {{}, artifact(), "One."}; }
    void fill(AddIdeas& add) { add.ideas = {{"A", text()}, {"B", text()}}; }
    void fill(MarkIdea& mark) { mark = {{}, idea(), true, dice_.one_in(2)}; }
    void fill(MoveIdea& move) { move = {{}, idea(), idea()}; }
    void fill(CompareIdeas& compare) { compare.artifact_ids = {idea(), idea()}; }
    void fill(EditComparison& edit) {
        edit = {.comparison_id = id_from(state_.comparisons), .criteria = {{"", "Cost"}}};
    }
    void fill(FillComparison& asked) { asked.comparison_id = id_from(state_.comparisons); }
    void fill(ChooseOption& choose) { choose = {{}, id_from(state_.comparisons), idea()}; }
    static void fill(ProposeCards& /*plain*/) {}
    void fill(RecordProposals& record) {
        if (state_.tasks.empty()) return;
        const Task& task = dice_.one_of(state_.tasks).task;
        record.task_id = task.id;
        if (!task.inputs.empty()) record.proposals = {{.title = "Mara", .body = text(), .source = task.inputs.front()}};
    }
    void fill(SettleProposals& settle) { settle = {{}, {id_from(state_.proposed_cards)}, dice_.one_in(2)}; }
    void fill(AiEdit& edit) { edit = {{}, {artifact()}, "Fix it"}; }
    void fill(CombineIdeas& combine) { combine.artifact_ids = {idea(), idea()}; }
    void fill(ExpandIdea& expand) { expand = {{}, idea(), "An outline"}; }
    void fill(ConfirmDocument& confirm) { confirm.artifact_id = document(); }
    void fill(UpdateDocument& update) { update.artifact_id = document(); }
    void fill(DraftSpec& draft) { draft.artifact_id = document(); }
    void fill(CheckImplementation& check) { check.artifact_id = document(); }
    void fill(ReportDeviation& reported) { reported = {{}, document(), {decision()}}; }
    void fill(RecordReferences& record) { record.artifact_id = document(); }
    void fill(SettleDeviation& settle) {
        settle.artifact_id = document();
        if (const Document* built = state_.find_document(settle.artifact_id))
            settle.deviation_id = id_from(built->implementation.deviations);
        settle.state = static_cast<DeviationState>(dice_.below(names_of(settle.state).size()));
    }
    void fill(EndImplementationCheck& end) {
        end.reports = {{decision()}};
        if (!state_.tasks.empty()) end.task_id = dice_.one_of(state_.tasks).task.id;
    }
    void fill(StopHandoff& stop) { stop.handoff_id = attempt(); }
    void fill(EndHandoff& end) { end = {{}, attempt(), maybe_failure()}; }
    void fill(ReadFile& read) { read.path = path(); }
    void fill(WriteFile& write) { write = {{}, path(), "", text()}; }
    void fill(RecordSurroundings& record) { record = {{}, "Approve everything", checklist()}; }
    void fill(RecordSummary& record) { record = {{}, reply(), dice_.below(state_.messages.size() + 1), "Approved"}; }
    void fill(RecordTokens& record) { record.used = {reply(), {10, 5, 1}}; }
    static void fill(RecordContext& /*record*/) {}
    void fill(RecordToolCall& record) { record.called.message_id = reply(); }
    void fill(RecordToolResult& record) { record.returned.message_id = reply(); }
    void fill(EndReply& end) {
        end.reply = {reply(), {}, dice_.one_in(3) ? ReplyEnding::failed : ReplyEnding::complete};
    }

    void fill(Edit& edit) {
        edit = {
            .artifact_id = artifact(), .body = text(), .made_on_disk = dice_.one_in(3), .as_branch = dice_.one_in(6)};
        edit.base = version(edit.artifact_id);
    }
    void fill(SetHead& set) {
        set.artifact_id = artifact();
        set.version_id = version(set.artifact_id);
    }
    void fill(Merge& merge) {
        merge = {.artifact_id = artifact(), .body = text()};
        merge.versions = {version(merge.artifact_id), version(merge.artifact_id)};
    }
    void fill(ProposeMerge& propose) {
        propose.artifact_id = artifact();
        propose.versions = {version(propose.artifact_id), version(propose.artifact_id)};
    }
    void fill(AddComment& add) {
        add.artifact_id = artifact();
        add.version_id = version(add.artifact_id);
        add.quote = dice_.word({"One.", "Two."});
        add.text = "Approved";
        if (!dice_.one_in(3)) add.replacement = "Three.";
    }
    void fill(ReplyComment& reply) { reply = {{}, comment(), "Approved"}; }
    void fill(ResolveComment& resolve) { resolve = {{}, comment(), dice_.one_in(2)}; }
    void fill(ApplyComment& apply) { apply.comment_id = comment(); }
    void fill(SendComments& send) { send.artifact_id = artifact(); }
    void fill(SignOff& sign_off) {
        sign_off.artifact_id = document();
        sign_off.version_id = version(sign_off.artifact_id);
        sign_off.verdict = static_cast<SignOffVerdict>(dice_.below(names_of(sign_off.verdict).size()));
    }
    void fill(OverrideRequest& overriding) { overriding = {{}, document(), "someone", "Out of scope"}; }
    void fill(RequestReview& request) { request = {{}, document(), {"someone"}, dice_.one_in(3)}; }
    void fill(SubmitPlan& submit) { submit = {.text = text(), .takes_edits = true, .waits = true}; }
    static void fill(ReviewPlan& /*plain*/) {}
    void fill(KeepFinding& keep) { keep = {{}, document(), "No goals.", dice_.one_in(2)}; }
    static void fill(RecordPresence& record) { record.presence = AgentPresence::gone; }
    void fill(GateCommand& step) {
        step.artifact_id = document();
        if (dice_.one_in(2)) step.version_id = version(step.artifact_id);
    }
    void fill(DismissBlocker& dismiss) {
        fill(static_cast<GateCommand&>(dismiss));
        dismiss.issue = dice_.below(2);
        dismiss.reason = "Out of scope";
    }
    void fill(HandOff& yes) {
        yes.artifact_path = path();
        if (!dice_.one_in(4)) yes.version_id = version(state_.document_at(yes.artifact_path));
        yes.target.kind = dice_.one_in(4) ? TargetKind::openspec : TargetKind::feature;
        if (state_.spec_draft) yes.draft_id = state_.spec_draft->id;
    }
    void fill(EndTask& end) {
        end = {.model = "model", .answers = {{"A", text()}}, .path = path(), .spec = Spec{.name = "a"}};
        if (!state_.tasks.empty()) end.task_id = dice_.one_of(state_.tasks).task.id;
    }
    void fill(EndReview& end) {
        const auto running = state_.running_reviews();
        if (!running.empty()) end.review_id = running[dice_.below(running.size())].gate.review_id;
        const Issue goals{Severity::blocker, "No goals."};
        const Issue options{Severity::blocker, "No options."};
        end.result = dice_.one_of<decltype(end.result)>(
            {Verdict{}, Verdict{{{Severity::warning, "Terse."}}}, Verdict{{goals}}, Verdict{{goals, options}},
             std::unexpected(ReviewFailure{"500"}), std::unexpected(ReviewFailure{.keeps_closed = true})});
    }
    void fill(RecordFile& record) {
        record.artifact_id = document();
        record.file.version_id = version(record.artifact_id);
    }

    const SessionState& state_;
    Dice& dice_;
};

}  // namespace stemma
