#include "rules/decide.hpp"

#include "base/is_any_of.hpp"
#include "rules/rules.hpp"

namespace stemma {

Result<EventPayloads> decide(const SessionState& state, const Command& command, const CommandContext& context) {
    if (state.put_back.contains(command.id)) return EventPayloads{};
    const ActorKind sender = std::visit([](const auto& known) { return known.sender; }, command.request);
    const ActorKind kind = context.actor.kind;
    if (const auto allowed = require_sender(command.request, kind); !allowed) return propagate(allowed);
    if (const auto allowed = require_role(context.role, role_needed(command.request));
        !allowed && (kind == ActorKind::person || kind == ActorKind::agent))
        return propagate(allowed);
    if (state.seq == 0 && !is_any_of<CreateSession, SubmitPlan>(command.request))
        return refuse(ErrorCode::session_not_found);
    const Turn* turn = state.running_turn();
    if (sender == ActorKind::model && (turn == nullptr || turn->stopping)) return refuse(ErrorCode::turn_over);

    const rules::DecideContext ctx{{}, state, command.id, context};
    return std::visit([&](const auto& known) { return decide(ctx, known); }, command.request);
}

}  // namespace stemma
