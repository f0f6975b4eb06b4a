#include <algorithm>

#include "features/sign_in/words.hpp"
#include "features/team/team.hpp"
#include "features/team/words.hpp"
#include "text/plain.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

void password_form(const TeamContext& ctx, const OwnAccount& own, AccountForm& form) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<AccountWords>();
    if (ctx.team.password_changed) ui::banner(ui, ui::Tone::success, words.password_changed);
    if (!form.changes_password) {
        const Phrase label = own.has_password ? words.change_password : words.set_password;
        form.changes_password = ui::button(ui, label, {.icon = ui::Icon{"key-round"}});
        return;
    }
    const auto& sign_in_words = ui::words<SignInWords>();
    const std::string hint = ui::format(sign_in_words.password_hint, {min_password_length});
    if (own.has_password)
        ui::text_field(ui, words.current_password, form.passwords.current, {.password = true, .autofocus = true});
    const bool entered = ui::text_field(ui, sign_in_words.new_password, form.passwords.password,
                                        {.placeholder = hint, .password = true, .autofocus = !own.has_password})
                             .submitted;
    const ui::Confirmation answer = ui::form_buttons(ui, ui::words<ui::CommonWords>().save, ctx.team.busy);
    if (answer == ui::Confirmation::cancelled) form = {};
    if (entered || answer == ui::Confirmation::confirmed) ctx.act(form.passwords);
}

void credential_list(const TeamContext& ctx, const OwnAccount& own, CredentialKind kind) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<AccountWords>();
    for (const Credential& each : own.credentials) {
        if (each.kind != kind) continue;
        ui.row({}, [&] {
            ui.stretch([&] {
                ui.column({.gap = 0}, [&] {
                    ui::text(ui, each.label, {.single_line = true});
                    for (const auto& project : ctx.sync.relay.projects) {
                        if (project.id == each.project_id)
                            ui::text(ui, ui::format(words.for_agent, {project.name}), ui::caption_text);
                    }
                    ui::text(ui, ui::format(words.last_used, {ctx.local_minute(each.used_at)}), ui::caption_text);
                });
            });
            if (each.is_current) return ui::badge(ui, words.this_browser, ui::Tone::accent);
            if (ui::button(ui, words.revoke, {.key = each.id, .name = ui::format(words.revoke_named, {each.label})}))
                ctx.act(RevokeCredential{each.id});
        });
    }
}

void token_form(const TeamContext& ctx, AccountForm& form) {
    std::string& label = form.token_label;
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<AccountWords>();
    if (const std::string& made = ctx.team.api_token; !made.empty())
        text_to_copy(ui, words.token_help, made, words.copy_token);
    bool submitted = false;
    ui.row({}, [&] {
        ui.stretch([&] {
            submitted |=
                ui::text_field(ui, words.token_label, label, {.placeholder = words.token_label, .labelled = false})
                    .submitted;
        });
        submitted |= ui::button(ui, words.make_token, {.disabled = is_blank(label)});
    });
    if (const auto& project = ctx.sync.project; !project.id.empty()) {
        if (ui::checkbox(ui, ui::format(words.for_agent, {project.name}), form.is_for_agent))
            form.is_for_agent = !form.is_for_agent;
        if (form.is_for_agent) ui::text(ui, words.for_agent_help, ui::caption_text);
    }
    if (submitted && !is_blank(label))
        ctx.act(CreateToken{label, form.is_for_agent ? ctx.sync.project.id : ProjectId()});
}

}  // namespace

void account_page(const TeamContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<AccountWords>();
    const auto& own = ctx.team.own;
    auto& form = ctx.team.account_form;
    if (!ctx.show_progress(own.has_value()) || !own) return;
    ui.column({.gap = 2}, [&] {
        ui::text(ui, ui::format(words.signed_in_as, {own->member.name}), {.style = ui::type::control});
        ui::text(ui, ctx.usage_of(own->member), ui::caption_text);
    });
    if (own->has_password || ctx.sync.owns_relay()) password_form(ctx, *own, form);
    if (std::ranges::contains(own->credentials, CredentialKind::sign_in, &Credential::kind)) {
        ui::divider(ui);
        ui::heading(ui, words.sign_ins, 3);
        credential_list(ctx, *own, CredentialKind::sign_in);
    }
    ui::divider(ui);
    ui.column({.gap = 2}, [&] {
        ui::heading(ui, words.tokens, 3);
        ui::text(ui, words.tokens_help, ui::caption_text);
    });
    credential_list(ctx, *own, CredentialKind::api_token);
    credential_list(ctx, *own, CredentialKind::agent_token);
    token_form(ctx, form);
}

}  // namespace stemma::app
