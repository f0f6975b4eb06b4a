#include <algorithm>
#include <cmath>
#include <utility>

#include "comments/sign_offs.hpp"
#include "features/editing/requests.hpp"
#include "features/sign_off/sign_off.hpp"
#include "features/sign_off/standing.hpp"
#include "features/sign_off/words.hpp"
#include "i18n/error_text.hpp"
#include "rules/availability.hpp"

namespace stemma::app {
namespace {

/// A quiet button whose icon has the standing's colour.
bool standing_button(ui::Ui& ui, const Standing& standing) {
    constexpr ui::TextStyle style = ui::type::small;
    constexpr float lead = ui::icon_size + 6;
    const float natural = std::ceil(ui.fonts().measure(style, standing.text)) + lead + 2 * ui::space::md;
    const ui::Rect box = ui.place({std::min(natural, ui.available_width()), ui.control_height()});
    if (ui.measuring()) return false;
    const ui::NodeId id =
        ui.node("standing", {.role = "button", .text = standing.text, .box = box, .style = style, .clips = true});
    if (ui.hovered(id)) ui.paint().fill(box, ui::color::muted.faded(0.12F), ui::radius::control);
    ui::Rect inner = box.inset(ui::space::md, (box.height - style.line_height) / 2);
    ui.paint().icon({inner.cut_left(lead).x + ui::icon_size / 2, box.center().y}, standing.icon, standing.color);
    ui.paint().text({inner.x, inner.y}, style, ui::color::text,
                    ui.fonts().ellipsize(style, standing.text, inner.width + 1));
    return ui.clicked(id);
}

class SignOffBar {
public:
    SignOffBar(const ReviewContext& ctx, SignOffState& state, const BarOptions& options)
        : ctx_(ctx), state_(state), options_(options) {}

    void show(ui::Rect& box, const ui::BodyRef& before) {
        state_.is_requesting &= signs_;
        const float width = box.width - 2 * ui::space::md;
        const auto left = [&] { start(); };
        const auto right = [&] { buttons(); };
        const auto height_of = [&](const ui::BodyRef& items) {
            return ui_.measure(width, {}, [&] { ui_.row({.gap = ui::space::xs, .wraps = true}, items); });
        };
        const float together = height_of([&] {
            start();
            buttons();
        });
        if (together == 0) return before();

        const auto rows = [&] {
            if (state_.is_requesting) return request_changes_form();
            const bool is_one_row = together <= ui_.control_height();
            if (!is_one_row && height_of(left) > 0) ui_.row({.gap = ui::space::xs}, left);
            const bool wraps = !is_one_row && height_of(right) > ui_.control_height();
            ui_.row({.gap = ui::space::xs, .wraps = wraps}, [&] {
                if (is_one_row) start();
                if (!wraps) ui_.stretch();
                buttons();
            });
        };
        const ui::ColumnOptions column{.gap = ui::space::xs};
        const ui::Rect bar = box.cut_bottom(ui_.measure(width, column, rows) + 2 * ui::space::sm);
        before();
        ui_.paint().fill(bar, ui::color::page);
        ui_.paint().fill(ui::Rect(bar).cut_top(1), ui::color::divider);
        const ui::NodeId id =
            ui_.node("bar", {.role = "region", .name = std::string(words_.bar), .box = bar, .focusable = true},
                     [&] { ui_.column_at(bar.inset(ui::space::md, ui::space::sm), column, rows); });
        if (wants_focus_) ui_.focus(id);
    }

private:
    void start() {
        if (options_.start) options_.start();
        if (options_.answer && !is_team_) return;  // The plan says how it stands.
        bool pressed = false;
        if (standing_) {
            pressed = standing_button(ui_, *standing_);
        } else if (const bool asks = is_team_ && !sync_.is_closed(); asks || !document_.sign_offs.empty()) {
            pressed = ui::button(
                ui_, asks ? words_.reviewers : words_.sign_offs,
                {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"users"}, .icon_only = true, .key = "standing"});
        }
        if (!pressed) return;
        state_.shows_details = true;
        ctx_.actions.push_back(DismissNotice{});
    }

    void buttons() {
        if (options_.buttons) options_.buttons();
        if (!signs_) return;
        const SignOffRef* own = options_.answer ? nullptr : sign_off_by(document_, sync_.account.name);
        const bool objects = own != nullptr && own->blocks();
        const bool approves = own != nullptr && own->verdict == SignOffVerdict::approve &&
                              ctx_.as_shown().version_id == document_.graph.head().id &&
                              is_current_text(document_, own->version_id);
        if (objects) {
            withdraw_button(words_.withdraw_request);
        } else if (ui::button(ui_, words_.request_changes)) {
            state_.is_requesting = true;
        }
        if (!approves) {
            const ui::ButtonKind kind = options_.answer ? ui::ButtonKind::primary : ui::ButtonKind{};
            if (ui::button(ui_, words_.approve, {.kind = kind, .disabled = has_refused_edit(sync_, document_)}))
                send(SignOffVerdict::approve);
        } else {
            withdraw_button(words_.withdraw_approval);
        }
    }

    /// It stands where the button was that it undoes, so the second half of a double click must not count.
    void withdraw_button(Phrase name) {
        if (ui::button(ui_, words_.withdraw, {.kind = ui::ButtonKind::ghost, .name = name}) && !state_.is_double_click)
            send(SignOffVerdict::withdraw);
    }

    void request_changes_form() {
        std::string& text = form_draft(ctx_.drafts, document_.id, "changes");
        const Result<> fits = sync_.relay.limits.check_comment(text, Limits::Blank::allowed);
        std::string_view means = words_.request_means;
        if (options_.answer) means = options_.answer->request_means;
        const FormResult result = request_form(ui_,
                                               {.field = words_.what_to_change,
                                                .submit = words_.request_changes,
                                                .scope = means,
                                                .may_be_blank = true,
                                                .problem = fits ? "" : explain(fits.error())},
                                               text);
        if (result == FormResult::open || (result == FormResult::submitted && !fits)) return;
        if (result == FormResult::submitted && options_.answer && !options_.send_drafts()) return;
        if (result == FormResult::submitted) send(SignOffVerdict::request_changes, std::exchange(text, {}));
        state_.is_requesting = false;
        wants_focus_ = true;
    }

    void send(SignOffVerdict verdict, std::string text = {}) {
        SignOff command{.verdict = verdict, .text = std::move(text)};
        command.artifact_id = document_.id;
        command.version_id =
            has_refused_edit(sync_, document_) ? document_.graph.head().id : ctx_.as_shown().version_id;
        ctx_.submit(std::move(command));
        wants_focus_ = true;
    }

    const ReviewContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const Document& document_ = ctx_.document;
    SignOffState& state_;
    const BarOptions& options_;
    const SignOffWords& words_ = ui::words<SignOffWords>();
    std::optional<Standing> standing_ = standing_of(sync_, document_);
    bool is_team_ = sync_.project.is_shared && !ctx_.session().is_private;
    /// A request of one's own can be withdrawn after the others have left.
    bool signs_ = sync_.may_comment() && !ctx_.session().completion &&
                  (options_.answer ? options_.answer->is_owed
                                   : is_team_ || sign_off_by(document_, sync_.account.name) != nullptr);
    bool wants_focus_ = false;
};

}  // namespace

void sign_off_bar(const ReviewContext& ctx, ui::Rect& box, SignOffState& state, const BarOptions& options,
                  const ui::BodyRef& before) {
    const ui::Events& events = ctx.ui.events();
    if (events.presses > 0) state.is_double_click = events.presses > 1;
    SignOffBar(ctx, state, options).show(box, before);
    if (events.clicked != 0) state.is_double_click = false;
}

}  // namespace stemma::app
