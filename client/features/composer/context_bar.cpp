#include <algorithm>

#include "features/composer/composer.hpp"
#include "features/composer/words.hpp"
#include "features/settings/settings.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr ui::TextOptions caption{.style = ui::type::caption, .color = ui::color::muted, .single_line = true};

std::string focus_of(const SyncState& sync) { return sync.open ? sync.open->state.focus : ""; }

void checkout_label(ui::Ui& ui, const Checkout& checkout) {
    constexpr std::size_t short_hash = 7;
    if (checkout == Checkout{}) return;
    const std::string commit = checkout.commit.substr(0, short_hash);
    const float room = ui.available_width() - ui.fonts().measure(caption.style, commit + " · ") - ui::space::xl;
    const std::string branch = ui.fonts().ellipsize(caption.style, checkout.branch, room);
    ui.row({.gap = ui::space::xs}, [&] {
        ui::icon(ui, ui::Icon{"git-branch"}, ui::color::muted, caption.style.size);
        ui::text(ui, branch + (branch.empty() || commit.empty() ? "" : " · ") + commit, caption);
    });
}

std::string format_usage(const Usage& usage) {
    constexpr std::uint64_t per_cent = 10'000;
    std::string tokens = ui::format(ui::words<ComposerWords>().session_tokens, {ui::format_count(usage.total())});
    if (usage.microdollars == 0) return tokens;
    if (usage.microdollars < per_cent) return tokens + " · < $0.01";
    const std::uint64_t cents = (usage.microdollars + (per_cent / 2)) / per_cent;
    return tokens + " · $" + ui::format_count(cents / 100) + '.' + std::to_string(100 + (cents % 100)).substr(1);
}

}  // namespace

void context_bar(ui::Ui& ui, const SyncState& sync, Actions& actions) {
    constexpr float room_for_one_line = 520;
    const auto& words = ui::words<ComposerWords>();
    const float width = ui.available_width();
    const bool is_one_line = width >= room_for_one_line;
    const auto chip = [&](Phrase name, std::string_view label, ui::Icon icon) {
        return ui::button(ui, ui.fonts().ellipsize(caption.style, label, width / (is_one_line ? 4.F : 3.F)),
                          {.kind = ui::ButtonKind::ghost,
                           .icon = icon,
                           .key = name,
                           .small = true,
                           .name = ui::format(name, {label})});
    };
    const auto reading = [&] {
        const std::string focus = focus_of(sync);
        if (focus.empty() && !sync.ends_in_feature()) return;  // A story has no code to focus on.
        if (chip(words.focus, focus.empty() ? std::string_view(words.whole_project) : focus, ui::Icon{"folder"}))
            actions.push_back(ShowFocusPicker{});
    };
    const auto model = [&] {
        if (!sync.owns_relay()) {
            ui::text(ui, ui.fonts().ellipsize(caption.style, model_label(sync), width / 3), caption);
            return ui::gap(ui, 0);
        }
        if (!chip(words.model, sync.model.driver.empty() ? std::string_view(words.no_model) : model_label(sync),
                  ui::Icon{"cpu"}))
            return;
        sync.model.driver.empty() ? actions.push_back(ShowSettings{}) : actions.push_back(ShowModelPicker{});
    };
    const std::uint64_t tokens = sync.open ? sync.open->state.usage.total() : 0;
    const auto details = [&] {
        ui.stretch([&] { checkout_label(ui, sync.project.checkout); });
        if (tokens > 0) ui::text(ui, format_usage(sync.open->state.usage), caption);
    };
    ui.column({.gap = 0}, [&] {
        ui.row({}, [&] {
            reading();
            is_one_line ? details() : ui.stretch();
            model();
        });
        if (is_one_line || (tokens == 0 && sync.project.checkout == Checkout{})) return;
        const ui::Rect line = ui.place({width, ui::type::small.line_height}).inset(ui::space::sm, 0);
        ui.column_at(line, {}, [&] { ui.row({}, details); });
    });
}

void focus_dialog(ui::Ui& ui, const SyncState& sync, ComposerState& state, Actions& actions) {
    const auto& words = ui::words<ComposerWords>();
    auto& [typed, entered] = *state.focus_picker;
    const bool has_answer = state.paths.answered && state.paths.answered->wants_folders;
    std::vector<std::string> folders = has_answer ? state.paths.paths : std::vector<std::string>();
    if (is_blank(typed)) folders.insert(folders.begin(), "");
    std::vector<std::string> labels = folders;
    std::ranges::replace(labels, "", words.whole_project);
    const auto current = static_cast<std::size_t>(std::ranges::find(folders, focus_of(sync)) - folders.begin());

    std::optional<std::string> picked;
    const bool dismissed = ui::dialog(ui, words.focus_title, {}, [&] {
        ui::text(ui, words.focus_help, ui::muted_text);
        const auto field = ui::text_field(ui, words.find_folder, typed,
                                          {.placeholder = words.find_folder, .labelled = false, .autofocus = true});
        if (field.changed) actions.push_back(SuggestPaths{{.words = typed, .wants_folders = true}});
        entered = field.submitted || (entered && !field.changed);
        if (entered && state.paths.is_current()) picked = folders.empty() ? std::string(trim(typed)) : folders.front();
        if (const auto index = ui::option_list(ui, words.folders, labels, ui::Icon{"folder"}, current))
            picked = folders[*index];
        if (has_answer && folders.empty()) ui::text(ui, words.no_folder, ui::muted_text);
    });
    if (picked && *picked != focus_of(sync)) actions.push_back(Submit{SetFocus{.folder = *picked}});
    if (picked || dismissed) actions.push_back(ShowFocusPicker{false});
}

}  // namespace stemma::app
