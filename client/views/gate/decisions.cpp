#include "views/gate/decisions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "ui/widgets.hpp"
#include "views/editing/requests.hpp"
#include "views/gate/submission.hpp"
#include "views/gate/words.hpp"

namespace stemma::views {
namespace {

struct Memory {
    std::optional<Decision> draft;  ///< Without an id, it is a new one.
    Submission submission;
};

class DecisionsDialog {
public:
    DecisionsDialog(ui::Ui& ui, const app::State& state, Memory& memory, app::Actions& actions)
        : ui_(ui), state_(state), session_(state.open->state), memory_(memory), actions_(actions) {}

    void show() {
        auto& draft = memory_.draft;
        // One that was removed elsewhere while it was being reworded goes on as a new one.
        if (draft && !std::ranges::contains(session_.decisions, draft->id, &Decision::id)) draft->id.clear();
        const bool dismissed = ui::dialog(ui_, words_.decisions, {.width = 560}, [&] {
            ui::text(ui_, session_.decisions.empty() ? words_.none : words_.help, {.color = ui::color::muted});
            ui_.column({}, [&] {
                for (const Decision& decision : session_.decisions)
                    draft && draft->id == decision.id ? form(*draft) : card(decision);
                if (draft && draft->id.empty()) form(*draft);
                if (!draft && !state_.is_closed() && ui::button(ui_, words_.add, {.icon = ui::Icon{"plus"}}))
                    next_draft_ = Decision{};
            });
            if (!state_.notice.empty()) ui::banner(ui_, ui::Tone::danger, state_.notice);
        });
        if (cancelled_ || next_draft_) memory_ = {.draft = std::move(next_draft_)};
        if (dismissed) actions_.emplace_back(app::ShowDecisions{false});
    }

private:
    void card(const Decision& decision) {
        constexpr std::array tones{ui::Tone::success, ui::Tone::danger, ui::Tone::warning};
        const auto kind = static_cast<std::size_t>(decision.kind);
        ui::card(ui_, {.name = decision.text, .padding = ui::space::md, .gap = 2}, [&] {
            ui_.row({.gap = 0}, [&] {
                ui::badge(ui_, words_.kinds.at(kind), tones.at(kind));
                ui_.stretch();
                buttons(decision);
            });
            ui::text(ui_, decision.text);
        });
    }

    void buttons(const Decision& decision) {
        if (!decision.message_id.empty() && ui::icon_button(ui_, words_.go_to_message, ui::Icon{"message-square"})) {
            actions_.emplace_back(app::ShowDecisions{false});
            actions_.emplace_back(app::ShowMessage{decision.message_id});
        }
        if (state_.is_closed()) return;
        const auto press = [&](ui::Phrase name, ui::Icon icon) {
            const bool is_busy = memory_.draft || (state_.awaits_relay() && !state_.is_offline());
            return ui::button(ui_, name,
                              {.kind = ui::ButtonKind::ghost, .icon = icon, .icon_only = true, .disabled = is_busy});
        };
        if (press(words_.edit, ui::Icon{"pencil"})) next_draft_ = decision;
        if (press(words_.remove, ui::Icon{"trash-2"}))
            actions_.emplace_back(app::Submit{.request = RemoveDecision{.decision_id = decision.id}});
    }

    void form(Decision& draft) {
        const ui::Body extras = [&] {
            const auto picked = ui::segments(ui_, words_.kind, {words_.kinds.begin(), words_.kinds.end()},
                                             static_cast<std::size_t>(draft.kind));
            if (picked) draft.kind = static_cast<DecisionKind>(*picked);
            if (!memory_.submission.problem().empty()) ui::banner(ui_, ui::Tone::danger, memory_.submission.problem());
        };
        const FormResult result = request_form(
            ui_, {.field = words_.text, .submit = ui::words<ui::CommonWords>().save, .extras = extras}, draft.text);
        cancelled_ |= result == FormResult::cancelled;
        if (result != FormResult::submitted) return;
        memory_.submission.send(
            draft.id.empty() ? Request(AddDecision{.kind = draft.kind, .text = draft.text})
                             : Request(EditDecision{.decision_id = draft.id, .kind = draft.kind, .text = draft.text}),
            actions_);
    }

    ui::Ui& ui_;
    const app::State& state_;
    const SessionState& session_;
    Memory& memory_;
    app::Actions& actions_;
    const DecisionWords& words_ = ui::words<DecisionWords>();
    std::optional<Decision> next_draft_;
    bool cancelled_ = false;
};

}  // namespace

void decisions_button(ui::Ui& ui, const app::State& state, app::Actions& actions) {
    if (state.has_ready_session() &&
        ui::icon_button(ui, ui::words<DecisionWords>().decisions, ui::Icon{"list-checks"})) {
        actions.emplace_back(app::DismissNotice{});
        actions.emplace_back(app::ShowDecisions{});
    }
}

void decisions_dialog(ui::Ui& ui, const app::State& state, app::Actions& actions) {
    if (!state.has_ready_session()) return;
    auto& memory = ui.local<Memory>(ui.id("decisions of " + state.open->id));
    if (memory.submission.follow(state, actions)) memory = {};
    if (state.decisions_open) DecisionsDialog(ui, state, memory, actions).show();
}

}  // namespace stemma::views
