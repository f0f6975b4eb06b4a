#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "features/handoff/handoff.hpp"
#include "features/handoff/widgets.hpp"
#include "features/handoff/words.hpp"
#include "features/pictures/pictures.hpp"
#include "features/review/evidence.hpp"
#include "features/sign_off/sign_off.hpp"
#include "handoff/issue.hpp"
#include "handoff/package.hpp"
#include "i18n/error_text.hpp"
#include "rules/availability.hpp"
#include "sync/sync_actions.hpp"
#include "text/path.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr float form_width = 920;
constexpr float result_width = 600;
constexpr float min_width_for_columns = 640;
constexpr float min_preview_height = 340;

/// Two columns as tall as the left one, or `min_height`.
void columns(ui::Ui& ui, float left_share, float gap, float min_height, const ui::BodyRef& left,
             const std::function<void(ui::Rect)>& right) {
    const ui::ColumnOptions flow{.gap = ui::space::md};
    const float left_width = std::floor((ui.available_width() - gap) * left_share);
    ui::Rect box = ui.place({ui.available_width(), std::max(min_height, ui.measure(left_width, flow, left))});
    if (ui.measuring()) return;
    ui.column_at(box.cut_left(left_width), flow, left);
    box.cut_left(gap);
    right(box);
}

class Dialog {
public:
    Dialog(ui::Ui& ui, const SyncState& sync, const OpenSession& session, HandoffDialog& dialog,
           const Document& document, HandoffForm& form, Actions& actions)
        : ui_(ui),
          sync_(sync),
          session_(session),
          dialog_(dialog),
          document_(document),
          form_(form),
          actions_(actions) {}

    /// Returns whether it stays open.
    bool show() {
        // It opens under the pointer, where the second half of a double click on Yes would pick a mode or dismiss it.
        constexpr double double_click_ms = 400;
        const double now = ui_.input().time_ms;
        const double wait_ms = dialog_.opened_at_ms.emplace(dialog_.opened_at_ms.value_or(now)) + double_click_ms - now;
        is_opening_ = wait_ms > 0;
        if (is_opening_) ui_.request_frame(wait_ms);

        const SessionState& session = session_.state;
        if (session.completion)
            return session.completion->outcome == Outcome::handed_off && result(session.handoffs.back());
        if (form_.version_id != dialog_.version_id) prefill_form();
        const HandoffAttempt* running = session.pending_handoff();
        prefill_earlier_issue();
        if (running == nullptr) keep_preview_fresh();
        const bool dismissed = ui::dialog(ui_, words_.hand_off, {.width = form_width}, [&] {
            warnings();
            fields_and_preview();
            running == nullptr ? modes() : running_handoff(ui_, running->handoff, {}, actions_);
        });
        return !dismissed || (is_opening_ && ui_.events().clicked != 0);
    }

private:
    /// From the session's last handoff if that was of this text, which is how a failed one is retried.
    void prefill_form() {
        const auto& earlier = session_.state.handoffs;
        const Handoff* last = earlier.empty() ? nullptr : &earlier.back().handoff;
        const bool is_retry = last != nullptr && last->version_id == dialog_.version_id;
        const HandoffIssue suggested =
            issue_from(session_.content_of(document_, document_.graph.at(dialog_.version_id)));
        const HandoffForm before = std::exchange(
            form_, {dialog_.version_id, is_retry ? last->issue : suggested,
                    last != nullptr ? last->target.name : sync_.project.settings.default_target, suggested});
        // What was typed for an earlier version of this document stays.
        if (document_.graph.find(before.version_id) == nullptr) return;
        if (before.issue.title != before.suggested.title) form_.issue.title = before.issue.title;
        if (before.issue.description != before.suggested.description)
            form_.issue.description = before.issue.description;
        form_.target = before.target;
    }

    /// What was typed for the handoff that this one follows takes the place of what the document suggests.
    void prefill_earlier_issue() {
        const HandoffPreview* shown = preview();
        if (shown == nullptr || dialog_.prefilled_for == shown->feature_path) return;
        dialog_.prefilled_for = shown->feature_path;
        const HandoffIssue plain = issue_from(session_.content_of(document_, document_.graph.at(dialog_.version_id)));
        for (const auto part : {&HandoffIssue::title, &HandoffIssue::description}) {
            const std::string& wanted = (shown->kept_issue.*part).empty() ? plain.*part : shown->kept_issue.*part;
            if (form_.issue.*part == form_.suggested.*part) form_.issue.*part = form_.suggested.*part = wanted;
        }
    }

    [[nodiscard]] const TargetInfo& target() const {
        return sync_.relay.targets.at(index_of(sync_.relay.targets, form_.target));
    }

    [[nodiscard]] HandOff request() const {
        return {.artifact_path = document_.path,
                .version_id = dialog_.version_id,
                .target = target(),
                .issue = form_.issue,
                .update_feature = form_.updates_other_feature};
    }

    void keep_preview_fresh() {
        const HandoffDialog::Question question{dump_json(write_fields(request())), session_.state.seq};
        if (question != dialog_.wanted) actions_.push_back(PreviewHandoff{question});
    }

    /// Null until there is one for the chosen target.
    [[nodiscard]] const HandoffPreview* preview() const {
        return dialog_.preview && dialog_.preview->target == target().name ? &*dialog_.preview : nullptr;
    }

    [[nodiscard]] bool is_cleared() const {
        return is_open(document_.gate()) && is_current_text(document_, dialog_.version_id);
    }

    void warnings() {
        const Gate gate = document_.gate();
        if (!is_open(gate) && gate.checked && !gate.checked->gone_since.empty())
            return ui::banner(ui_, ui::Tone::danger,
                              ui::format(words_.code_gone, {name_list(gate.checked->gone_since)}));
        if (!is_cleared()) return ui::banner(ui_, ui::Tone::danger, words_.changed);
        sign_off_warnings(ui_, sync_, document_);
        if (const HandoffPreview* shown = preview(); shown != nullptr && !shown->changed.empty())
            ui::banner(ui_, ui::Tone::warning, ui::format(words_.code_changed, {name_list(shown->changed)}));
        if (session_.state.is_private) ui::banner(ui_, ui::Tone::warning, words_.publishes);
        if (gate.state == GateState::skipped) {
            ui::banner(ui_, ui::Tone::warning, words_.skipped);
        } else if (gate.state == GateState::unavailable) {
            ui::banner(ui_, ui::Tone::warning, words_.unavailable);
        } else if (std::ranges::any_of(gate.issues, [](const Issue& each) { return !each.dismissal.empty(); })) {
            ui::banner(ui_, ui::Tone::warning, words_.dismissed);
        }
        const auto& earlier = session_.state.handoffs;
        const auto& failure = earlier.empty() ? std::nullopt : earlier.back().error;
        if (!sync_.notice.empty()) {
            ui::banner(ui_, ui::Tone::danger, sync_.notice);
        } else if (failure) {
            ui::banner(ui_, ui::Tone::danger, ui::format(words_.failed, {explain(*failure)}));
        }
    }

    void fields_and_preview() {
        if (ui_.available_width() >= min_width_for_columns) {
            return columns(
                ui_, 0.4F, ui::space::xl, min_preview_height, [&] { fields(); },
                [&](ui::Rect box) { preview_panel(box); });
        }
        fields();
        const ui::Rect box = ui_.place({ui_.available_width(), min_preview_height});
        if (!ui_.measuring()) preview_panel(box);
    }

    void fields() {
        ui::text_field(ui_, words_.issue_title, form_.issue.title);
        ui::text_field(ui_, words_.issue_description, form_.issue.description,
                       {.max_lines = 4, .min_lines = 4, .submits = false});
        target_choice(ui_, words_.target, sync_.relay.targets, form_.target);
        // Through a refusal too, so that the choice that led to it can be taken back.
        if (const HandoffPreview* shown = preview()) dialog_.other_feature = shown->other_feature_path;
        if (dialog_.other_feature.empty()) {
            if (preview() != nullptr) form_.updates_other_feature = false;
            return;
        }
        const std::string name(last_part(dialog_.other_feature));
        if (ui::checkbox(ui_, ui::format(words_.update_other, {name}), form_.updates_other_feature))
            form_.updates_other_feature = !form_.updates_other_feature;
    }

    void preview_panel(ui::Rect box) {
        ui_.paint().fill(box, ui::color::panel, ui::radius::card);
        const HandoffPreview* shown = preview();
        const bool is_drafting = needs_draft(target().kind) && session_.state.is_drafting(document_);
        if (shown == nullptr || is_drafting) {
            return ui::scroll_area(ui_, "no preview", box, {.padding = ui::space::xl, .middle = true}, [&] {
                ui_.column({.gap = ui::space::md, .centered = true},
                           [&] { is_drafting ? drafting() : why_no_preview(); });
            });
        }
        const float height = ui_.column_at(box.inset(ui::space::lg, ui::space::sm), {}, [&] {
            ui_.row({.min_height = ui_.control_height()}, [&] {
                ui_.stretch([&] { ui::text(ui_, what_it_does(*shown), {.style = ui::type::control}); });
                if (needs_draft(target().kind) && ui::icon_button(ui_, words_.draft_again, ui::Icon{"refresh-cw"}))
                    draft();
            });
        });
        box.cut_top(height + 2 * ui::space::sm);
        ui_.paint().fill(box.cut_top(1), ui::color::divider);
        const auto& [asked, seq] = dialog_.answered;
        dialog_.preview_pane.show(ui_, box, *shown, fmt::format("{} {}", std::hash<std::string>()(asked), seq));
    }

    [[nodiscard]] std::string what_it_does(const HandoffPreview& shown) const {
        if (!calls_out(target().kind))
            return ui::format(shown.updates ? words_.updates : words_.creates, {shown.feature_path});
        return ui::format(target().kind == TargetKind::http ? words_.sends : words_.runs, {target().name});
    }

    void why_no_preview() {
        const SpecDraft* last = session_.state.draft_of(document_);
        if (needs_draft(target().kind) && (last == nullptr || !last->spec)) {
            ui::text(ui_, ui::format(words_.needs_draft, {label_of(target())}), ui::muted_text);
            if (last != nullptr && last->error) ui::text(ui_, explain(*last->error), {.color = ui::color::danger});
            const ui::ButtonOptions look{
                .kind = ui::ButtonKind::primary, .icon = ui::Icon{"sparkles"}, .disabled = awaits_relay()};
            if (ui::button(ui_, words_.draft, look)) draft();
        } else if (!dialog_.preview && dialog_.answered == dialog_.wanted) {
            ui::text(ui_, dialog_.preview.error().message, {.color = ui::color::danger});
        } else {
            ui::spinner(ui_, words_.previewing);
        }
    }

    void draft() { actions_.push_back(Submit{DraftSpec{.artifact_id = document_.id}}); }

    void drafting() {
        ui::spinner(ui_, words_.drafting);
        if (ui::button(ui_, words_.stop_drafting)) actions_.push_back(Submit{StopTurn{}});
    }

    [[nodiscard]] bool awaits_relay() const {
        return std::ranges::any_of(
            sync_.outbox, [&](const Outgoing& each) { return each.session_id == session_.id && !each.is_refused(); });
    }

    void modes() {
        ui_.column({}, [&] {
            ui::text(ui_, words_.which_mode, {.style = ui::type::body.with_weight(600), .heading_level = 3});
            if (ui_.available_width() < min_width_for_columns) {
                mode_button(HandoffMode::standard);
                return mode_button(HandoffMode::full);
            }
            columns(
                ui_, 0.5F, ui::space::sm, 0, [&] { mode_button(HandoffMode::standard); },
                [&](ui::Rect box) { ui_.column_at(box, {}, [&] { mode_button(HandoffMode::full); }); });
        });
    }

    void mode_button(HandoffMode mode) {
        const HandoffPreview* shown = preview();
        // The first preview brings the issue that was typed for an earlier handoff.
        const bool lacks_issue = dialog_.answered.request.empty();
        const bool lacks_draft =
            needs_draft(target().kind) && (shown == nullptr || session_.state.is_drafting(document_));
        const auto index = static_cast<std::size_t>(mode);
        if (!ui::choice_button(ui_, {words_.modes.at(index), words_.mode_meanings.at(index)},
                               is_opening_ || lacks_issue || lacks_draft || awaits_relay() || !is_cleared() ||
                                   !may_hand_off(sync_, document_))) {
            return;
        }
        HandOff yes = request();
        yes.mode = mode;
        if (shown != nullptr) yes.draft_id = shown->draft_id;
        actions_.push_back(Submit{std::move(yes)});
        dialog_.opened_at_ms.reset();  // The result, too, comes up under the pointer.
    }

    bool result(const HandoffAttempt& attempt) {
        const Handoff& handoff = attempt.handoff;
        bool done = false;
        const std::string title = ui::format(words_.handed_off, {label_of(handoff.target)});
        const bool dismissed = ui::dialog(ui_, title, {.width = result_width}, [&] {
            ui_.row({}, [&] {
                ui::icon(ui_, ui::Icon{"circle-check"}, ui::color::success, 20);
                ui_.stretch([&] {
                    ui::text(ui_, calls_out(handoff.target.kind) ? handoff.issue.title : handoff.feature.path);
                });
            });
            delivery_details(ui_, handoff, attempt.delivery, dialog_.coding_agent);
            ui::dialog_buttons(ui_, [&] {
                dialog_.wants_download |= ui::button(ui_, words_.download, {.icon = ui::Icon{"download"}});
                done |= ui::button(ui_, words_.done, {.kind = ui::ButtonKind::primary, .autofocus = true});
            });
        });
        if (dialog_.wants_download) download(attempt);
        return !done && (!dismissed || (is_opening_ && ui_.events().clicked != 0));
    }

    void download(const HandoffAttempt& attempt) {
        Package package = package_of(session_.state, attempt, session_.reader());
        auto pictures = gather_for_download(ui_, session_.id, pasted_files_in(package.text), actions_);
        if (!pictures) return;
        dialog_.wants_download = false;
        package.pictures = std::move(*pictures);
        auto [name, bytes] = download_of(package);
        ui_.download({std::move(name), std::move(bytes)});
    }

    ui::Ui& ui_;
    const SyncState& sync_;
    const OpenSession& session_;
    HandoffDialog& dialog_;
    const Document& document_;
    HandoffForm& form_;
    Actions& actions_;
    const HandoffWords& words_ = ui::words<HandoffWords>();
    bool is_opening_ = false;
};

}  // namespace

void handoff_dialog(ui::Ui& ui, const SyncState& sync, HandoffState& state, Actions& actions) {
    HandoffDialog& dialog = *state.dialog;
    const Document* document = sync.open ? sync.open->state.find_document(dialog.artifact_id) : nullptr;
    const bool has_text = document != nullptr && document->graph.find(dialog.version_id) != nullptr;
    if (!has_text || !Dialog(ui, sync, *sync.open, dialog, *document, state.form, actions).show()) {
        actions.push_back(ShowHandoff{});
    }
}

}  // namespace stemma::app
