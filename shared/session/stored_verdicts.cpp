#include "session/stored_verdicts.hpp"

#include <algorithm>
#include <ranges>

#include "base/find.hpp"

namespace stemma::stored_verdicts {
namespace {

void recheck_card(Gate& gate, const Idea& card, const VersionId& judged_id) {
    const Version* judged = card.graph.find(judged_id);
    std::erase(gate.changed_sources, card.id);
    if (card.hidden || judged == nullptr || judged->fingerprint != card.graph.head().fingerprint)
        gate.changed_sources.push_back(card.id);
}

/// Notes whether the chapter `earlier` reads otherwise than when the review began.
void recheck_chapter(const SessionState& state, const Document& reviewed, Gate& gate, const Document& earlier) {
    const auto given = state.contexts.find(gate.review_id);
    const Seq asked = reviewed.gate_asked_at;
    const Seq begun = given == state.contexts.end() ? asked : std::min(given->second, asked);
    if (!gate.story || begun == 0) return;
    std::erase(gate.changed_sources, earlier.id);
    if (earlier.graph.versions().front().seq > begun ||
        earlier.head_at(begun).fingerprint != earlier.graph.head().fingerprint)
        gate.changed_sources.push_back(earlier.id);
}

}  // namespace

void recall_verdict(Document& document) {
    const VersionGraph& graph = document.graph;
    const std::vector<bool> leads_to_head = graph.ancestry(graph.head().id);
    const auto nearness = [&](const Gate& gate) {
        const bool counts = is_verdict(gate) && leads_to_head[graph.index_of(gate.version_id)];
        return std::pair(counts ? graph.at(gate.version_id).seq : 0, gate.basis == document.basis);
    };
    const auto gates = document.gates | std::views::values;
    const auto nearest = std::ranges::max_element(gates, {}, nearness);
    if (nearest == gates.end() || nearness(*nearest).first == 0) return;
    if (has_blocker(*nearest) || graph.at((*nearest).version_id).fingerprint == graph.head().fingerprint)
        document.last_verdict = *nearest;
}

void recheck_chapters(const SessionState& state, const Document& reviewed, Gate& gate) {
    if (!gate.story) return;
    std::erase_if(gate.changed_sources, [&](const ArtifactId& id) { return state.find_idea(id) == nullptr; });
    const std::size_t before = chapters_before(state, reviewed.id);
    for (std::size_t at = 0; before < state.chapter_order.size() && at < before; ++at)
        recheck_chapter(state, reviewed, gate, state.documents[state.chapter_order[at]]);
}

void recheck_later_chapters(SessionState& state, const ArtifactId& changed_id) {
    const std::vector<std::size_t>& order = state.chapter_order;
    const std::size_t place = chapters_before(state, changed_id);
    for (std::size_t at = place + 1; at < order.size(); ++at) {
        Document& later = state.documents[order[at]];
        for (auto& [key, gate] : later.gates) recheck_chapter(state, later, gate, state.documents[order[place]]);
    }
}

void watch_cards(SessionState& state, const Document& reviewed, Gate& gate) {
    gate.changed_sources.clear();
    if (!gate.story) return;
    recheck_chapters(state, reviewed, gate);
    const auto index = static_cast<std::size_t>(&reviewed - state.documents.data());
    for (const VersionRef& judged : gate.story->cards) {
        const Idea* card = state.find_idea(judged.artifact_id);
        if (card == nullptr) continue;
        recheck_card(gate, *card, judged.version_id);
        std::vector<std::size_t>& judging = state.ideas[state.idea_indices.at(card->id)].judged_documents;
        if (!std::ranges::contains(judging, index)) judging.push_back(index);
    }
}

void recheck_verdicts(SessionState& state, const Idea& card) {
    for (const std::size_t index : card.judged_documents) {
        for (auto& [key, gate] : state.documents[index].gates) {
            if (!gate.story) continue;
            if (const VersionRef* judged = find_by(gate.story->cards, card.id, &VersionRef::artifact_id))
                recheck_card(gate, card, judged->version_id);
        }
    }
}

void forget_code(Document& document) {
    document.base.reset();
    document.implementation.last_check.reset();
    for (Issue& issue : document.last_verdict.issues) issue.evidence = as_claimed(std::move(issue.evidence));
    for (Deviation& each : document.implementation.deviations) {
        each.design.verified = false;
        each.code = as_claimed(std::move(each.code));
    }
}

void close_gates(Document& document) {
    document.gates.clear();
    Gate& known = document.last_verdict;
    known = with_known_blockers({.state = GateState::blocked, .version_id = known.version_id}, known);
    if (!has_blocker(known)) known = {};
    // A document without any gate would be reviewed, unasked, when the next turn ends.
    document.gates.try_emplace({document.graph.head().fingerprint, document.basis},
                               Gate{.version_id = document.graph.head().id, .basis = document.basis});
}

}  // namespace stemma::stored_verdicts
