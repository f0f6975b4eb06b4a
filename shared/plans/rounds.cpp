#include "plans/rounds.hpp"

#include <algorithm>

#include "comments/sign_offs.hpp"
#include "compare/merge.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

enum class Winner { person, agent };

std::string settle(const Conflict& conflict, Winner winner) {
    const std::string& person = conflict.ours;
    const std::string& agent = conflict.theirs;
    // Two additions at one place leave room for both.
    if (is_blank(conflict.base)) return agent.contains(trim(person)) ? agent : agent + person;
    return winner == Winner::person ? person : agent;
}

std::string merge_without_conflict(std::string_view base, std::string_view person, std::string_view agent,
                                   Winner winner) {
    const MergeOutline outline = outline_merge(base, person, agent);
    std::string merged;
    std::size_t done = 0;
    for (const Conflict& conflict : outline.conflicts) {
        merged.append(outline.agreed, done, conflict.at - done).append(settle(conflict, winner));
        done = conflict.at;
    }
    return merged.append(outline.agreed, done);
}

}  // namespace

const Document* submitted_plan(const SessionState& state) {
    const bool has_one = !state.documents.empty() && !state.documents.front().rounds.empty();
    return has_one ? &state.documents.front() : nullptr;
}

bool takes_next_round(const SessionState& state, std::string_view member) {
    const Document* plan = submitted_plan(state);
    return plan != nullptr && plan->rounds.back().member() == member && !plan->rounds.back().is_approved() &&
           !state.completion && state.pending_handoff() == nullptr;
}

bool awaits_answer_from(const Document& document, std::string_view account) {
    return !document.rounds.empty() && !document.rounds.back().answer && document.rounds.back().member() == account;
}

bool has_undeliverable_edits(const Document& plan) {
    const PlanRound& round = plan.rounds.back();
    return !round.takes_edits && !plan.has_text_of(round.version_id);
}

bool has_untold_words(const Document& plan, const Comment& comment, Seq seq) {
    Seq told = 0;
    for (const PlanRound& round : plan.rounds) {
        if (round.answer && round.answer->seq < seq && round.presence == AgentPresence::has_answer)
            told = round.answer->seq;
    }
    return std::ranges::any_of(comment.messages, [&](const Comment::Message& each) {
        return each.author.kind != ActorKind::agent && each.seq > told;
    });
}

bool has_undeliverable_comments(const Document& plan, const EventReader& log) {
    const PlanRound& round = plan.rounds.back();
    const auto is_left_out = [&](const Comment& each) {
        const bool came_later = round.answer && each.messages.front().seq > round.answer->seq;
        return !each.is_resolved && !came_later && has_untold_words(plan, each, round.seq);
    };
    return round.takes_edits && std::ranges::any_of(plan.comments, is_left_out) &&
           std::get<PlanSubmitted>(log(round.seq).payload).waits;
}

bool is_approval_taken_back(const Document& plan) {
    const PlanRound& round = plan.rounds.back();
    if (!round.is_approved() || round.presence == AgentPresence::has_answer) return false;
    const SignOffRef* standing = sign_off_by(plan, round.member());
    return standing == nullptr || standing->verdict != SignOffVerdict::approve;
}

std::vector<Issue> plan_findings(const Document& plan) {
    const Gate own = plan.gate();
    const Gate& judged = is_verdict(own) ? own : plan.last_verdict;
    const auto is_of_this_round = [&](const VersionId& id) {
        const Version& version = plan.graph.at(id);
        const Version& sent = plan.graph.at(plan.rounds.back().version_id);
        return version.seq >= sent.seq || version.fingerprint == sent.fingerprint;
    };
    if (judged.issues.empty() || !is_of_this_round(judged_version(judged))) return {};
    std::vector<Issue> findings = judged.issues;
    std::erase_if(findings, [](const Issue& each) { return !each.dismissal.empty(); });
    return findings;
}

Fingerprint finding_key(std::string_view description) { return derive_id(description, "finding"); }

bool is_kept(const Document& plan, const Issue& finding) {
    return !std::ranges::contains(plan.dropped_findings, finding_key(finding.description));
}

std::string with_hand_edits(const Document& plan, const std::string& next, const EventReader& log) {
    const auto body_of = [&](const VersionId& id) { return read_content(plan, plan.graph.at(id), log).body; };
    const PlanRound& last = plan.rounds.back();
    const std::string sent = body_of(last.version_id);
    const std::string told = last.answer ? body_of(last.answer->version_id) : sent;
    return merge_without_conflict(told, body_of(plan.graph.head().id),
                                  merge_without_conflict(sent, told, next, Winner::agent), Winner::person);
}

}  // namespace stemma
