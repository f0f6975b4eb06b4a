#pragma once

#include <string>
#include <string_view>

#include "sync/update_context.hpp"
#include "ui/while_shown.hpp"

// The screens that come before any project.
namespace stemma::app {

/// With the invitation, if one is open.
struct SignInWithPassword {
    std::string name;
    std::string password;
};

struct DropInvitation {};

struct SignInForm {
    bool wants_token = false;
    std::string token;
    SignInWithPassword given;
};

struct SignInState {
    std::string invitation;  ///< The secret of the link that was opened.
    std::string invited_name;
    bool busy = false;
    std::string problem;
    ui::WhileShown<SignInForm> form;
    ui::WhileShown<std::string> new_password;
};

void update(SignInState& state, UpdateContext& ctx, const Action& action);
void sign_in_screen(ui::Ui& ui, const SyncState& sync, SignInState& state, Actions& actions);
/// Where an invitation or a reset link leads.
void password_screen(ui::Ui& ui, SignInState& state, Actions& actions);
void no_project_screen(ui::Ui& ui, const SyncState& sync, const ui::BodyRef& buttons);

/// A page that holds one form, under the product's mark.
void form_screen(ui::Ui& ui, std::string_view title, std::string_view help, float width, const ui::BodyRef& form);

}  // namespace stemma::app
