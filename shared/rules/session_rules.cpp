#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {

Result<EventPayloads> decide(const DecideContext& ctx, const CreateSession& create) {
    if (ctx.state.seq != 0) return refuse(ErrorCode::id_taken);
    const std::string topic(trim(create.topic));
    if (const auto fits = ctx.context.limits.check_title(topic, Limits::Blank::allowed); !fits) return propagate(fits);
    EventPayloads payloads{SessionCreated{create.project_id, topic, create.playbook, create.feature, create.checklist}};
    if (create.is_private.value_or(false)) payloads.emplace_back(PrivacySet{true});
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetPrivate& set) {
    if (ctx.context.actor.name != ctx.state.author) return refuse(ErrorCode::not_the_author);
    return set.is_private == ctx.state.is_private ? EventPayloads{} : EventPayloads{PrivacySet{set.is_private}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RenameSession& rename) {
    if (const auto fits = ctx.context.limits.check_title(rename.topic); !fits) return propagate(fits);
    return EventPayloads{SessionRenamed{std::string(trim(rename.topic))}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetPlaybook& set) {
    if (set.playbook == ctx.state.playbook) return EventPayloads{};
    if (!ctx.state.last_turn && ctx.state.documents.empty())
        return EventPayloads{PlaybookSet{set.playbook, set.checklist}};
    return refuse(ErrorCode::session_begun);
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetFeature& set) {
    if (set.feature == ctx.state.feature_path) return EventPayloads{};
    if (!ctx.state.last_turn && ctx.state.documents.empty()) return EventPayloads{FeatureSet{set.feature}};
    return refuse(ErrorCode::session_begun, "This session has begun. Start a new one for another feature.");
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetFocus& set) {
    return set.folder == ctx.state.focus ? EventPayloads{} : EventPayloads{FocusSet{set.folder}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const Reopen& /*reopen*/) {
    return ctx.state.completion ? EventPayloads{SessionReopened{}} : EventPayloads{};
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetPhase& set) {
    return set.phase == ctx.state.phase ? EventPayloads{} : EventPayloads{PhaseSet{set.phase}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordSurroundings& record) {
    EventPayloads payloads;
    if (record.notes != ctx.state.notes) payloads.emplace_back(NotesChanged{record.notes});
    if (record.checklist != ctx.state.checklist)
        payloads.emplace_back(PlaybookSet{ctx.state.playbook, record.checklist});
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordProject& record) {
    EventPayloads payloads;
    if (record.guidance != ctx.state.guidance) payloads.emplace_back(GuidanceChanged{record.guidance});
    if (record.checkout != ctx.state.checkout) payloads.emplace_back(CheckoutChanged{record.checkout});
    // A message that has to wait can be taken back, and must leave no trace in a map.
    if (const auto& mapped = record.mapped; mapped && ctx.state.running_turn() == nullptr) {
        if (mapped->map != ctx.state.map.text || (!mapped->map.empty() && mapped->focus != ctx.state.map.focus))
            payloads.emplace_back(*mapped);
    }
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& /*ctx*/, const RecordTokens& record) {
    return record.used.usage.total() == 0 ? EventPayloads{} : EventPayloads{record.used};
}

Result<EventPayloads> decide(const DecideContext& /*ctx*/, const RecordContext& record) {
    return EventPayloads{record.given};
}

SessionRenamed topic_from(std::string_view text) {
    constexpr std::size_t topic_bytes = 72;
    return {excerpt(text, topic_bytes)};
}

}  // namespace stemma::rules
