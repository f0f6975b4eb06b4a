#include <utility>

#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using Stage = Readiness::Stage;

constexpr ui::CardOptions quiet_card{.fill = ui::color::panel, .padding = ui::space::md};

void preparation(ui::Ui& ui, const Readiness& readiness) {
    const auto& words = ui::words<ModelWords>();
    ui::card(ui, quiet_card, [&] {
        if (readiness.stage == Stage::downloading) {
            const std::string label =
                ui::format(words.downloading, {spell_bytes(readiness.done_bytes), spell_bytes(readiness.total_bytes)});
            ui::text(ui, label);
            ui::progress_bar(ui, label,
                             static_cast<float>(readiness.done_bytes) / static_cast<float>(readiness.total_bytes + 1));
        } else {
            ui::spinner(ui, readiness.stage == Stage::installing ? words.installing : words.loading);
        }
        ui::text(ui, words.meanwhile, ui::caption_text);
    });
}

// Announced once. As a banner, it would be read out every second.
void countdown(ui::Ui& ui, const OpenSession& session, Timestamp now, Timestamp& announced) {
    constexpr Timestamp second = 1000;
    const Timestamp left = session.wait_ends_at - now;
    if (left <= 0) return;
    const auto& words = ui::words<ModelWords>();
    const std::string message = ui::format(session.wait_cause == "rate_limited" ? words.rate_limited : words.overloaded,
                                           {(left + second - 1) / second});
    if (!ui.measuring() && std::exchange(announced, session.wait_ends_at) != session.wait_ends_at) ui.announce(message);
    ui::card(ui, quiet_card, [&] { ui::spinner(ui, message); });
    ui.request_frame(static_cast<double>((left - 1) % second + 1));
}

}  // namespace

void model_notices(ui::Ui& ui, const SyncState& sync, SettingsState& settings, Timestamp now, Actions& actions) {
    const auto& words = ui::words<ModelWords>();
    const ChosenModel& model = sync.model;
    const bool is_example = sync.open && sync.open->state.is_example;
    const bool needs_model = model.driver.empty() && !sync.read_only;
    if (is_example || needs_model) {
        ui::banner(ui, ui::Tone::accent,
                   is_example          ? words.is_example
                   : sync.owns_relay() ? words.none_chosen
                                       : words.ask_for_model,
                   [&] {
                       if (needs_model && sync.owns_relay() && ui::button(ui, words.choose))
                           actions.push_back(ShowSettings{});
                   });
    }
    if (sync.open && sync.open->state.fork_left_edits) ui::banner(ui, ui::Tone::neutral, words.fork_left_edits);
    if (sync.is_offline()) return;
    if (sync.open) countdown(ui, *sync.open, now, settings.announced_wait);
    if (model.readiness.stage == Stage::ready) return;
    if (model.readiness.stage != Stage::failed) return preparation(ui, model.readiness);
    ui::banner(ui, ui::Tone::danger, ui::format(words.not_ready, {model.readiness.problem}), [&] {
        if (sync.owns_relay() && ui::button(ui, words.try_again, {.disabled = settings.checking_model}))
            actions.push_back(SaveModel{{model.driver, model.model, model.base_url}});
    });
}

}  // namespace stemma::app
