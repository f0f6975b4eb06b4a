#include "foundations/lapsed.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "memory/withdrawal.hpp"

namespace stemma {
namespace {

/// A fork may still hold the old wording, or the decision may have been given it again.
LapsedDecision lapsed_wording(const StandingDecision& old, const Supersession& mark,
                              const StandingDecisions& decisions) {
    const DecisionId& id = mark.successor.decision_id;
    const StandingDecision* next = nullptr;
    for (const StandingDecision& each : decisions) {
        if (each.id != id) continue;
        const bool is_as_before = each.kind == old.kind && each.text == old.text;
        if (next == nullptr || each.session_id == old.session_id || is_as_before) next = &each;
        if (is_as_before) break;
    }
    return {.id = id,
            .text = old.text,
            .reason = mark.reason,
            .successor_text = next == nullptr ? "" : next->text,
            .is_reworded = true,
            .reworded_at = mark.at,
            .kind = old.kind,
            .successor_kind = next == nullptr ? old.kind : next->kind};
}

}  // namespace

std::vector<LapsedDecision> lapsed_among(const StandingDecisions& decisions) {
    std::vector<LapsedDecision> lapsed;
    for (const StandingDecision& each : decisions) {
        if (!each.superseded_by) continue;
        const Supersession& mark = *each.superseded_by;
        const bool is_wording = mark.reason == withdrawal::reworded && !mark.successor.decision_id.empty();
        lapsed.push_back(is_wording ? lapsed_wording(each, mark, decisions)
                                    : LapsedDecision{each.id, each.text, mark.reason, each.successor_text});
    }
    return lapsed;
}

const LapsedDecision* find_ended(std::span<const LapsedDecision> lapsed, const AnyId& decision_id) {
    const auto found = std::ranges::find_if(
        lapsed, [&](const LapsedDecision& each) { return each.id == decision_id && !each.is_reworded; });
    return found == lapsed.end() ? nullptr : &*found;
}

std::vector<const LapsedDecision*> lost_wordings(std::span<const LapsedDecision> lapsed, const AnyId& decision_id) {
    std::vector<const LapsedDecision*> found;
    for (const LapsedDecision& each : lapsed) {
        if (each.id == decision_id && each.is_reworded) found.push_back(&each);
    }
    sort_by(found, &LapsedDecision::reworded_at);
    return found;
}

}  // namespace stemma
