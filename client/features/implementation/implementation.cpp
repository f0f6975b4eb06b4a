#include "features/implementation/implementation.hpp"

#include <algorithm>
#include <utility>

#include "features/editing/requests.hpp"
#include "features/implementation/words.hpp"
#include "features/review/evidence.hpp"
#include "i18n/error_text.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t deviation_name_bytes = 80;

class ImplementationView {
public:
    ImplementationView(ui::Ui& ui, const SyncState& sync, const BuiltDocument& built, ImplementationState& state,
                       Actions& actions)
        : ui_(ui),
          sync_(sync),
          built_(built),
          all_(built.implementation.deviations),
          state_(state),
          actions_(actions) {}

    void show() {
        const ui::Node node{.role = "group", .name = std::string(words_.implementation), .focusable = true};
        const ui::NodeId id = ui::region(ui_, "implementation", node, [&] {
            ui_.column({}, [&] {
                check();
                cards_of(DeviationState::open);
                notes();
                settled();
            });
        });
        // The button that was pressed has gone, so the keyboard carries on from here.
        if (wants_focus_) ui_.focus(id);
    }

private:
    [[nodiscard]] std::size_t count(DeviationState state) const {
        return static_cast<std::size_t>(std::ranges::count(all_, state, &Deviation::state));
    }

    void submit(CommandPayload request) {
        actions_.push_back(Submit{std::move(request), built_.session_id});
        wants_focus_ = true;
    }

    void check() {
        const auto& [running, last, error, deviations] = built_.implementation;
        if (!running.empty())
            return review_progress(ui_, sync_, {running, words_.checking, words_.stop, built_.session_id}, actions_);
        const bool is_sending = std::ranges::any_of(sync_.outbox, [&](const Outgoing& each) {
            return each.session_id == built_.session_id && !each.is_refused() &&
                   std::holds_alternative<CheckImplementation>(each.command.request);
        });
        if (sync_.may_edit() &&
            ui::button(ui_, words_.check, {.icon = ui::Icon{"git-compare"}, .disabled = is_sending}))
            submit(CheckImplementation{.artifact_id = built_.artifact_id});
        if (error && error->code != ErrorCode::stopped)
            ui::banner(ui_, ui::Tone::warning, ui::format(words_.failed, {explain(*error)}));
        if (last) outcome(*last);
    }

    void outcome(const ImplementationCheck& last) {
        const std::string base = short_commit(last.base);
        if (!base.empty() && last.changed_files == 0)
            return ui::text(ui_, ui::format(words_.unchanged, {base}), ui::muted_text);
        if (!last.summary.empty()) ui::text(ui_, last.summary);
        std::string line = base.empty() ? std::string(words_.no_base)
                                        : ui::format(last.changed_files == 1 ? words_.one_file : words_.files,
                                                     {base, last.changed_files});
        if (last.files_left_out > 0) line += ' ' + ui::format(words_.left_out, {last.files_left_out});
        if (count(DeviationState::open) == 0) line.append(" ").append(std::string_view(words_.none));
        ui::text(ui_, line, ui::caption_text);
    }

    void notes() {
        const std::size_t noted = count(DeviationState::noted);
        if (noted == 0) return;
        ui_.row({}, [&] {
            ui_.stretch([&] { ui::text(ui_, ui::format(words_.notes, {noted}), {.style = ui::type::control}); });
            markdown::copy_button(ui_, words_.copy_notes, [&] { return notes_for_implementer(built_.implementation); });
        });
        cards_of(DeviationState::noted);
    }

    void settled() {
        const std::size_t done = count(DeviationState::accepted) + count(DeviationState::refused);
        if (done == 0) return;
        const bool is_open = state_.showing_settled.contains(built_.artifact_id);
        if (ui::disclosure(ui_, words_.settled, is_open, {.detail = std::to_string(done)}) &&
            state_.showing_settled.erase(built_.artifact_id) == 0)
            state_.showing_settled.insert(built_.artifact_id);
        if (!is_open) return;
        cards_of(DeviationState::accepted);
        cards_of(DeviationState::refused);
    }

    void cards_of(DeviationState state) {
        for (const Deviation& each : all_) {
            if (each.state != state) continue;
            ui::card(ui_, {.name = excerpt(each.description, deviation_name_bytes), .padding = ui::space::md},
                     [&] { card(each); });
        }
    }

    void card(const Deviation& deviation) {
        const std::array labels{words_.deviation, words_.accepted, words_.noted, words_.refused};
        constexpr std::array tones{ui::Tone::warning, ui::Tone::success, ui::Tone::accent, ui::Tone::neutral};
        const auto index = std::to_underlying(deviation.state);
        ui_.row({.wraps = true}, [&] {
            ui::badge(ui_, labels.at(index), tones.at(index));
            if (deviation.reporter.kind != ActorKind::model)
                ui::text(ui_, ui::format(words_.reported_by, {deviation.reporter.name}), ui::caption_text);
        });
        ui::text(ui_, deviation.description);
        if (!deviation.answer.empty() && deviation.answer != deviation.description)
            ui::text(ui_, deviation.answer, {.style = ui::type::small.with_weight(600)});
        quoted_evidence(ui_, deviation.design, words_.design_says);
        for (const Evidence& code : deviation.code) quoted_evidence(ui_, code);
        if (deviation.code.empty()) ui::text(ui_, words_.no_code, ui::caption_text);
        if (!sync_.may_edit() || deviation.state == DeviationState::accepted) return;
        state_.answering == deviation.id ? form(deviation) : choices(deviation);
    }

    void choices(const Deviation& deviation) {
        const auto ask = [&](DeviationState answer, const std::string& text) {
            state_.answering = deviation.id;
            state_.answer = answer;
            state_.text = text;
        };
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            if (deviation.state != DeviationState::open) {
                if (ui::button(ui_, words_.reopen, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"undo-2"}}))
                    settle(deviation, DeviationState::open);
                return;
            }
            if (ui::button(ui_, words_.accept)) ask(DeviationState::accepted, deviation.description);
            if (ui::button(ui_, words_.make_note)) ask(DeviationState::noted, "");
            if (ui::button(ui_, words_.refuse, {.kind = ui::ButtonKind::ghost}))
                settle(deviation, DeviationState::refused);
        });
    }

    void form(const Deviation& deviation) {
        const RequestForm wanted =
            state_.answer == DeviationState::accepted
                ? RequestForm{.field = words_.decision, .submit = words_.add_decision}
                : RequestForm{.field = words_.note, .submit = words_.keep_note, .may_be_blank = true};
        const FormResult result = request_form(ui_, wanted, state_.text);
        if (result == FormResult::open) return;
        if (result == FormResult::submitted) settle(deviation, state_.answer, state_.text);
        state_.answering.clear();
        wants_focus_ = true;
    }

    void settle(const Deviation& deviation, DeviationState state, const std::string& text = {}) {
        submit(SettleDeviation{{}, built_.artifact_id, deviation.id, state, text});
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    const BuiltDocument& built_;
    const std::vector<Deviation>& all_;
    ImplementationState& state_;
    Actions& actions_;
    const ImplementationWords& words_ = ui::words<ImplementationWords>();
    bool wants_focus_ = false;
};

}  // namespace

void implementation_view(ui::Ui& ui, const SyncState& sync, const BuiltDocument& built, ImplementationState& state,
                         Actions& actions) {
    const Implementation& known = built.implementation;
    if (!sync.may_edit() && known.running.empty() && !known.last_check && known.deviations.empty()) return;
    ImplementationView(ui, sync, built, state, actions).show();
}

}  // namespace stemma::app
