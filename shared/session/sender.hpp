#pragma once

#include "session/actor.hpp"

// The bases by which a command says who may send it.
namespace stemma {

template <ActorKind Kind, ActorKind Other = Kind>
struct SentBy {
    static constexpr ActorKind sender = Kind;
    /// The others never leave the relay, and have no `type`, `traits` or `fields`.
    static constexpr bool comes_from_outside = Kind == ActorKind::person || Kind == ActorKind::agent;

    [[nodiscard]] static constexpr bool may_be_sent_by(ActorKind kind) { return kind == Kind || kind == Other; }
};
using ByPerson = SentBy<ActorKind::person>;
using ByPersonOrAgent = SentBy<ActorKind::person, ActorKind::agent>;
using ByAgent = SentBy<ActorKind::agent>;
using ByModel = SentBy<ActorKind::model>;
using ByRelay = SentBy<ActorKind::relay>;

}  // namespace stemma
