#include <algorithm>
#include <ranges>

#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

std::vector<std::string> fitting(const ModelList& list, std::string_view typed) {
    if (!list.names || !*list.names) return {};
    const auto fits = [&](const std::string& name) { return holds_words(name, typed); };
    return **list.names | std::views::filter(fits) | std::ranges::to<std::vector>();
}

}  // namespace

std::string model_label(const SyncState& sync) {
    const ChosenModel& chosen = sync.model;
    if (chosen.driver == "local") {
        for (const LocalSize& size : sync.relay.model_offers.local) {
            if (chosen.model.empty() ? size.is_default : size.name == chosen.model) return size.title;
        }
        return std::string(last_part(chosen.model));
    }
    const Phrase cli = ui::words<ModelWords>().kinds.at(static_cast<std::size_t>(ModelForm::Kind::claude_cli)).label;
    return !chosen.model.empty() ? chosen.model : chosen.driver == "claude-cli" ? std::string(cli) : chosen.driver;
}

std::optional<std::string> model_options(ui::Ui& ui, const ModelList& list, std::string_view typed,
                                         std::string_view current) {
    constexpr std::size_t most_shown = 7;
    const auto& words = ui::words<ModelWords>();
    if (!list.names) ui::spinner(ui, words.listing);
    if (list.names && !*list.names) ui::banner(ui, ui::Tone::warning, list.names->error().message);
    if (!list.names || !*list.names) return std::nullopt;

    const std::vector<std::string> names = fitting(list, typed);
    const auto shown = std::span(names).first(std::min(names.size(), most_shown));
    const auto marked = static_cast<std::size_t>(std::ranges::find(names, current) - names.begin());
    const auto picked = ui::option_list(ui, words.models, shown, ui::Icon{"cpu"}, marked);
    if (names.empty()) ui::text(ui, words.none_fits, ui::muted_text);
    if (names.size() > most_shown) ui::text(ui, ui::format(words.more, {names.size() - most_shown}), ui::muted_text);
    return picked.transform([&](std::size_t index) { return names[index]; });
}

void model_picker(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Actions& actions) {
    const auto& words = ui::words<ModelWords>();
    auto& typed = settings.picker_query.get(ui);
    const ModelList none;
    const ModelList& list = settings.model_list ? *settings.model_list : none;
    std::optional<std::string> picked;
    const bool dismissed = ui::dialog(ui, words.pick_title, {}, [&] {
        ui::text(ui, words.pick_help, ui::muted_text);
        const ui::FieldOptions options{.placeholder = words.find_model, .labelled = false, .autofocus = true};
        if (ui::text_field(ui, words.find_model, typed, options).submitted && !is_blank(typed)) {
            const std::vector<std::string> names = fitting(list, typed);
            picked =
                names.empty() || std::ranges::contains(names, trim(typed)) ? std::string(trim(typed)) : names.front();
        }
        if (auto name = model_options(ui, list, typed, sync.model.model)) picked = std::move(name);
        ui::problem_banner(ui, settings.model_problem);
        ui::dialog_buttons(ui, [&] {
            if (settings.checking_model) ui::spinner(ui, words.checking);
            if (ui::button(ui, words.other_provider)) actions.push_back(ShowSettings{});
        });
    });
    if (picked && !settings.checking_model)
        actions.push_back(SaveModel{{sync.model.driver, *picked, sync.model.base_url}});
    if (dismissed) actions.push_back(ShowModelPicker{false});
}

}  // namespace stemma::app
