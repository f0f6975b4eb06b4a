#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sync/update_context.hpp"
#include "team/records.hpp"
#include "ui/widgets.hpp"

// The screens about people: one's own account, members and the audit trail. They need the relay.
namespace stemma::app {

enum class TeamScreen { members, audit, account, phone };

struct ShowTeam {
    std::optional<TeamScreen> screen;
};
struct InviteMember {
    std::string name;
    MemberRole role = MemberRole::editor;
};
/// Without a role, takes them out of the project.
struct SetMemberRole {
    std::string name;
    std::optional<MemberRole> role;
};
struct SetBudget {
    std::string name;
    std::optional<std::uint64_t> tokens_per_day;
};
struct ManageAccount {
    enum class Operation { reset, sign_out, close };
    std::string name;
    Operation operation = Operation::reset;
};
struct LoadOlderAudit {};
struct ExportAudit {};
struct ChangePassword {
    std::string current;
    std::string password;
};
struct CreateToken {
    std::string label;
    ProjectId agent_project_id;  ///< Makes it a coding agent's, for that project.
};
struct RevokeCredential {
    CredentialId credential_id;
};

struct MembersForm {
    std::string name;
    MemberRole role = MemberRole::editor;
    std::string closing;    ///< Whose account, if that is about to be confirmed.
    std::string budgeting;  ///< Whose budget is being typed.
    std::string budget;
};

struct AccountForm {
    bool changes_password = false;
    ChangePassword passwords;
    std::string token_label;
    bool is_for_agent = false;
};

/// What is missing has not been loaded yet.
struct TeamState {
    std::optional<TeamScreen> screen;
    std::optional<std::vector<Member>> members;
    std::vector<Member> accounts;  ///< All on the relay, for its owner.
    std::optional<std::vector<AuditEntry>> audit;
    bool audit_has_more = false;
    std::optional<OwnAccount> own;
    // The relay shows these once.
    std::optional<SignInLink> link;
    std::string api_token;

    // They are emptied once the relay has taken a change.
    MembersForm members_form;
    AccountForm account_form;

    bool password_changed = false;
    bool busy = false;
    std::string problem;
};

void update(TeamState& team, UpdateContext& ctx, const Action& action);
/// The members, the audit trail, one's own account or the code for a phone: whichever is open.
void team_dialog(ui::Ui& ui, const SyncState& sync, TeamState& team, Actions& actions);
/// Shows the start of `text`, and copies all of it.
void text_to_copy(ui::Ui& ui, std::string_view help, const std::string& text, std::string_view copy_label);

struct TeamContext {
    ui::Ui& ui;
    const SyncState& sync;
    TeamState& team;
    Actions& actions;

    void act(Action action) const { actions.push_back(std::move(action)); }

    /// Shows the last refusal, or the wait. Returns `is_loaded`.
    [[nodiscard]] bool show_progress(bool is_loaded) const;
    [[nodiscard]] std::string usage_of(const Member& member) const;
    [[nodiscard]] std::string local_minute(const std::string& iso) const;
};

void members_page(const TeamContext& ctx);
void audit_page(const TeamContext& ctx);
void account_page(const TeamContext& ctx);
void phone_page(const TeamContext& ctx);

}  // namespace stemma::app
