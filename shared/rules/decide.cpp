#include "rules/decide.hpp"

#include "base/is_any_of.hpp"
#include "rules/rules.hpp"

namespace stemma {
namespace {

/// `apply` is given the request as its own type, once the sender may send it.
template <typename Rules>
Result<EventPayloads> decide_by(const SessionState& state, const Command& command, const CommandContext& context,
                                const Rules& apply) {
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
    return std::visit([&](const auto& known) { return apply(ctx, known); }, command.request);
}

}  // namespace

Result<EventPayloads> decide(const SessionState& state, const Command& command, const CommandContext& context) {
    return decide_by(state, command, context,
                     [](const auto& ctx, const auto& request) { return decide(ctx, request); });
}

EventPayloads decide_ahead(const SessionState& state, const Command& command, const CommandContext& context) {
    const auto ahead = []<typename T>(const auto& ctx, const T& request) -> Result<EventPayloads> {
        if constexpr (Is<T, Offline::applied>) {
            return decide(ctx, request);
        } else if constexpr (std::same_as<T, SendMessage> || std::same_as<T, GenerateIdeas>) {
            auto payloads = ctx.state.topic.empty() ? decide(ctx, request) : EventPayloads{};
            const auto is_other = [](const EventPayload& payload) { return !is_any_of<SessionRenamed>(payload); };
            if (payloads) std::erase_if(*payloads, is_other);
            return payloads;
        } else {
            return {};
        }
    };
    return decide_by(state, command, context, ahead).value_or(EventPayloads{});
}

}  // namespace stemma
