#include <type_traits>
#include <utility>

#include "features/conversation/conversation.hpp"
#include "features/conversation/words.hpp"
#include "features/handoff/handoff.hpp"
#include "features/handoff/widgets.hpp"
#include "features/review/review.hpp"
#include "features/review/words.hpp"
#include "features/sign_off/sign_off.hpp"
#include "i18n/error_text.hpp"
#include "import/script_writer_rows.hpp"
#include "rules/availability.hpp"

namespace stemma::app {
namespace {

constexpr ui::TextOptions step_title{.style = ui::type::body.with_weight(600), .heading_level = 2};

/// Brings the sequence to the end of the log, and the reader with it.
void move_on(const ConversationContext& ctx) {
    ctx.view.closing_pressed_at = ctx.session.state.seq;
    ctx.view.focus_closing = true;
    ctx.view.reader.list().go_to_end();
    ctx.ui.request_frame();
}

template <typename Kind>
void take_step(const ConversationContext& ctx, const Document& document) {
    ctx.view.closing_document = document.id;
    ctx.submit(Kind{ReviewContext{ctx, document}.as_shown()});
    move_on(ctx);
}

template <typename Kind>
void step_button(const ConversationContext& ctx, const Document& document, Phrase label, ui::ButtonKind kind = {}) {
    const bool is_opposed = std::is_same_v<Kind, Decline> && !may_finish(ctx.sync, document);
    if (ui::button(ctx.ui, label, {.kind = kind, .disabled = ctx.awaits_relay || is_opposed}))
        take_step<Kind>(ctx, document);
}

void begin_with(const ConversationContext& ctx, const Document& document) {
    const Gate gate = ReviewContext{ctx, document}.gate();
    if (gate.state == GateState::unreviewed) take_step<Review>(ctx, document);
    if (is_open(gate)) ctx.view.finishing_chapter = document.id;
    ctx.view.closing_document = document.id;
    move_on(ctx);
}

bool is_outline(const ConversationContext& ctx, const Document& document) {
    return !ctx.ends_in_feature && document.type != DocType::chapter &&
           plan_of(ctx.session, ctx.view.chapters).outline.artifact_id == document.id;
}

/// An outline, or one more chapter, is no reason to ask whether the story is finished.
bool asks_closing_question(const ConversationContext& ctx, const Document& document) {
    return ctx.view.finishing_chapter == document.id ||
           (document.type != DocType::chapter && !is_outline(ctx, document));
}

void chapter_button(const ConversationContext& ctx, const ReviewContext& review) {
    const auto& words = ui::words<FinishingWords>();
    const Gate gate = review.gate();
    const bool offers_ending = is_open(gate) && !asks_closing_question(ctx, review.document);
    if (!offers_ending && (gate.state != GateState::unreviewed || !review.document.gates.empty())) return;
    if (ui::button(ctx.ui, offers_ending ? words.finish_story : words.review_chapter,
                   {.kind = ui::ButtonKind::ghost, .disabled = ctx.awaits_relay || !offers_review(ctx.session.state)}))
        begin_with(ctx, review.document);
}

void ask_to_promote(const ConversationContext& ctx, const Document& document) {
    const auto& words = ui::words<ClosingWords>();
    const auto& handoffs = ctx.session.state.handoffs;
    if (!handoffs.empty() && handoffs.back().error) {
        ui::banner(ctx.ui, ui::Tone::danger, ui::format(words.handoff_failed, {explain(*handoffs.back().error)}));
    }
    ui::text(ctx.ui, words.promote, step_title);
    ctx.ui.row({}, [&] {
        const bool said_yes = ui::button(
            ctx.ui, words.yes,
            {.kind = ui::ButtonKind::primary, .disabled = ctx.awaits_relay || !may_hand_off(ctx.sync, document)});
        step_button<Decline>(ctx, document, words.no);
        if (said_yes) ctx.actions.push_back(ShowHandoff{document.id});
    });
}

void ask_to_finish(const ConversationContext& ctx, const Document& document) {
    const auto& words = ui::words<FinishingWords>();
    ui::text(ctx.ui, words.is_it_finished, step_title);
    ctx.ui.row({.gap = ui::space::md}, [&] {
        step_button<Decline>(ctx, document, words.finish, ui::ButtonKind::primary);
        ctx.ui.stretch([&] { ui::text(ctx.ui, words.go_on, ui::muted_text); });
    });
}

void closed_gate_options(const ConversationContext& ctx, const ReviewContext& review, Phrase skip) {
    const Gate gate = review.gate();
    const auto advise = [&](std::string_view advice) { ui::text(ctx.ui, advice, ui::muted_text); };
    if (gate.state == GateState::blocked) {
        advise(ui::words<ReviewWords>().blocked_advice);
    } else if (gate.failure.empty()) {
        advise(why_unreviewed(review));
    }
    ctx.ui.row({.wraps = true}, [&] {
        if (gate.state == GateState::blocked) fix_blockers_button(review, gate);
        step_button<Review>(ctx, review.document, ui::words<ReviewWords>().review_again,
                            gate.state == GateState::blocked ? ui::ButtonKind{} : ui::ButtonKind::primary);
        step_button<SkipReview>(ctx, review.document, skip, ui::ButtonKind::ghost);
    });
}

/// The document and the version that the step is about. What is still being typed will be the next.
std::string subject_of(const ReviewContext& review) {
    const VersionGraph& graph = review.document.graph;
    const VersionId shown = review.as_shown().version_id;
    const std::size_t index = graph.find(shown) == nullptr ? graph.versions().size() : graph.index_of(shown);
    return ui::format(ui::words<ReviewWords>().subject, {review.document.title(), index + 1});
}

void gate_step(const ConversationContext& ctx, const Document& document) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ClosingWords>();
    const ReviewContext review{ctx, document};
    const Gate gate = review.gate();
    const Phrase skip = ctx.ends_in_feature ? words.skip : ui::words<FinishingWords>().skip;
    if (const HandoffAttempt* running = ctx.session.state.pending_handoff())
        return running_handoff(ui, running->handoff, {}, ctx.actions);
    ui::text(ui, subject_of(review), ui::caption_text);
    if (gate.state == GateState::reviewing) {
        return running_review(review, [&] { step_button<SkipReview>(ctx, document, skip, ui::ButtonKind::ghost); });
    }
    if (gate.state == GateState::blocked) ui::text(ui, words.blocked, step_title);
    if (gate.state == GateState::blocked && ctx.beside == &document) {
        ui::text(ui, ui::format(words.listed_beside, {count_findings(gate)}));
    } else if (gate.state == GateState::skipped ? has_blocker(gate) : has_findings(gate)) {
        findings(review, ctx.view.reader, gate, {});
        if (!is_open(gate) || asks_closing_question(ctx, document)) ui::divider(ui);
    }
    const std::size_t after_findings = gate.issues.size() + gate.fixed.size() + 1;
    if (review_warning(review, ctx.view.reader, after_findings)) take_step<Review>(ctx, document);
    sign_off_warnings(ui, ctx.sync, document);
    if (!is_open(gate)) return closed_gate_options(ctx, review, skip);
    if (document.has_conflict()) {
        ui::banner(ui, ui::Tone::warning, words.edit_left_out, [&] {
            if (ui::button(ui, words.see_it)) ctx.actions.push_back(ShowLineage{document.id});
        });
    }
    if (!asks_closing_question(ctx, document)) return;
    ctx.ends_in_feature ? ask_to_promote(ctx, document) : ask_to_finish(ctx, document);
}

void ending(const ConversationContext& ctx, const SessionCompleted& completion) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ClosingWords>();
    const auto detail = [&](std::size_t part, Phrase label, const std::string& value) {
        ui.column({.gap = 0}, [&] {
            ui::text(ui, label, ui::caption_text);
            ctx.view.reader.prose(ui, {.key = std::string(label),
                                       .source = {value, markdown::Syntax::plain},
                                       .part = part,
                                       .scale = markdown::Scale::small});
        });
    };
    const bool declined = completion.outcome == Outcome::declined;
    const Phrase saved_to = ctx.ends_in_feature ? words.saved_to : ui::words<FinishingWords>().saved_to;
    ui.row({}, [&] {
        ui::icon(ui, ui::Icon{"circle-check"}, ui::color::success, 20);
        ui.stretch([&] {
            if (declined) return ui::text(ui, ui::format(saved_to, {completion.artifact_path}));
            ui::text(ui, words.handed_off, step_title);
        });
    });
    if (!declined) {
        if (!completion.feature_path.empty()) detail(0, words.feature, completion.feature_path);
        detail(1, words.handoff, completion.handoff_id);
    }
    if (ctx.sync.read_only) return;
    ui.row({.wraps = true}, [&] {
        if (!declined) handoff_result_button(ui, ctx.session.state, ctx.actions);
        if (!ui::button(ui, words.reopen, {.disabled = ctx.awaits_relay})) return;
        ctx.submit(Reopen{});
        move_on(ctx);
    });
}

/// The document that the person chose to hand off, until something happens to another.
const Document& closing_document(const ConversationContext& ctx) {
    const SessionState& state = ctx.session.state;
    const Document& newest = *state.closing_document();
    const Document* chosen = state.find_document(ctx.view.closing_document);
    return chosen != nullptr && newest.last_attended_at() <= ctx.view.closing_pressed_at ? *chosen : newest;
}

}  // namespace

void document_card(const ConversationContext& ctx, const Document& document, bool has_step) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ClosingWords>();
    const ReviewContext review{ctx, document};
    ui::card(ui, {.name = document.title()}, [&] {
        document_heading(review);
        file_sync_warnings(review);
        ui::gap(ui, 0);
        ui.row({.wraps = true}, [&] {
            if (ui::button(ui, words.view_document, {.icon = ui::Icon{"file-text"}})) {
                ctx.actions.push_back(ShowDocument{document.id});
            }
            const bool is_settled_outline = is_open(review.gate()) && is_outline(ctx, document);
            if (is_settled_outline && !has_step) return;
            if ((document.type == DocType::chapter || is_settled_outline) && !ctx.sync.is_closed())
                return chapter_button(ctx, review);
            const bool is_blocked = review.gate().state == GateState::blocked;
            if (ctx.sync.is_closed() || (has_step && (!ctx.ends_in_feature || is_blocked))) return;
            const bool is_busy = ctx.awaits_relay || !offers_review(ctx.session.state);
            const Phrase label = is_blocked            ? ui::words<ReviewWords>().see_blockers
                                 : ctx.ends_in_feature ? words.hand_off
                                                       : ui::words<FinishingWords>().review;
            if (ui::button(ui, label, {.icon = ui::Icon{"arrow-right"}, .disabled = is_busy}))
                begin_with(ctx, document);
        });
    });
}

std::vector<const Document*> other_documents(const ConversationContext& ctx) {
    const Document& current = closing_document(ctx);
    std::vector<const Document*> others;
    for (const Document& document : ctx.session.state.documents) {
        if (&document != &current && document.type != DocType::chapter) others.push_back(&document);
    }
    return others;
}

void begin_closing(const ConversationContext& ctx) { begin_with(ctx, closing_document(ctx)); }

void closing_sequence(const ConversationContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const SessionState& state = ctx.session.state;
    const Document& current = closing_document(ctx);
    ui.column({.gap = ui::space::md}, [&] {
        const bool awaits_second_review = !current.gates.empty() && state.running_turn() == nullptr;
        const bool has_step = state.completion || current.gate().state != GateState::unreviewed || awaits_second_review;
        document_card(ctx, current, has_step);
        const Gate gate = current.gate();
        const bool is_silent = gate.state == GateState::passed && !has_findings(gate) && !state.completion &&
                               !asks_closing_question(ctx, current);
        if (!has_step || is_silent || (ctx.sync.read_only && !state.completion)) return;
        const ui::Node node{
            .role = "group", .name = std::string(ui::words<ClosingWords>().next_step), .focusable = true};
        const ui::NodeId step = ui::region(ui, node.name, node, [&] {
            ui::card(ui, {.fill = ui::color::panel, .border = std::nullopt, .gap = ui::space::md},
                     [&] { state.completion ? ending(ctx, *state.completion) : gate_step(ctx, current); });
        });
        // When a step replaces the button that was pressed, the keyboard carries on from the step.
        if (!ui.measuring() && std::exchange(ctx.view.focus_closing, false)) ui.focus(step);
    });
}

}  // namespace stemma::app
