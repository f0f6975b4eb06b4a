#include "features/playbooks/playbook_picker.hpp"

#include <algorithm>

#include "features/navigation/navigation.hpp"
#include "features/open_file/open_file.hpp"
#include "text/path.hpp"

namespace stemma::app {
namespace {

void playbook_choice(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    std::vector<ui::Choice> choices;
    std::vector<std::string> names;
    std::optional<std::size_t> current;
    for (const PlaybookInfo& playbook : sync.playbooks) {
        if (!sync.offers_playbook(playbook.name)) continue;
        names.push_back(playbook.name);
        if (playbook.name == sync.playbook()) current = choices.size();
        choices.push_back({label_of_playbook(playbook.name), words_for_playbook(playbook.name).summary});
    }
    if (const auto picked = ui::radio_cards(ui, ui::words<PlaybookPickerWords>().what_to_make, choices, current)) {
        const std::string& name = names[*picked];
        actions.push_back(ChoosePlaybook{name});
        if (!sync.ends_in_feature(name) && sync.open && !sync.open->state.feature_path.empty())
            actions.push_back(Submit{SetFeature{}});
    }
}

void feature_offer(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    const auto& words = ui::words<PlaybookPickerWords>();
    const std::string& active = sync.project.active_feature;
    if (sync.open && !sync.open->state.feature_path.empty()) {
        ui::banner(ui, ui::Tone::accent, ui::format(words.in_feature, {last_part(sync.open->state.feature_path)}), [&] {
            if (ui::icon_button(ui, words.leave_feature, ui::Icon{"x"})) actions.push_back(Submit{SetFeature{}});
        });
    } else if (!active.empty() && ui::button(ui, ui::format(words.join_feature, {last_part(active)}),
                                             {.icon = ui::Icon{"folder-git-2"}, .disabled = sync.awaits_relay()})) {
        actions.push_back(Submit{SetFeature{.feature = active}});
    }
}

}  // namespace

PlaybookWords words_for_playbook(std::string_view name) {
    const auto& known = ui::words<PlaybookPickerWords>().playbooks;
    const auto found = std::ranges::find(known, name, &PlaybookWords::name);
    return found == known.end() ? PlaybookWords{} : *found;
}

std::string_view label_of_playbook(std::string_view name) {
    const PlaybookWords words = words_for_playbook(name);
    return words.name.empty() ? name : std::string_view(words.label);
}

void playbook_picker(ui::Ui& ui, ui::Rect box, const SyncState& sync, Actions& actions) {
    if (sync.read_only) {
        const auto& words = ui::words<PlaybookPickerWords>();
        return ui::empty_state(ui, box, ui::Icon{"eye"}, words.pick_a_session, words.pick_help, [&] {
            if (box.width >= ui.page().width && ui::button(ui, words.see_sessions))
                actions.push_back(ShowPane{Pane::sessions});
        });
    }
    const ui::ScrollOptions column{.gap = ui::space::lg, .max_width = 440, .middle = true};
    ui::scroll_area(ui, "invitation", box, column, [&] {
        ui.column({.centered = true}, [&] {
            ui::text(ui, ui::words<PlaybookPickerWords>().what_to_make, {.style = ui::type::title, .heading_level = 2});
        });
        playbook_choice(ui, sync, actions);
        // Of one height whatever it holds, so that the choices stay under the pointer.
        const float offers = sync.project.active_feature.empty() ? 1 : 2;
        const float height = 3 * ui::type::small.line_height + offers * (ui.control_height() + ui::space::md);
        ui.column_at(ui.place({ui.available_width(), height}), {.gap = ui::space::md, .centered = true}, [&] {
            ui::text(ui, words_for_playbook(sync.playbook()).promise, ui::muted_text);
            if (sync.ends_in_feature()) feature_offer(ui, sync, actions);
            open_file_button(ui, sync, actions, ui::ButtonKind::ghost);
        });
    });
}

}  // namespace stemma::app
