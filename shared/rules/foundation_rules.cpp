#include "rules/rules.hpp"

namespace stemma::rules {

Result<EventPayloads> decide(const DecideContext& ctx, const ConfirmDocument& confirm) {
    if (ctx.state.find_document(confirm.artifact_id) == nullptr) return refuse(ErrorCode::artifact_not_found);
    return confirm.seen ? EventPayloads{DocumentConfirmed{confirm.artifact_id, *confirm.seen}} : EventPayloads{};
}

Result<EventPayloads> decide(const DecideContext& /*ctx*/, const UpdateDocument& /*update*/) {
    return refuse(ErrorCode::up_to_date);
}

}  // namespace stemma::rules
