#include <algorithm>
#include <utility>

#include "context/record.hpp"
#include "features/editing/requests.hpp"
#include "features/given/given.hpp"
#include "features/review/evidence.hpp"
#include "features/review/review.hpp"
#include "features/review/words.hpp"
#include "plans/rounds.hpp"
#include "rules/availability.hpp"

namespace stemma::app {
namespace {

constexpr float height_for_below = 600;
constexpr float width_beside_comments = 480;
constexpr float share_below = 0.4F;

class ReviewPanel {
public:
    ReviewPanel(const ReviewContext& ctx, ReviewPanelState& state, Comparison& comparison)
        : ctx_(ctx),
          ui_(ctx.ui),
          state_(state),
          comparison_(comparison),
          gate_(ctx.gate()),
          listed_(listed_findings(ctx)) {
        if (state.review_id != listed_.review_id) state = {.review_id = listed_.review_id};
    }

    void note(std::size_t index) {
        is_note_ = true;
        findings(ctx_, state_.margin_reader, listed_,
                 {.controls = [&](std::size_t each) { controls(each); }, .only = index});
    }

    void show(ui::Rect& box, const ui::BodyRef& before, const FindingsElsewhere& elsewhere) {
        const bool hides_conversation = box.width >= ui_.page().width;
        const bool has_list = !listed_.issues.empty() || !gate_.failure.empty();
        if (!has_list && !(has_findings(listed_) && hides_conversation && leads_on())) return before();
        const bool is_open = state_.is_open.value_or(has_news(elsewhere) && has_room(box));
        state_.hides_blockers = !is_open && has_news(elsewhere);
        const ui::Rect column = ui::VirtualList::column_in(box);

        const auto foot = [&] { next_steps(hides_conversation); };
        const auto head = [&] {
            const bool is_reviewing = gate_.state == GateState::reviewing;
            ui_.row({.gap = ui::space::xs, .wraps = !is_reviewing}, [&] {
                if (ui::disclosure(ui_, words_.findings, is_open, {.detail = count_findings(listed_)}))
                    state_.is_open = !is_open;
                const bool has_margin = !elsewhere.indexes.empty();
                if (has_margin && ui::icon_button(ui_, words_.next_finding, ui::Icon{"locate-fixed"}))
                    elsewhere.show_next();
                if (is_open || (!has_margin && (is_reviewing || gate_.state == GateState::blocked))) return;
                is_reviewing ? ui_.stretch(foot) : step_buttons(hides_conversation);
            });
        };
        const float head_height = ui_.measure(column.width, {}, head) + 2 * ui::space::sm;
        const float steps_height = is_open ? ui_.measure(column.width, {}, foot) : 0;
        const float foot_height = steps_height > 0 ? steps_height + 2 * ui::space::sm : 0;
        const float list_height = is_open ? ui_.measure(column.width, {.gap = 0}, [&] { list(elsewhere); }) : 0;
        const float tallest = std::max(box.height * share_below, head_height + foot_height);

        ui::Rect rest = box.cut_bottom(std::min(head_height + list_height + foot_height, tallest));
        before();
        ui_.paint().fill(rest, ui::color::panel);
        ui_.paint().fill(ui::Rect(rest).cut_top(1), ui::color::divider);
        const auto place = [&](ui::Rect strip, const ui::BodyRef& body) {
            ui_.column_at({column.x, strip.y + ui::space::sm, column.width, strip.height}, {}, body);
        };
        const ui::Node node{.role = "region", .name = std::string(words_.findings), .box = rest, .focusable = true};
        const bool dismissal_done = state_.dismissal.follow(ctx_.sync, ctx_.actions);
        const ui::NodeId id = ui_.node("review", node, [&] {
            place(rest.cut_top(head_height), head);
            if (!is_open) return;
            const ui::Rect steps = rest.cut_bottom(foot_height);
            state_.reader.show(ui_, {.node = {.box = rest}},
                               {.count = 1,
                                .key = [](std::size_t /*row*/) { return "all"; },
                                .show = [&](std::size_t /*row*/) { list(elsewhere); }});
            if (foot_height == 0) return;
            ui_.paint().fill(ui::Rect(steps).cut_top(1), ui::color::divider);
            place(steps, foot);
        });
        if (dismissal_done) end_dismissal();
        if (std::exchange(wants_focus_, false)) ui_.focus(id);
    }

private:
    /// On a phone, a review that arrives while a text is being read or discussed must not cover it.
    [[nodiscard]] bool has_room(ui::Rect box) const {
        const bool is_being_read = owes_answer_ ? box.width < ui::prose_width
                                                : box.width < width_beside_comments && !ctx_.document.comments.empty();
        return box.height >= height_for_below && !is_being_read;
    }

    /// Only a blocker that has no place in the margin is worth the text's room, or what may go to a waiting agent.
    [[nodiscard]] bool has_news(const FindingsElsewhere& elsewhere) const {
        for (std::size_t index = 0; index < listed_.issues.size(); ++index) {
            if (owes_answer_ && elsewhere.indexes.empty()) return true;
            if (listed_.issues[index].blocks() && !std::ranges::contains(elsewhere.indexes, index)) return true;
        }
        return !gate_.failure.empty();
    }

    /// Whether the conversation is asking "Turn this into a feature?". A plan has buttons of its own for that.
    [[nodiscard]] bool leads_on() const {
        return is_open(gate_) && ctx_.sync.ends_in_feature() && !ctx_.sync.is_closed() &&
               ctx_.document.type != DocType::chapter && ctx_.document.rounds.empty();
    }

    void list(const FindingsElsewhere& elsewhere) {
        ui_.column({.gap = ui::space::md}, [&] {
            if (review_warning(ctx_, state_.reader, 0)) review();
            if (has_findings(listed_))
                findings(ctx_, state_.reader, listed_,
                         {1, [&](std::size_t index) { controls(index); }, elsewhere.indexes});
            if (!elsewhere.indexes.empty())
                ui::text(ui_, ui::format(words_.in_margin, {elsewhere.indexes.size()}), ui::muted_text);
            ui_.row({}, [&] {
                ui_.stretch([&] {
                    if (listed_.checked) files_read(ui_, listed_.checked->files);
                });
                given_button(ui_, ctx_.sync, context_of_job(ctx_.session(), listed_.review_id), ctx_.actions);
            });
        });
        ui::gap(ui_, ui::space::md);
    }

    void controls(std::size_t index) {
        const Issue& issue = listed_.issues[index];
        if (!issue.dismissal.empty() || ctx_.sync.is_closed()) return;
        if (owes_answer_) return keep_or_drop(issue);
        const bool can_dismiss = may_dismiss(gate_, index);
        ui::gap(ui_, 2);
        if (can_dismiss && state_.dismissing == index) return dismissal_form(index);
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            fix_button(ctx_, words_.fix, {issue});
            if (!can_dismiss || !ui::button(ui_, words_.dismiss, {.kind = ui::ButtonKind::ghost})) return;
            state_.dismissing = index;
            if (!is_note_) state_.is_open = true;  // An on-screen keyboard is about to take the room.
            state_.dismissal = {};
        });
    }

    /// In a plan, it is for the agent to fix a finding.
    void keep_or_drop(const Issue& issue) {
        if (!std::ranges::contains(plan_findings(ctx_.document), issue.description, &Issue::description)) return;
        if (const bool kept = is_kept(ctx_.document, issue); ui::checkbox(ui_, words_.send_to_agent, kept))
            ctx_.submit(KeepFinding{{}, ctx_.document.id, issue.description, !kept});
    }

    void dismissal_form(std::size_t index) {
        const FormResult result = request_form(
            ui_,
            {.field = words_.dismiss_reason, .submit = words_.dismiss_blocker, .problem = state_.dismissal.problem()},
            state_.reason);
        if (result == FormResult::cancelled) end_dismissal();
        if (result == FormResult::submitted) {
            state_.dismissal.send(DismissBlocker{ctx_.as_shown(), index, state_.reason, gate_.review_id}, ctx_.actions);
        }
    }

    void end_dismissal() {
        state_.dismissing.reset();
        state_.reason.clear();
        wants_focus_ = true;
    }

    void review() {
        ctx_.submit(Review{ctx_.as_shown()});
        wants_focus_ = true;
    }

    void next_steps(bool hides_conversation) {
        if (ctx_.sync.is_closed()) return;
        if (gate_.state == GateState::reviewing) return running_review(ctx_);
        if (owes_answer_ || (is_open(gate_) && !(hides_conversation && leads_on()))) return;
        const bool is_outdated = gate_.state == GateState::unreviewed && gate_.failure.empty();
        const Version* undone = is_outdated ? before_ai_change() : nullptr;
        if (is_outdated)
            ui::text(ui_, undone != nullptr ? std::string(words_.changed_by_ai) : why_unreviewed(ctx_), ui::muted_text);
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            step_buttons(hides_conversation);
            if (is_outdated) look_back(undone);
        });
    }

    void step_buttons(bool hides_conversation) {
        if (hides_conversation && leads_on() && ui::button(ui_, words_.go_on, {.icon = ui::Icon{"arrow-right"}}))
            ctx_.actions.push_back(ShowPane{Pane::conversation});
        if (ctx_.sync.is_closed() || owes_answer_ || is_open(gate_)) return;
        if (gate_.state == GateState::blocked) fix_blockers_button(ctx_, gate_);
        if (ctx_.press(words_.review_again)) review();
    }

    /// What Undo goes back to, if the text on screen is a model's change.
    [[nodiscard]] const Version* before_ai_change() const {
        const VersionGraph& graph = ctx_.document.graph;
        const Version& head = graph.head();
        const bool is_ai_change = head.transform.type == Author::llm && head.is_edit() && !is_reviewed_text();
        return is_ai_change && ctx_.as_shown().version_id == head.id ? &graph.versions()[head.parents.front()]
                                                                     : nullptr;
    }

    [[nodiscard]] bool is_reviewed_text() const {
        const VersionGraph& graph = ctx_.document.graph;
        const Version* shown = graph.find(ctx_.as_shown().version_id);
        return shown != nullptr && shown->fingerprint == graph.at(listed_.version_id).fingerprint;
    }

    void look_back(const Version* undone) {
        if (is_reviewed_text()) return;
        if (ui::button(ui_, words_.compare, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"git-compare"}})) {
            comparison_.open({undone != nullptr ? words_.what_ai_changed : words_.changes_since_review, words_.removed,
                              words_.added},
                             ctx_.body_of(undone != nullptr ? undone->id : listed_.version_id),
                             shown_text(ctx_.sync, ctx_.document).body);
        }
        if (undone != nullptr && ctx_.press(words_.undo, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"undo-2"}})) {
            ctx_.submit(SetHead{.artifact_id = ctx_.document.id, .version_id = undone->id});
            wants_focus_ = true;
        }
    }

    const ReviewContext& ctx_;
    ui::Ui& ui_;
    ReviewPanelState& state_;
    Comparison& comparison_;
    const ReviewWords& words_ = ui::words<ReviewWords>();
    Gate gate_;    ///< Of the text on screen.
    Gate listed_;  ///< Whose findings are shown.
    bool owes_answer_ = awaits_answer_from(ctx_.document, ctx_.sync.account.name);
    bool wants_focus_ = false;
    bool is_note_ = false;
};

}  // namespace

Gate listed_findings(const ReviewContext& ctx) {
    const Gate gate = ctx.gate();
    const bool is_unjudged = gate.state == GateState::unreviewed || gate.state == GateState::reviewing;
    return is_unjudged && !ctx.document.last_verdict.issues.empty() ? ctx.document.last_verdict : gate;
}

void review_panel(const ReviewContext& ctx, ui::Rect& box, ReviewPanelState& state, Comparison& comparison,
                  const ui::BodyRef& before, const FindingsElsewhere& elsewhere) {
    ReviewPanel(ctx, state, comparison).show(box, before, elsewhere);
}

void finding_note(const ReviewContext& ctx, ReviewPanelState& state, Comparison& comparison, std::size_t index) {
    ReviewPanel(ctx, state, comparison).note(index);
}

}  // namespace stemma::app
