#include <cstdint>

#include "features/team/team.hpp"
#include "features/team/words.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {

bool TeamContext::show_progress(bool is_loaded) const {
    const auto& words = ui::words<MemberWords>();
    if (!team.problem.empty()) {
        ui::banner(ui, ui::Tone::danger, team.problem, [&] {
            if (!is_loaded && ui::button(ui, words.try_again)) act(ShowTeam{team.screen});
        });
    } else if (!is_loaded) {
        ui::spinner(ui, words.loading);
    }
    return is_loaded;
}

std::string TeamContext::usage_of(const Member& member) const {
    const auto& words = ui::words<MemberWords>();
    if (!member.today || !member.recently) return "";
    std::string usage = ui::format(words.usage, {ui::format_count(member.today->total()),
                                                 ui::format_count(member.recently->total()), days_of_usage});
    if (const std::uint64_t budget = member.tokens_per_day.value_or(0); budget > 0)
        usage += " · " + ui::format(words.budget_is, {ui::format_count(budget)});
    return usage;
}

std::string TeamContext::local_minute(const std::string& iso) const {
    return ui::format_minute(from_iso(iso).value_or(0), ui.input().minutes_east_of_utc);
}

void team_dialog(ui::Ui& ui, const SyncState& sync, TeamState& team, Actions& actions) {
    using enum TeamScreen;
    const TeamContext ctx{ui, sync, team, actions};
    const auto& words = ui::words<MemberWords>();
    const auto screen = team.screen;
    const auto project_pages = [&] {
        if (sync.project.role == MemberRole::owner) {
            ui.column({.gap = 0}, [&] {
                if (const auto picked =
                        ui::tabs(ui, words.members, {words.members, words.audit}, screen == audit ? 1 : 0))
                    ctx.act(ShowTeam{picked == 1U ? audit : members});
                ui::divider(ui);
            });
        }
        screen == audit ? audit_page(ctx) : members_page(ctx);
    };
    bool dismissed = false;
    if (screen == account) {
        dismissed = ui::dialog(ui, ui::words<AccountWords>().account, {.width = 560}, [&] { account_page(ctx); });
    } else if (screen == phone) {
        dismissed = ui::dialog(ui, ui::words<AccountWords>().phone, {}, [&] { phone_page(ctx); });
    } else {
        dismissed = ui::dialog(ui, ui::format(words.title, {sync.project.name}), {.width = 720}, project_pages);
    }
    if (dismissed) ctx.act(ShowTeam{});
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

}  // namespace stemma::app
