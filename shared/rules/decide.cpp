#include "rules/decide.hpp"

#include <format>

#include "rules/rules.hpp"

namespace stemma {

Result<EventPayloads> decide(const SessionState& state, const Command& command, const CommandContext& context) {
    if (state.put_back.contains(command.id)) return EventPayloads{};
    const ActorKind sender = std::visit([](const auto& known) { return known.sender; }, command.request);
    const ActorKind kind = context.actor.kind;
    if (!std::visit([&](const auto& known) { return known.may_be_sent_by(kind); }, command.request))
        return refuse(ErrorCode::not_allowed, std::format("Only a {} can do that.", name_of(sender)));
    if (const auto allowed = require_role(context.role, role_needed(command.request));
        !allowed && kind == ActorKind::person)
        return propagate(allowed);
    if (state.seq == 0 && !std::holds_alternative<CreateSession>(command.request))
        return refuse(ErrorCode::session_not_found);
    const Turn* turn = state.running_turn();
    if (sender == ActorKind::model && (turn == nullptr || turn->stopping)) return refuse(ErrorCode::turn_over);

    const rules::DecideContext ctx{{}, state, command.id, context};
    return std::visit([&](const auto& known) { return decide(ctx, known); }, command.request);
}

}  // namespace stemma
