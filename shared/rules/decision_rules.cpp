#include <algorithm>

#include <fmt/format.h>

#include "memory/project_memory.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

constexpr std::size_t max_decisions = 200;

// On one line, so that it stays one item in every list.
Result<std::string> decision_text(const DecideContext& ctx, std::string_view text) {
    std::string line = normalize_text(trim(text));
    std::ranges::replace(line, '\n', ' ');
    return ctx.context.limits.check_decision(line).transform([&] { return line; });
}

std::unexpected<Error> too_many_decisions() {
    return refuse(ErrorCode::too_large,
                  fmt::format("A session takes at most {} decisions. Remove one first.", max_decisions));
}

Result<EventPayloads> add(const DecideContext& ctx, DecisionKind kind, std::string_view wording, MessageId message_id) {
    return with_decision(ctx, kind, wording, std::move(message_id)).and_then([&](std::vector<Decision> decisions) {
        return decisions == ctx.state.decisions ? EventPayloads{} : change_decisions(ctx, std::move(decisions));
    });
}

}  // namespace

Result<EventPayloads> change_decisions(const DecideContext& ctx, std::vector<Decision> decisions) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    if (decisions.size() > std::max(max_decisions, ctx.state.decisions.size())) return too_many_decisions();
    return decisions == ctx.state.decisions ? EventPayloads{} : EventPayloads{DecisionsChanged{std::move(decisions)}};
}

Result<std::vector<Decision>> with_decision(const DecideContext& ctx, DecisionKind kind, std::string_view wording,
                                            MessageId message_id) {
    const auto text = decision_text(ctx, wording);
    if (!text) return propagate(text);
    std::vector<Decision> decisions = ctx.state.decisions;
    if (std::ranges::any_of(decisions, [&](const Decision& each) { return each.kind == kind && each.text == *text; }))
        return decisions;
    if (decisions.size() >= max_decisions) return too_many_decisions();
    decisions.push_back({DecisionId(ctx.command_id), kind, *text, std::move(message_id)});
    return decisions;
}

Result<EventPayloads> decide(const DecideContext& ctx, const AddDecision& added) {
    const MessageId message_id = ctx.state.messages.empty() ? MessageId() : ctx.state.messages.back().id;
    if (!added.card_id) return add(ctx, added.kind, added.text, message_id);
    if (ctx.state.find_idea(*added.card_id) == nullptr) return refuse(ErrorCode::artifact_not_found);
    const auto text = decision_text(ctx, added.text);
    if (!text) return propagate(text);
    Decision made{DecisionId(ctx.command_id), added.kind, *text, message_id, added.card_id};
    if (added.comparison_id && ctx.state.find_comparison(*added.comparison_id) != nullptr)
        made.comparison_id = added.comparison_id;
    // Two cards, or two comparisons, may give the same words.
    const auto is_same = [&](const Decision& each) {
        return each.id == made.id || (each.kind == made.kind && each.text == made.text &&
                                      each.card_id == made.card_id && each.comparison_id == made.comparison_id);
    };
    std::vector<Decision> decisions = ctx.state.decisions;
    if (std::ranges::none_of(decisions, is_same)) decisions.push_back(std::move(made));
    return change_decisions(ctx, std::move(decisions));
}

// A model can only add: were it able to take a decision back, it could clear its own document of a blocker.
Result<EventPayloads> decide(const DecideContext& ctx, const RecordDecision& record) {
    return add(ctx, record.kind, record.text, ctx.state.running_turn()->message_id);
}

Result<EventPayloads> decide(const DecideContext& ctx, const EditDecision& edit) {
    std::vector<Decision> decisions = ctx.state.decisions;
    const auto decision = std::ranges::find(decisions, edit.decision_id, &Decision::id);
    if (decision == decisions.end()) return refuse(ErrorCode::decision_not_found);
    const auto text = decision_text(ctx, edit.text.value_or(decision->text));
    if (!text) return propagate(text);
    decision->text = *text;
    decision->kind = edit.kind.value_or(decision->kind);
    return change_decisions(ctx, std::move(decisions));
}

Result<EventPayloads> decide(const DecideContext& ctx, const RemoveDecision& remove) {
    std::vector<Decision> decisions = ctx.state.decisions;
    std::erase_if(decisions, [&](const Decision& each) { return each.id == remove.decision_id; });
    return change_decisions(ctx, std::move(decisions));
}

// Also in a session that has ended, since that is when its decisions come to stand.
Result<EventPayloads> decide(const DecideContext& ctx, const SupersedeDecision& supersede) {
    if (!std::ranges::contains(ctx.state.decisions, supersede.decision_id, &Decision::id))
        return refuse(ErrorCode::decision_not_found);
    if (ctx.state.supersession_of(supersede.decision_id) != nullptr) return refuse(ErrorCode::decision_superseded);
    return reason_for(supersede, ctx.context.limits).transform([&](std::string reason) {
        return EventPayloads{DecisionSuperseded{supersede.decision_id, std::move(reason), supersede.successor}};
    });
}

Result<EventPayloads> decide(const DecideContext& ctx, const ReinstateDecision& reinstate) {
    if (ctx.state.supersession_of(reinstate.decision_id) == nullptr) return EventPayloads{};
    return EventPayloads{DecisionReinstated{reinstate.decision_id}};
}

}  // namespace stemma::rules
