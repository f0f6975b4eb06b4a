#include "features/commands/commands.hpp"

#include <ranges>
#include <span>

#include "features/commands/command_list.hpp"
#include "features/commands/commands.hpp"
#include "features/commands/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

void update(CommandsState& state, UpdateContext& /*ctx*/, const Action& action) {
    action.on([&](const ShowCommandDialog& show) { state = {show.dialog}; });
    action.on([&](const GoTo&) { state = {}; });
}

void keyboard(const PaneContext& ctx, CommandsState& state) {
    static const std::vector<Shortcut> keys = shortcuts();
    ui::Ui& ui = ctx.ui;
    // A request that no view has taken by the next click or key, such as for a field that is not there, is dropped.
    if (ctx.nav.request != UiRequest::none && (ui.events().clicked != 0 || ui.events().key_target != 0))
        ctx.actions.emplace(ctx.actions.begin(), UiRequestDone{ctx.nav.request});
    if (ctx.sync.is_export()) return;
    for (const Shortcut& shortcut : keys) {
        if (shortcut.writes && ctx.sync.read_only) continue;
        if (ui.shortcut(shortcut.key)) std::ranges::copy(shortcut.actions, std::back_inserter(ctx.actions));
    }
    if (state.dialog == CommandDialog::palette) palette(ui, ctx.sync, state.palette, ctx.actions);
    if (state.dialog == CommandDialog::shortcuts) shortcut_sheet(ui, ctx.sync, ctx.actions);
}

void palette_button(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    const auto& words = ui::words<CommandWords>();
    const std::string key = format_key(palette_key, sync);
    const bool pressed = ui.input().touch
                             ? ui::icon_button(ui, words.palette, ui::Icon{"command"})
                             : ui::button(ui, key, {.small = true, .name = ui::format(words.palette_with_key, {key})});
    if (pressed) actions.push_back(ShowCommandDialog{CommandDialog::palette});
}

void shortcut_sheet(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    using Line = ShortcutWords::Line;
    const auto& words = ui::words<ShortcutWords>();
    const auto section = [&](Phrase title, std::span<const Line> lines) {
        ui.column({.gap = ui::space::xs}, [&] {
            ui::heading(ui, title, 3);
            for (const Line& line : lines) {
                ui.row({.gap = ui::space::xs}, [&] {
                    ui.stretch([&] { ui::text(ui, line.does); });
                    for (const auto key : std::views::split(line.keys, ' '))
                        ui::badge(ui, format_key(std::string_view(key), sync));
                });
            }
        });
    };
    std::vector<Line> anywhere;
    for (const Shortcut& shortcut : shortcuts()) anywhere.push_back({shortcut.key, shortcut.label});
    anywhere.insert(anywhere.end(), words.moving.begin(), words.moving.end());
    const bool dismissed = ui::dialog(ui, words.title, {.width = 520}, [&] {
        section(words.anywhere, anywhere);
        section(words.writing, words.in_message);
        section(words.reading, words.in_text);
        section(words.comments, words.in_comments);
        section(words.lineage, words.in_lineage);
    });
    if (dismissed) actions.push_back(ShowCommandDialog{});
}

}  // namespace stemma::app
