#pragma once

#include <array>
#include <string>
#include <string_view>

namespace stemma {

enum class ActorKind { person, model, relay };
constexpr auto names_of(ActorKind /*unused*/) { return std::array{"person", "model", "relay"}; }

/// The account of whoever runs the relay. On a relay for one person it is the only one.
inline constexpr std::string_view relay_owner = "owner";

/// Who sent a command. The relay sets it; no request can.
struct Actor {
    ActorKind kind = ActorKind::person;
    std::string name;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("name", self.name);
    }
};

}  // namespace stemma
