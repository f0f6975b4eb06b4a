#include "features/sign_in/sign_in.hpp"
#include "features/sign_in/words.hpp"
#include "sync/sync_actions.hpp"
#include "team/records.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr float form_width = 460;

}  // namespace

void sign_in_screen(ui::Ui& ui, const SyncState& sync, SignInState& state, Actions& actions) {
    const auto& words = ui::words<SignInWords>();
    auto& form = state.form.get(ui);
    const bool by_token = form.wants_token || !sync.relay.has_passwords;
    const auto is_ready = [&] {
        return by_token ? !is_blank(form.token)
                        : !is_blank(form.given.name) && !form.given.password.empty() && !state.busy;
    };
    bool submitted = false;
    form_screen(ui, words.sign_in_title, by_token ? words.sign_in_help : words.password_help, form_width, [&] {
        if (by_token) {
            submitted |= ui::text_field(ui, words.token, form.token, {.password = true, .autofocus = true}).submitted;
        } else {
            submitted |= ui::text_field(ui, words.name, form.given.name, {.autofocus = true}).submitted;
            submitted |= ui::text_field(ui, words.password, form.given.password, {.password = true}).submitted;
        }
        if (sync.is_offline()) {
            ui::banner(ui, ui::Tone::neutral, words.sign_in_offline);
        } else if (!by_token && !state.problem.empty()) {
            ui::banner(ui, ui::Tone::danger, state.problem);
        } else if (sync.access == Access::token_refused) {
            ui::banner(ui, ui::Tone::danger, words.token_refused);
        }
        ui::dialog_buttons(ui, [&] {
            if (sync.relay.has_passwords && ui::button(ui, by_token ? words.use_password : words.use_token,
                                                       {.kind = ui::ButtonKind::ghost, .key = "way"}))
                form.wants_token = !by_token;
            submitted |= ui::button(ui, words.sign_in, {.kind = ui::ButtonKind::primary, .disabled = !is_ready()});
        });
    });
    if (submitted && is_ready()) actions.push_back(by_token ? Action(SignIn{form.token}) : Action(form.given));
}

void password_screen(ui::Ui& ui, SignInState& state, Actions& actions) {
    const auto& words = ui::words<SignInWords>();
    auto& password = state.new_password.get(ui);
    const auto leave = [&] {
        if (ui::button(ui, words.to_sign_in)) actions.push_back(DropInvitation{});
    };
    if (state.invited_name.empty() && state.problem.empty())
        return form_screen(ui, words.invitation_title, words.reading_link, form_width, [] {});
    if (state.invited_name.empty()) return form_screen(ui, words.bad_link_title, state.problem, form_width, leave);

    bool submitted = false;
    form_screen(ui, words.invitation_title, ui::format(words.invitation_help, {state.invited_name}), form_width, [&] {
        const std::string hint = ui::format(words.password_hint, {min_password_length});
        submitted |=
            ui::text_field(ui, words.new_password, password, {.placeholder = hint, .password = true, .autofocus = true})
                .submitted;
        ui::problem_banner(ui, state.problem);
        ui::dialog_buttons(ui, [&] {
            submitted |= ui::button(ui, words.set_password, {.kind = ui::ButtonKind::primary, .disabled = state.busy});
        });
    });
    if (submitted && !state.busy) actions.push_back(SignInWithPassword{.password = password});
}

void no_project_screen(ui::Ui& ui, const SyncState& sync, const ui::BodyRef& buttons) {
    const auto& words = ui::words<SignInWords>();
    form_screen(ui, words.no_project_title, ui::format(words.no_project_help, {sync.account.name}), form_width,
                buttons);
}

void form_screen(ui::Ui& ui, std::string_view title, std::string_view help, float width, const ui::BodyRef& form) {
    const ui::ScrollOptions column{.padding = ui::space::xl, .gap = ui::space::lg, .max_width = width, .middle = true};
    ui.node(title, {.role = "main", .box = ui.page()}, [&] {
        ui::scroll_area(ui, "form", ui.page(), column, [&] {
            const ui::Rect mark = ui.place({40, 40});
            ui.paint().fill(mark, ui::color::accent, ui::radius::card);
            ui.paint().icon(mark.center(), ui::Icon{"network"}, ui::color::on_fill, 24);
            ui.column({.gap = ui::space::xs}, [&] {
                ui::heading(ui, title, 1);
                ui::text(ui, help, ui::muted_text);
            });
            form();
        });
    });
}

}  // namespace stemma::app
