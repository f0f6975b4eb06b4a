#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"
#include "views/team/parts.hpp"

namespace stemma::views {
namespace team {

bool Scene::show_progress(bool is_loaded) const {
    const auto& words = ui::words<MemberWords>();
    if (!state.team.problem.empty()) {
        ui::banner(ui, ui::Tone::danger, state.team.problem, [&] {
            if (!is_loaded && ui::button(ui, words.try_again)) act(app::TeamAction::Show{state.team.screen});
        });
    } else if (!is_loaded) {
        ui::spinner(ui, words.loading);
    }
    return is_loaded;
}

void text_to_copy(ui::Ui& ui, std::string_view help, const std::string& text, std::string_view copy_label) {
    ui::card(
        ui, {.fill = ui::color::selected, .border = std::nullopt, .padding = ui::space::md, .gap = ui::space::xs}, [&] {
            if (!help.empty()) ui::text(ui, help);
            ui.row({}, [&] {
                ui.stretch([&] { ui::text(ui, excerpt(text, 200), {.style = ui::type::code, .single_line = true}); });
                markdown::copy_button(ui, copy_label, [&] { return text; });
            });
        });
}

std::string Scene::usage_of(const Member& member) const {
    const auto& words = ui::words<MemberWords>();
    if (!member.today || !member.recently) return "";
    std::string usage =
        ui::fill_in(words.usage, {ui::spell_count(member.today->total()), ui::spell_count(member.recently->total()),
                                  std::to_string(days_of_usage)});
    if (const std::uint64_t budget = member.tokens_per_day.value_or(0); budget > 0)
        usage += " · " + ui::fill_in(words.budget_is, {ui::spell_count(budget)});
    return usage;
}

std::string Scene::local_minute(const std::string& iso) const {
    return ui::to_minute(from_iso(iso).value_or(0), desk.minutes_east_of_utc);
}

}  // namespace team

void team_dialog(ui::Ui& ui, const app::State& state, const Desk& desk, app::Actions& actions) {
    using enum app::TeamScreen;
    const team::Scene scene{ui, state, desk, actions, ui.id("team form")};
    const auto& words = ui::words<MemberWords>();
    const auto screen = state.team.screen;
    const ui::Body project_pages = [&] {
        if (state.project.role == MemberRole::owner) {
            ui.column({.gap = 0}, [&] {
                if (const auto picked =
                        ui::tabs(ui, words.members, {words.members, words.audit}, screen == audit ? 1 : 0))
                    scene.act(app::TeamAction::Show{picked == 1U ? audit : members});
                ui::divider(ui);
            });
        }
        screen == audit ? team::audit_page(scene) : team::members_page(scene);
    };
    bool dismissed = false;
    if (screen == account) {
        dismissed =
            ui::dialog(ui, ui::words<AccountWords>().account, {.width = 560}, [&] { team::account_page(scene); });
    } else if (screen == phone) {
        dismissed = ui::dialog(ui, ui::words<AccountWords>().phone, {}, [&] { team::phone_page(scene); });
    } else {
        dismissed = ui::dialog(ui, ui::fill_in(words.title, {state.project.name}), {.width = 720}, project_pages);
    }
    if (dismissed) scene.act(app::TeamAction::Show{});
}

}  // namespace stemma::views
