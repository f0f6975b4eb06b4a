#include "features/decisions/decision_parts.hpp"

#include <array>

#include "features/decisions/words.hpp"
#include "memory/withdrawal.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

std::string_view reason_in_words(const Supersession& mark) {
    const auto& words = ui::words<DecisionWords>();
    if (mark.reason == withdrawal::removed) return words.was_removed;
    if (mark.reason == withdrawal::reworded) return words.was_reworded;
    if (mark.reason == withdrawal::trashed) return words.was_trashed;
    return mark.reason;
}

}  // namespace

void decision_badges(ui::Ui& ui, DecisionKind kind, const Supersession* superseded) {
    constexpr std::array tones{ui::Tone::success, ui::Tone::danger, ui::Tone::warning};
    const auto& words = ui::words<DecisionWords>();
    const auto index = static_cast<std::size_t>(kind);
    ui::badge(ui, words.kinds.at(index), superseded == nullptr ? tones.at(index) : ui::Tone::neutral);
    if (superseded != nullptr) ui::badge(ui, words.superseded);
}

void decision_text(ui::Ui& ui, std::string_view text, const Supersession* superseded) {
    if (superseded == nullptr) return ui::text(ui, text);
    const auto& words = ui::words<DecisionWords>();
    ui::text(ui, text, {.color = ui::color::muted, .struck = true});
    const std::string time = ui::format_minute(superseded->at, ui.input().minutes_east_of_utc);
    ui::text(ui, superseded->author.empty() && !withdrawal::is_one(*superseded)
                     ? ui::format(words.status_says, {superseded->reason})
                     : ui::format(words.superseded_by, {superseded->author, time, reason_in_words(*superseded)}));
}

}  // namespace stemma::app
