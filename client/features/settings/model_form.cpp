#include "features/settings/model_form.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "protocol/providers.hpp"
#include "text/plain.hpp"

namespace stemma::app {

struct ModelForm::Preset {
    Kind kind;
    std::string_view driver;
    std::string_view name;
    std::string_view base_url;  ///< Empty where the person gives it, or none is needed.
    std::string_view usual_model;
};

namespace {

using Kind = ModelForm::Kind;
using Preset = ModelForm::Preset;

constexpr auto presets = [] {
    std::array<Preset, providers.size() + 6> all{{{Kind::local, "local"},
                                                  {Kind::claude_cli, "claude-cli"},
                                                  {Kind::ollama, "openai", "", "http://localhost:11434/v1"},
                                                  {Kind::lm_studio, "openai"},
                                                  {Kind::server, "openai"},
                                                  {Kind::server, "openai", "LM Studio", "http://localhost:1234/v1"}}};
    std::ranges::transform(providers, all.end() - providers.size(), [](const Provider& each) {
        return Preset{Kind::key, each.driver, each.name, each.base_url, each.usual_model};
    });
    std::rotate(all.begin() + 4, all.end() - providers.size(), all.end());  // Into the order of the kinds.
    return all;
}();

/// Whether the person gives its address.
bool needs_address(const Preset& preset) {
    return preset.kind == Kind::server || (preset.kind == Kind::key && preset.base_url.empty());
}

const Preset* provider_of(const ChosenModel& chosen) {
    const Preset* found = &presets.front();
    for (const Preset& each : presets) {
        if (each.driver != chosen.driver) continue;
        const bool is_at_address = each.base_url.empty()
                                       ? each.kind == Kind::key && each.name == provider_at(chosen.base_url).name
                                       : each.base_url == chosen.base_url;
        if (each.driver != "openai" || is_at_address) return &each;
        if (each.kind == Kind::server && each.name.empty()) found = &each;
    }
    return found;
}

const Preset* preset_of(const FoundModel& found) {
    const Kind kind = found.source == "ollama"      ? Kind::ollama
                      : found.source == "lm-studio" ? Kind::lm_studio
                                                    : Kind::claude_cli;
    return &*std::ranges::find(presets, kind, &Preset::kind);
}

constexpr float wide_card = 200;
constexpr float narrow_card = 148;

std::string trimmed(std::string_view text) { return std::string(trim(text)); }

/// Cards for some of the providers. Returns the one that is checked afterwards.
const Preset* choose_among(ui::Ui& ui, Phrase name, const std::vector<const Preset*>& offered,
                           const std::vector<ui::Choice>& choices, const Preset* current, float least_width) {
    const auto index = static_cast<std::size_t>(std::ranges::find(offered, current) - offered.begin());
    const auto picked = ui::radio_cards(ui, name, choices, index, least_width);
    return picked ? offered[*picked] : current;
}

}  // namespace

ModelForm::ModelForm(const SyncState& sync) : provider_(provider_of(sync.model)) {
    for (const Preset& each : presets) entries_[&each].base_url = each.base_url;
    if (sync.model.driver.empty()) return;
    entries_[provider_] = {sync.model.model, sync.model.base_url};
    names_a_file_ = provider_->kind == Kind::local && !sync.model.model.empty() &&
                    !std::ranges::contains(sync.relay.model_offers.local, sync.model.model, &LocalSize::name);
}

ModelRequest ModelForm::request() {
    const Entries& entries = entries_[provider_];
    ModelRequest request{std::string(provider_->driver),
                         trimmed(is_blank(entries.model) ? provider_->usual_model : entries.model),
                         trimmed(entries.base_url)};
    if (entries.removes_key || !is_blank(entries.api_key)) request.api_key = trimmed(entries.api_key);
    return request;
}

ModelRequest ModelForm::save() {
    was_sent_ = true;
    return request();
}

bool ModelForm::is_changed() { return was_sent_ || (first_shown_ && write_fields(request()) != *first_shown_); }

void ModelForm::field(ui::Ui& ui, std::string_view name, std::string& value, const ui::FieldOptions& options) {
    was_entered_ |= ui::text_field(ui, name, value, options).submitted;
}

void ModelForm::take_found(const ModelOffers& offers) {
    for (const FoundModel& found : offers.found | std::views::reverse) {
        const Preset* preset = preset_of(found);
        if (entries_[preset].was_found) continue;
        entries_[preset] = {.model = found.model, .base_url = found.base_url, .was_found = true};
        if (!was_picked_) provider_ = preset;
    }
}

void ModelForm::show_provider_kinds(ui::Ui& ui, const SyncState& sync) {
    const auto& words = ui::words<ModelWords>();
    std::vector<const Preset*> offered;
    std::vector<ui::Choice> choices;
    const auto offer = [&](const Preset& preset) {
        if (std::ranges::contains(offered, preset.kind, &Preset::kind)) return;
        offered.push_back(preset.kind == provider_->kind ? provider_ : &preset);
        const ModelWords::Option& kind = words.kinds.at(static_cast<std::size_t>(preset.kind));
        choices.push_back({kind.label, kind.help});
    };
    // What the machine has already comes before any download.
    for (const FoundModel& found : sync.relay.model_offers.found) offer(*preset_of(found));
    for (const Preset& each : presets) {
        const bool is_missing = (each.kind == Kind::claude_cli && !sync.relay.model_offers.has_claude_cli) ||
                                (each.kind == Kind::ollama && !sync.relay.model_offers.has_ollama) ||
                                each.kind == Kind::lm_studio;
        if (!is_missing || &each == provider_ || &each == provider_of(sync.model)) offer(each);
    }
    const Preset* picked = choose_among(ui, words.provider, offered, choices, provider_, wide_card);
    was_picked_ |= std::exchange(provider_, picked) != picked;
}

void ModelForm::show_services(ui::Ui& ui) {
    std::vector<const Preset*> offered;
    std::vector<ui::Choice> choices;
    for (const Preset& each : presets) {
        if (each.kind != provider_->kind) continue;
        offered.push_back(&each);
        choices.push_back({each.name.empty() ? ui::words<ModelWords>().any_server : each.name});
    }
    provider_ = choose_among(ui, ui::words<ModelWords>().service, offered, choices, provider_, narrow_card);
}

void ModelForm::show_local(ui::Ui& ui, const ModelOffers& offers) {
    const auto& words = ui::words<ModelWords>();
    Entries& entries = entries_[provider_];
    const std::size_t count = std::min(offers.local.size(), words.sizes.size());
    std::vector<std::string> helps(count);
    std::vector<ui::Choice> choices;
    std::size_t current = count;
    for (std::size_t i = 0; i < count; ++i) {
        const LocalSize& size = offers.local[i];
        helps[i] = ui::format(words.size_help, {size.title, spell_bytes(size.bytes),
                                                size.fits ? words.sizes[i].help : words.does_not_fit});
        choices.push_back({words.sizes[i].label, helps[i]});
        if (!names_a_file_ && entries.model.empty() && size.is_default) entries.model = size.name;
        if (!names_a_file_ && entries.model == size.name) current = i;
    }
    choices.push_back({words.other_size.label, words.other_size.help});
    if (const auto picked = ui::radio_cards(ui, words.size, choices, current, wide_card); picked && picked != current) {
        names_a_file_ = picked == count;
        entries.model = names_a_file_ ? "" : offers.local[*picked].name;
    }
    if (names_a_file_) field(ui, words.gguf, entries.model, {.placeholder = words.gguf_example});
    field(ui, words.mirror, entries.base_url, {.placeholder = words.usual_hub});
}

void ModelForm::show_key(ui::Ui& ui, const ChosenModel& saved) {
    const auto& words = ui::words<ModelWords>();
    Entries& entries = entries_[provider_];
    const std::string address = trimmed(entries.base_url);
    const bool has_key = (saved.has_key && provider_ == provider_of(saved) && address == saved.base_url) ||
                         std::ranges::contains(saved.keyed_addresses, address);
    const Phrase hint = has_key                        ? (entries.removes_key ? words.removed_key : words.saved_key)
                        : provider_->kind == Kind::key ? words.needed_key
                                                       : words.optional_key;
    field(ui, words.api_key, entries.api_key, {.placeholder = hint, .password = true});
    if (has_key && ui::button(ui, entries.removes_key ? words.keep_key : words.remove_key, {.key = "saved key"}))
        entries.removes_key = !entries.removes_key;
}

void ModelForm::show_model(ui::Ui& ui, const SettingsState& settings) {
    const auto& words = ui::words<ModelWords>();
    std::string& model = entries_[provider_].model;
    const std::string_view hint = !provider_->usual_model.empty()       ? provider_->usual_model
                                  : provider_->kind == Kind::key        ? words.deployment
                                  : provider_->kind == Kind::claude_cli ? words.default_model
                                                                        : words.only_model;
    field(ui, words.model, model, {.placeholder = hint});
    const ModelRequest wanted = request();
    const auto& list = settings.model_list;
    if (!list || list->asked.driver != wanted.driver || list->asked.base_url != wanted.base_url) return;
    if (auto picked = model_options(ui, *list, model, model)) model = std::move(*picked);
}

bool ModelForm::show(ui::Ui& ui, const SyncState& sync, const SettingsState& settings, std::string_view submit_label,
                     Actions& actions) {
    const auto& words = ui::words<ModelWords>();
    if (sync.model.driver.empty()) take_found(sync.relay.model_offers);
    show_provider_kinds(ui, sync);
    ui::divider(ui);
    const Kind kind = provider_->kind;
    if (kind == Kind::key || kind == Kind::server) show_services(ui);
    if (needs_address(*provider_)) {
        field(ui, words.base_url, entries_[provider_].base_url,
              {.placeholder = kind == Kind::key ? words.azure_example : words.base_url_example});
    }
    if (kind == Kind::key || kind == Kind::server) show_key(ui, sync.model);
    kind == Kind::local ? show_local(ui, sync.relay.model_offers) : show_model(ui, settings);
    if (!first_shown_) first_shown_ = write_fields(request());
    settings_problems(ui, settings);
    const bool is_busy = settings.checking_model || settings.saving_project;
    ui.row({}, [&] {
        if (kind != Kind::local && !settings.checking_model && ui::button(ui, words.list_models))
            actions.push_back(ListModels{request()});
        ui.stretch();
        if (is_busy) ui::spinner(ui, words.checking);
        was_entered_ |= ui::button(ui, submit_label, {.kind = ui::ButtonKind::primary, .disabled = is_busy});
    });
    return std::exchange(was_entered_, false) && !is_busy;
}

}  // namespace stemma::app
