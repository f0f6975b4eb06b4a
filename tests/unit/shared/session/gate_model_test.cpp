// Sends every type of command, from every sender, and holds each handoff against a model of the gate that knows only
// plain texts: nothing of fingerprints, bases or gate states.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/is_any_of.hpp"
#include "shared/session/any_request.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

/// What a verdict or a skip is given for.
struct Subject {
    ArtifactId document_id;
    std::string text;
    std::string decisions;
    Fingerprint checklist;

    auto operator<=>(const Subject&) const = default;
};

class GateModel {
public:
    explicit GateModel(const Story& story) : story_(story) {}

    [[nodiscard]] bool may_be_handed_off(const ArtifactId& document_id) const {
        return cleared_.contains(subject_of(document_id)) && !objected_to_.contains(document_id);
    }

    /// `before` is the session as the command found it.
    void follow(const CommandPayload& request, ActorKind sender, const SessionState& before) {
        if (sender == ActorKind::person) follow_person(request, before);
        if (const auto* end = std::get_if<EndReview>(&request); end != nullptr && sender == ActorKind::relay) {
            follow_review(*end);
        }
        for (const auto& [document, gate] : story_.state.running_reviews()) {
            const auto [review, is_new] = reviews_.try_emplace(gate.review_id, subject_of(document.id));
            if (is_new) cleared_.erase(review->second);
        }
    }

private:
    [[nodiscard]] Subject subject_of(const ArtifactId& document_id) const {
        const SessionState& state = story_.state;
        return {document_id, story_.body(document_id), list_decisions(state.decisions_in_force()), state.checklist};
    }

    void follow_person(const CommandPayload& request, const SessionState& before) {
        if (const auto* sign_off = std::get_if<SignOff>(&request)) {
            objected_to_.erase(sign_off->artifact_id);
            if (sign_off->verdict == SignOffVerdict::request_changes) objected_to_.insert(sign_off->artifact_id);
        }
        if (const auto* overriding = std::get_if<OverrideRequest>(&request))
            objected_to_.erase(overriding->artifact_id);
        if (const auto* skip = std::get_if<SkipReview>(&request)) cleared_.insert(subject_of(skip->artifact_id));
        if (const auto* send = std::get_if<SendMessage>(&request); send != nullptr && send->content == "Skip") {
            const Document* asked_about = before.closing_document();
            if (asked_about != nullptr && asked_about->shows_blockers()) cleared_.insert(subject_of(asked_about->id));
        }
        if (const auto* dismiss = std::get_if<DismissBlocker>(&request)) {
            const ArtifactId& id = dismiss->artifact_id;
            dismissed_[id].insert(before.find_document(id)->gate().issues.at(dismiss->issue).description);
            clear_unless_blocked(subject_of(id));
        }
    }

    void follow_review(const EndReview& end) {
        const auto review = reviews_.find(end.review_id);
        if (review == reviews_.end()) return;
        const Subject& subject = review->second;
        if (end.result) {
            blockers_[subject].clear();
            for (const Issue& issue : end.result->issues) {
                if (issue.severity == Severity::blocker) blockers_[subject].insert(issue.description);
            }
        }
        if (end.result || !end.result.error().keeps_closed) clear_unless_blocked(subject);
    }

    void clear_unless_blocked(const Subject& subject) {
        if (std::ranges::includes(dismissed_[subject.document_id], blockers_[subject])) cleared_.insert(subject);
    }

    const Story& story_;
    std::set<Subject> cleared_;
    std::set<ArtifactId> objected_to_;
    std::map<ReviewId, Subject> reviews_;
    std::map<Subject, std::set<std::string>> blockers_;
    std::map<ArtifactId, std::set<std::string>> dismissed_;
};

/// Any command, and more often than chance one that brings the session nearer to a handoff.
CommandPayload next_request(const SessionState& state, Dice& dice) {
    AnyRequestMaker maker(state, dice);
    if (state.pending_handoff() != nullptr && dice.one_in(3)) return maker.make<EndHandoff>();
    if (state.completion && dice.one_in(3))
        return dice.one_in(2) ? maker.make<ReportDeviation>() : maker.make<SettleDeviation>();
    if (state.completion && dice.one_in(2)) return maker.make<Reopen>();
    if (!state.running_reviews().empty() && dice.one_in(3)) return maker.make<EndReview>();
    if (dice.one_in(40)) return AddDocument{{}, "A", "# A\n\nOne.\n", DocType::chapter, "docs/chapters/a.md"};
    if (dice.one_in(2)) return maker.make_any();
    using Maker = AnyRequestMaker;
    const std::vector makers{&Maker::make<HandOff>, &Maker::make<HandOff>,     &Maker::make<Review>,
                             &Maker::make<Edit>,    &Maker::make<AddDocument>, &Maker::make<DismissBlocker>};
    return (maker.*dice.one_of(makers))();
}

struct Tally {
    std::set<std::size_t> types_carried_out{CommandPayload(CreateSession{}).index()};
    std::set<GateState> ways_through;
    int handoffs = 0;
    int refused_at_the_gate = 0;
};

/// Some commands are possible only now and then, so those that have never been carried out get more tries.
CommandPayload next_request(const SessionState& state, Dice& dice, const Tally& tally) {
    const bool lacks_some = tally.types_carried_out.size() < std::variant_size_v<AnyCommandPayload>;
    for (int tries = lacks_some && dice.one_in(4) ? 200 : 0; tries > 0; --tries) {
        CommandPayload request = AnyRequestMaker(state, dice).make_any();
        if (!tally.types_carried_out.contains(request.index())) return request;
    }
    return next_request(state, dice);
}

void expect_sound_handoff(const Story& story, const GateModel& model, const CommandPayload& request, ActorKind sender) {
    const Handoff& handoff = story.state.handoffs.back().handoff;
    const auto* yes = std::get_if<HandOff>(&request);
    ASSERT_TRUE(yes != nullptr && sender == ActorKind::person);
    ASSERT_EQ(story.state.document_at(yes->artifact_path)->id, handoff.artifact_id);
    EXPECT_TRUE(model.may_be_handed_off(handoff.artifact_id));
    const std::string handed_off = story.body(handoff.artifact_id, handoff.version_id);
    EXPECT_EQ(handed_off, story.body(handoff.artifact_id));
    EXPECT_EQ(handed_off, story.body(handoff.artifact_id, yes->version_id));
    EXPECT_EQ(handoff.decisions, story.state.decisions_in_force());
}

void play(unsigned seed, Tally& tally) {
    Dice dice(seed);
    const SubmitPlan plan{.text = "# A\n\nOne.\n", .takes_edits = true, .path = "docs/plans/a-design.md"};
    Story story(seed % 3 == 0 ? CommandPayload(plan) : CommandPayload(CreateSession{.topic = "Tides"}));
    GateModel model(story);
    for (int step = 0; step < 100; ++step) {
        const CommandPayload request = next_request(story.state, dice, tally);
        const ActorKind rightful = std::visit([](const auto& known) { return known.sender; }, request);
        const ActorKind sender =
            dice.one_in(5) ? dice.one_of<ActorKind>({ActorKind::person, ActorKind::model, ActorKind::agent}) : rightful;
        const SessionState before = story.state;
        const auto done = story.attempt(request, sender);
        if (!done) {
            tally.refused_at_the_gate += static_cast<int>(done.error().code == ErrorCode::gate_closed);
            continue;
        }
        SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
        tally.types_carried_out.insert(request.index());
        EXPECT_TRUE(sender != ActorKind::agent ||
                    (is_any_of<ReplyComment, SubmitPlan, ReviewPlan, ReportDeviation>(request)));
        if (story.state.handoffs.size() > before.handoffs.size()) {
            expect_sound_handoff(story, model, request, sender);
            ++tally.handoffs;
            tally.ways_through.insert(story.state.handoffs.back().handoff.gate.state);
        }
        model.follow(request, sender, before);
    }
}

TEST(GateModel, NoCommandsLeadToAHandoffWithoutAnOpenGateAndAYesForThatText) {
    Tally tally;
    for (unsigned seed = 1; seed <= 300 && !HasFailure(); ++seed) play(seed, tally);
    // The search must have been a real one.
    for (std::size_t index = 0; index < std::variant_size_v<AnyCommandPayload>; ++index)
        EXPECT_TRUE(tally.types_carried_out.contains(index)) << "command " << index << " of AnyCommandPayload";
    EXPECT_EQ(tally.ways_through, (std::set{GateState::passed, GateState::skipped, GateState::unavailable}));
    EXPECT_GT(tally.handoffs, 200);
    EXPECT_GT(tally.refused_at_the_gate, 200);
}

}  // namespace
}  // namespace stemma
