#include "team/rights.hpp"

namespace stemma {

std::optional<MemberRole> Rights::role_in(const Audience& audience) const {
    if (audience.is_private && (is_agent || audience.author != name)) return std::nullopt;
    if (owns_relay()) return MemberRole::owner;
    const auto found = roles.find(audience.project_id);
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

Result<> require_role(MemberRole held, MemberRole needed) {
    if (held >= needed) return {};
    if (needed == MemberRole::owner) return refuse(ErrorCode::project_owner_only);
    return refuse(ErrorCode::read_only);
}

Result<> require_relay_owner(const Rights& rights) {
    if (rights.owns_relay()) return {};
    return refuse(ErrorCode::relay_owner_only);
}

bool may_erase(const Rights& rights, const Audience& session) {
    return rights.role_in(session) >= (session.author == rights.name ? MemberRole::editor : MemberRole::owner);
}

}  // namespace stemma
