#include "views/keyboard/keyboard.hpp"

#include "ui/widgets.hpp"
#include "views/keyboard/commands.hpp"
#include "views/keyboard/words.hpp"

namespace stemma::views {

void keyboard(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions) {
    static const std::vector<Shortcut> keys = shortcuts();
    // One that no view has taken by the next click or key, such as for a field that is not there, is dropped.
    if (Wish& wish = pending_wish(ui); ui.events().clicked != 0 || ui.events().key_target != 0) wish = Wish::none;
    if (state.is_export()) return;
    for (const Shortcut& shortcut : keys) {
        if (shortcut.writes && state.read_only) continue;
        if (ui.shortcut(shortcut.key)) run_command(ui, shortcut.command(state), desk, actions);
    }
    if (state.keyboard_aid == app::KeyboardAid::palette) palette(ui, state, desk, actions);
    if (state.keyboard_aid == app::KeyboardAid::shortcuts) shortcut_sheet(ui, state, actions);
}

void palette_button(ui::Ui& ui, const app::State& state, app::Actions& actions) {
    const auto& words = ui::words<CommandWords>();
    const std::string key = spell_key(palette_key, state);
    const bool pressed = ui.input().touch
                             ? ui::icon_button(ui, words.palette, ui::Icon{"command"})
                             : ui::button(ui, key, {.small = true, .name = ui::fill_in(words.palette_with_key, {key})});
    if (pressed) actions.emplace_back(app::ShowKeyboard{app::KeyboardAid::palette});
}

}  // namespace stemma::views
