#include "views/conversation/invitation.hpp"

#include <algorithm>

#include "ui/widgets.hpp"
#include "views/gate/file_choice.hpp"
#include "views/team/words.hpp"

namespace stemma::views {
namespace {

void playbook_choice(ui::Ui& ui, const app::State& state, app::Actions& actions) {
    std::vector<ui::Choice> choices;
    std::vector<std::string> names;
    std::optional<std::size_t> current;
    for (const PlaybookInfo& playbook : state.playbooks) {
        if (!state.offers_playbook(playbook.name)) continue;
        names.push_back(playbook.name);
        if (playbook.name == state.playbook()) current = choices.size();
        choices.push_back({label_of_playbook(playbook.name), words_for_playbook(playbook.name).summary});
    }
    if (const auto picked = ui::radio_cards(ui, ui::words<ConversationWords>().what_to_make, choices, current)) {
        const std::string& name = names[*picked];
        actions.emplace_back(app::ChoosePlaybook{name});
        if (!state.ends_in_feature(name) && state.open && !state.open->state.feature_path.empty())
            actions.emplace_back(app::Submit{.request = SetFeature{}});
    }
}

void feature_offer(ui::Ui& ui, const app::State& state, app::Actions& actions) {
    const auto& words = ui::words<ConversationWords>();
    const auto name_of = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
    const std::string& active = state.project.active_feature;
    if (state.open && !state.open->state.feature_path.empty()) {
        ui::banner(ui, ui::Tone::accent, ui::fill_in(words.in_feature, {name_of(state.open->state.feature_path)}), [&] {
            if (ui::icon_button(ui, words.leave_feature, ui::Icon{"x"}))
                actions.emplace_back(app::Submit{.request = SetFeature{}});
        });
    } else if (!active.empty() && ui::button(ui, ui::fill_in(words.join_feature, {name_of(active)}),
                                             {.icon = ui::Icon{"folder-git-2"}, .disabled = state.awaits_relay()})) {
        actions.emplace_back(app::Submit{.request = SetFeature{.feature = active}});
    }
}

}  // namespace

PlaybookWords words_for_playbook(std::string_view name) {
    const auto& known = ui::words<ConversationWords>().playbooks;
    const auto found = std::ranges::find(known, name, &PlaybookWords::name);
    return found == known.end() ? PlaybookWords{} : *found;
}

std::string_view label_of_playbook(std::string_view name) {
    const PlaybookWords words = words_for_playbook(name);
    return words.name.empty() ? name : std::string_view(words.label);
}

void invitation(ui::Ui& ui, ui::Rect box, const app::State& state, app::Actions& actions) {
    if (state.read_only) {
        const auto& words = ui::words<MemberWords>();
        return ui::empty_state(ui, box, ui::Icon{"eye"}, words.pick_a_session, words.pick_help);
    }
    const ui::ScrollOptions column{.gap = ui::space::lg, .max_width = 440, .middle = true};
    ui::scroll_area(ui, "invitation", box, column, [&] {
        ui.column({.centered = true}, [&] {
            ui::text(ui, ui::words<ConversationWords>().what_to_make, {.style = ui::type::title, .heading_level = 2});
        });
        playbook_choice(ui, state, actions);
        // Of one height whatever it holds, so that the choices stay under the pointer.
        const float offers = state.project.active_feature.empty() ? 1 : 2;
        const float height = 3 * ui::type::small.line_height + offers * (ui.control_height() + ui::space::md);
        ui.column_at(ui.place({ui.available_width(), height}), {.gap = ui::space::md, .centered = true}, [&] {
            ui::text(ui, words_for_playbook(state.playbook()).promise, {.color = ui::color::muted});
            if (state.ends_in_feature()) feature_offer(ui, state, actions);
            open_file_button(ui, state, actions, ui::ButtonKind::ghost);
        });
    });
}

}  // namespace stemma::views
