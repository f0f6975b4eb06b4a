#include <algorithm>
#include <array>

#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "features/sign_in/sign_in.hpp"
#include "features/sync_status/sync_status.hpp"
#include "features/team/team.hpp"
#include "features/team/words.hpp"

namespace stemma::app {
namespace {

constexpr float model_form_width = 720;

void theme_choice(ui::Ui& ui, std::string& theme) {
    const auto& words = ui::words<SettingsWords>();
    constexpr std::array<std::string_view, 3> themes{"system", "light", "dark"};
    const auto current = static_cast<std::size_t>(std::ranges::find(themes, theme) - themes.begin());
    ui.row({}, [&] {
        ui.stretch([&] { ui::text(ui, words.theme, {.style = ui::type::control}); });
        const auto picked =
            ui::segments(ui, words.theme, {words.system_theme, words.light_theme, words.dark_theme}, current);
        if (picked) theme = themes.at(*picked);
    });
}

void example_button(ui::Ui& ui, Actions& actions) {
    if (ui::button(ui, ui::words<SettingsWords>().open_example, {.icon = ui::Icon{"network"}}))
        actions.push_back(OpenExample{});
}

void account_row(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    const auto& words = ui::words<AccountWords>();
    const auto entry = [&](Phrase label, ui::Icon icon, TeamScreen screen) {
        if (ui::button(ui, label, {.icon = icon})) actions.push_back(ShowTeam{screen});
    };
    ui.row({.wraps = true}, [&] {
        entry(words.account, ui::Icon{"user"}, TeamScreen::account);
        entry(ui::words<MemberWords>().members, ui::Icon{"users"}, TeamScreen::members);
        entry(words.phone, ui::Icon{"smartphone"}, TeamScreen::phone);
        sign_out_button(ui, actions);
        if (sync.project.role >= MemberRole::editor) example_button(ui, actions);
    });
}

}  // namespace

void sign_out_button(ui::Ui& ui, Actions& actions) {
    if (ui::button(ui, ui::words<SettingsWords>().sign_out, {.icon = ui::Icon{"log-out"}}))
        actions.push_back(AskToSignOut{});
}

void first_run_screen(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions) {
    const auto& words = ui::words<SettingsWords>();
    auto& form = settings.forms.get(ui).model;
    if (!form) form.emplace(sync);
    form_screen(ui, words.welcome_title, ui::format(words.welcome_help, {sync.project.name}), model_form_width, [&] {
        if (form->show(ui, sync, settings, words.start, actions)) actions.push_back(SaveModel{form->save()});
        ui::divider(ui);
        ui.row({}, [&] {
            ui.stretch([&] { ui::text(ui, words.example_offer, ui::muted_text); });
            example_button(ui, actions);
        });
    });
}

void settings_dialog(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions) {
    const auto& words = ui::words<SettingsWords>();
    auto& [form, project, shows_project] = settings.forms.get(ui);
    if (!form) form.emplace(sync);
    if (!project) project.emplace(sync.project.settings);
    const bool dismissed = ui::dialog(ui, words.settings, {.width = model_form_width}, [&] {
        theme_choice(ui, settings.theme);
        account_row(ui, sync, actions);
        if (sync.project.role != MemberRole::owner) return;
        if (!sync.owns_relay()) {
            ui::divider(ui);
            if (project->show(ui, sync, settings, actions)) actions.push_back(SaveProjectSettings{project->request()});
            return;
        }
        ui.column({.gap = 0}, [&] {
            const auto picked =
                ui::tabs(ui, words.settings, {ui::words<ModelWords>().model, words.project}, shows_project ? 1 : 0);
            if (picked) shows_project = picked == 1;
            ui::divider(ui);
        });
        bool& is_for_project = settings.model_is_for_project;
        if (!shows_project && sync.relay.projects.size() > 1 &&
            ui::checkbox(ui, ui::words<ModelWords>().only_this_project, is_for_project))
            is_for_project = !is_for_project;
        if (!(shows_project ? project->show(ui, sync, settings, actions)
                            : form->show(ui, sync, settings, words.save, actions)))
            return;
        const bool changes_scope = is_for_project != sync.project.own_model.has_value();
        if (!shows_project || form->is_changed() || changes_scope) actions.push_back(SaveModel{form->save()});
        if (shows_project || project->is_changed()) actions.push_back(SaveProjectSettings{project->request()});
    });
    if (dismissed) actions.push_back(ShowSettings{false});
}

}  // namespace stemma::app
