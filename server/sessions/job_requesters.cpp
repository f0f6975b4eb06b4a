#include "sessions/job_requesters.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace stemma {
namespace {

template <typename T, typename... Listed>
constexpr bool is_among = (std::same_as<T, Listed> || ...);

}  // namespace

void JobRequesters::apply(const Event& event) {
    const bool by_person = event.actor.kind == ActorKind::person;
    const std::string requester =
        by_person || event.actor.kind == ActorKind::agent ? member_behind(event.actor) : of_last_turn_;
    std::visit(Overloaded{
                   [&](const MessageSent& sent) { by_id_[sent.message_id] = requester; },
                   [&](const MessageWithdrawn& withdrawn) { by_id_.erase(withdrawn.message_id); },
                   [&](const MessageDropped& dropped) { by_id_.erase(dropped.message_id); },
                   [&](const TurnStarted& started) {
                       of_last_turn_ = by_person || started.taken.empty() ? requester : of(started.taken.back());
                       for (const AnyId& id : started.taken) by_id_.erase(id);
                       by_id_[started.message_id] = of_last_turn_;
                   },
                   [&](const ReplyEnded& ended) { by_id_.erase(ended.message_id); },
                   [&](const TaskStarted& started) { by_id_[started.task.id] = requester; },
                   [&](const TaskEnded& ended) { by_id_.erase(ended.task_id); },
                   [&](const GateChanged& changed) {
                       by_id_.erase(changed.gate.review_id);
                       if (changed.gate.state == GateState::reviewing) by_id_[changed.gate.review_id] = requester;
                   },
                   // A file cannot spend another person's budget.
                   [&](const SessionImported& imported) {
                       for (auto& [id, name] : by_id_) name = imported.author;
                   },
                   [](const Is<Billed::no> auto&) {},
               },
               event.payload);
}

std::string JobRequesters::of(const AnyId& job_id) const { return by_id_.contains(job_id) ? by_id_.at(job_id) : ""; }

std::size_t model_calls_in(const EventPayloads& payloads) {
    const auto is_message = [](const EventPayload& payload) { return std::holds_alternative<MessageSent>(payload); };
    if (std::ranges::any_of(payloads, is_message)) return 1;
    const Overloaded starts_call{
        [](const TurnStarted&) { return true; },
        [](const TaskStarted&) { return true; },
        [](const GateChanged& changed) { return changed.gate.state == GateState::reviewing; },
        []<typename T>(const T&) {
            static_assert(
                Is<T, Billed::no> ||
                    is_among<T, MessageSent, MessageWithdrawn, MessageDropped, ReplyEnded, TaskEnded, SessionImported>,
                "Say whether this event starts a model call.");
            return false;
        },
    };
    return static_cast<std::size_t>(
        std::ranges::count_if(payloads, [&](const EventPayload& payload) { return std::visit(starts_call, payload); }));
}

}  // namespace stemma
