#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/id.hpp"
#include "session/actor.hpp"

// Who may see and do what.
namespace stemma {

/// In a project. Each may do all that those before it may.
enum class MemberRole { viewer, commenter, editor, owner };
constexpr auto names_of(MemberRole /*unused*/) { return std::array{"viewer", "commenter", "editor", "owner"}; }

/// Whom a session, or a project as a whole, is for.
struct Audience {
    ProjectId project_id;
    std::string author;
    bool is_private = false;
};

/// One person's standing on a relay.
struct Rights {
    std::string name;
    std::map<ProjectId, MemberRole> roles;  ///< By project.
    bool is_agent = false;  ///< Their coding agent's: it has one project, owns nothing and sees nothing private.

    [[nodiscard]] bool owns_relay() const { return name == relay_owner && !is_agent; }
    /// Whose private sessions these rights open. Empty for nobody's.
    [[nodiscard]] std::string private_reader() const { return is_agent ? "" : name; }
    /// Missing if it is not theirs to see. The relay's owner owns every project, but sees no one's private session.
    [[nodiscard]] std::optional<MemberRole> role_in(const Audience& audience) const;
    /// Whether they may see the project's files, and so the designs and decisions that only those have.
    [[nodiscard]] bool opens_files_of(const ProjectId& project_id) const {
        return role_in({project_id}) >= MemberRole::editor;
    }
};

/// Refuses a role that is less than `needed`.
[[nodiscard]] Result<> require_role(MemberRole held, MemberRole needed);
[[nodiscard]] Result<> require_relay_owner(const Rights& rights);

/// Erasing a session for good is for its author and the project's owners.
[[nodiscard]] bool may_erase(const Rights& rights, const Audience& session);

}  // namespace stemma
