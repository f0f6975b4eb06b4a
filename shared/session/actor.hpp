#pragma once

#include <array>
#include <string>
#include <string_view>

namespace stemma {

/// An agent is a coding agent outside Stemma.
enum class ActorKind { person, model, relay, agent };
constexpr auto names_of(ActorKind /*unused*/) { return std::array{"person", "model", "relay", "agent"}; }

/// The account of whoever runs the relay. On a relay for one person it is the only one.
inline constexpr std::string_view relay_owner = "owner";

/// A name without the mark that an import or a restore has given it, such as " (imported)". No account has a bracket.
[[nodiscard]] constexpr std::string_view account_in(std::string_view name) { return name.substr(0, name.find(" (")); }

/// An agent is named after its member and itself: "ann (Claude Code)". This gives what is in the brackets.
[[nodiscard]] constexpr std::string_view agent_in(std::string_view name) {
    name.remove_prefix(name.find('(') + 1);
    return name.substr(0, name.find(')'));
}

/// Who sent a command. The relay sets it; no request can.
struct Actor {
    ActorKind kind = ActorKind::person;
    std::string name;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("name", self.name);
    }
};

/// Whose rights and budget an actor uses: an agent's member, or else the actor itself.
[[nodiscard]] inline std::string member_behind(const Actor& actor) {
    return actor.kind == ActorKind::agent ? std::string(account_in(actor.name)) : actor.name;
}

}  // namespace stemma
