#include "features/handoff/widgets.hpp"

#include <algorithm>
#include <functional>

#include "features/handoff/handoff.hpp"
#include "features/handoff/words.hpp"
#include "handoff/coding_agents.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void copyable(ui::Ui& ui, Phrase label, Phrase copy, const std::string& text, ui::TextStyle style,
              const ui::BodyRef& choice = {}) {
    constexpr std::size_t max_shown_bytes = 2000;
    if (text.empty()) return;
    const std::string shown = with_ellipsis(text, max_shown_bytes);
    ui::card(ui, {.name = label, .fill = ui::color::panel, .border = std::nullopt, .padding = ui::space::md, .gap = 0},
             [&] {
                 ui.row({}, [&] {
                     ui.stretch([&] { ui::text(ui, label, {.style = ui::type::control, .color = ui::color::muted}); });
                     markdown::copy_button(ui, copy, [&] { return text; });
                 });
                 if (choice) choice();
                 ui::text(ui, shown, {.style = style});
             });
}

/// On a phone the names do not fit side by side.
std::optional<std::size_t> agent_choice(ui::Ui& ui, const std::vector<std::string_view>& names, std::size_t current) {
    constexpr float segment_width = 100;
    constexpr float card_width = 120;
    const Phrase label = ui::words<HandoffWords>().coding_agent;
    if (ui.available_width() >= segment_width * static_cast<float>(names.size()))
        return ui::segments(ui, label, names, current);
    std::vector<ui::Choice> cards;
    cards.reserve(names.size());
    for (const std::string_view name : names) cards.push_back({name});
    return ui::radio_cards(ui, label, cards, current, card_width);
}

/// It starts with the relay's own command, which may be for an agent that is not among the known ones.
void start_commands(ui::Ui& ui, const Handoff& handoff, const Delivery& delivery, std::optional<std::size_t>& picked) {
    const auto& words = ui::words<HandoffWords>();
    std::vector<std::string_view> names;
    std::vector<std::string> commands;
    for (const CodingAgent& agent : coding_agents) {
        names.push_back(agent.name);
        commands.push_back(start_command(handoff, delivery.prompt, agent.start));
    }
    const auto usual = static_cast<std::size_t>(std::ranges::find(commands, delivery.command) - commands.begin());
    if (usual == commands.size()) {
        names.emplace_back(words.other_agent);
        commands.push_back(delivery.command);
    }
    const std::size_t shown = picked && *picked < commands.size() ? *picked : usual;
    copyable(ui, words.command, words.copy_command, commands[shown], ui::type::code, [&] {
        if (const auto pressed = agent_choice(ui, names, shown)) picked = pressed;
        ui::gap(ui, ui::space::sm);
    });
}

}  // namespace

std::string_view label_of(const TargetInfo& target) {
    if (calls_out(target.kind)) return target.name;
    return ui::words<HandoffWords>().targets.at(static_cast<std::size_t>(target.kind));
}

void running_handoff(ui::Ui& ui, const Handoff& handoff, const SessionId& session_id, Actions& actions) {
    const auto& words = ui::words<HandoffWords>();
    ui.row({.gap = ui::space::lg, .wraps = true}, [&] {
        ui::spinner(ui, ui::format(words.handing_off, {label_of(handoff.target)}));
        if (calls_out(handoff.target.kind) && ui::button(ui, words.stop)) {
            actions.push_back(Submit{StopHandoff{.handoff_id = handoff.handoff_id}, session_id});
        }
    });
}

void delivery_details(ui::Ui& ui, const Handoff& handoff, const Delivery& delivery, std::optional<std::size_t>& agent) {
    const auto& words = ui::words<HandoffWords>();
    copyable(ui, words.output, words.copy_output, delivery.output, ui::type::code);
    copyable(ui, words.prompt, words.copy_prompt, delivery.prompt, ui::type::small);
    if (!delivery.command.empty()) start_commands(ui, handoff, delivery, agent);
}

void handoff_result_button(ui::Ui& ui, const SessionState& state, Actions& actions) {
    if (ui::button(ui, ui::words<HandoffWords>().show_result,
                   {.kind = ui::ButtonKind::primary, .icon = ui::Icon{"terminal"}})) {
        actions.push_back(ShowHandoff{state.handoffs.back().handoff.artifact_id});
    }
}

std::size_t index_of(const std::vector<TargetInfo>& targets, std::string_view name) {
    const auto found = std::ranges::find(targets, name, &TargetInfo::name);
    return found == targets.end() ? 0 : static_cast<std::size_t>(found - targets.begin());
}

void target_choice(ui::Ui& ui, std::string_view label, const std::vector<TargetInfo>& targets, std::string& chosen) {
    std::vector<ui::Choice> choices;
    choices.reserve(targets.size());
    for (const TargetInfo& each : targets) choices.push_back({label_of(each)});
    ui.column({.gap = ui::space::xs}, [&] {
        ui::text(ui, label, {.style = ui::type::control});
        if (const auto picked = ui::radio_cards(ui, label, choices, index_of(targets, chosen))) {
            chosen = targets[*picked].name;
        }
    });
}

}  // namespace stemma::app
