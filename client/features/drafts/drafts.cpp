#include "features/drafts/drafts.hpp"

#include <utility>

#include "features/drafts/words.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {

Action ask_to_discard(const Outgoing& outgoing) {
    const std::string text = typed_text(outgoing.command.request);
    const Action discard = DiscardRefused{outgoing.command.id};
    return text.empty() ? discard : AskToDiscard{text, discard};
}

void update(DraftsState& state, UpdateContext& /*ctx*/, const Action& action) {
    constexpr std::size_t excerpt_bytes = 200;
    action.on([&](const DiscardDraft& discard) { state.forms.erase(discard.key); });
    action.on([&](const AskToDiscard& asked) {
        state.question = {excerpt(one_line(asked.text), excerpt_bytes), asked.discard};
        state.is_double_click = false;
    });
}

void discard_dialog(ui::Ui& ui, DraftsState& state, Actions& actions) {
    if (!state.question) return;
    const auto& words = ui::words<DiscardWords>();
    const auto answer = ui::confirm_dialog(ui, words.discard_title, {words.discard_for_good}, [&] {
        ui::text(ui, words.discard_help, ui::muted_text);
        if (!state.question->text.empty())
            ui::card(ui, {.padding = ui::space::md}, [&] { ui::text(ui, state.question->text); });
    });
    // The second click on the button that asked is no answer, whatever has come to lie under it.
    const ui::Events& events = ui.input().events;
    if (events.presses > 0) state.is_double_click = events.presses > 1;
    if (events.clicked != 0 && std::exchange(state.is_double_click, false)) return;
    if (answer == ui::Confirmation::confirmed) actions.push_back(state.question->discard);
    if (answer == ui::Confirmation::pending) return;
    state.question.reset();
    ui.request_frame();
}

}  // namespace stemma::app
