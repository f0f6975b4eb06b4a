#include "team/rights.hpp"

namespace stemma {

std::optional<MemberRole> Rights::role_in(const Audience& audience) const {
    if (audience.is_private && audience.author != name) return std::nullopt;
    if (owns_relay()) return MemberRole::owner;
    const auto found = roles.find(audience.profile_id);
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

Result<> require_role(MemberRole held, MemberRole needed) {
    if (held >= needed) return {};
    if (needed == MemberRole::owner)
        return refuse(Fault::forbidden, "project_owner_only", "Only an owner of this project can do that. Ask one.");
    return refuse(Fault::forbidden, "read_only",
                  "You can read this project, but not change it. Ask one of its owners to make you an editor.");
}

Result<> require_relay_owner(const Rights& rights) {
    if (rights.owns_relay()) return {};
    return refuse(Fault::forbidden, "relay_owner_only", "Only the relay's owner can do that. Ask them.");
}

bool may_erase(const Rights& rights, const Audience& session) {
    return rights.role_in(session) >= (session.author == rights.name ? MemberRole::editor : MemberRole::owner);
}

}  // namespace stemma
