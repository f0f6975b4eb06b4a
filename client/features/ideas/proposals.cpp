#include "features/ideas/proposals.hpp"

#include <algorithm>
#include <ranges>

#include "features/editing/requests.hpp"
#include "features/ideas/card_marks.hpp"
#include "features/ideas/words.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t proposals_per_page = 20;

const TaskState* running_proposal(const SessionState& session) {
    for (const TaskState& running : session.tasks) {
        if (running.task.kind == TaskKind::propose_cards) return &running;
    }
    return nullptr;
}

void reading_progress(const PaneContext& ctx) {
    const OpenSession& open = *ctx.sync.open;
    const TaskState* running = running_proposal(open.state);
    if (running == nullptr) return;
    const auto& words = ui::words<ProposalWords>();
    const auto found = open.task_pieces.find(running->task.id);
    const auto [done, all] = found == open.task_pieces.end() ? std::pair<std::size_t, std::size_t>() : found->second;
    task_progress(ctx.ui, all > 1 ? ui::format(words.reading_part, {done + 1, all}) : std::string(words.reading),
                  *running, ctx.actions);
}

/// A failure, or that nothing was found.
bool has_untold_end(const SessionState& session, const ProposalsState& state) {
    const auto& last = session.last_proposing;
    if (!last || last->task.id == state.answered || running_proposal(session) != nullptr) return false;
    return last->error ? has_failed(*last) : session.proposed_cards.empty() && !session.has_settled_since_request;
}

void proposal_card(const PaneContext& ctx, const CardProposal& card) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ProposalWords>();
    const auto settle = [&](bool accept) { ctx.submit(SettleProposals{.proposal_ids = {card.id}, .accept = accept}); };
    ui::region(ui, card.id, {}, [&] {
        ui::card(ui, {.name = card.title, .padding = ui::space::md, .gap = 6}, [&] {
            ui::text(ui, card.title, {.style = ui::type::body.with_weight(600)});
            if (!card.body.empty()) ui::text(ui, card.body);
            marks_line(ui, card.kind, {}, card.aliases);
            ui.row({.gap = ui::space::xs}, [&] {
                ui.stretch([&] {
                    ui::text(ui,
                             ui::format(ui::words<CardWords>().combined_from,
                                        {source_titles(ctx.sync.open->state, {card.source})}),
                             {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
                });
                if (ui::button(ui, words.dismiss, {.kind = ui::ButtonKind::ghost})) settle(false);
                if (ui::button(ui, words.accept)) settle(true);
            });
        });
    });
}

}  // namespace

bool has_proposals_notice(const SessionState& session, ProposalsState& state) {
    // An end from before the pane was opened is old news, unless it is a failure.
    const auto& last = session.last_proposing;
    if (!state.answered) state.answered = last && !last->error ? last->task.id : TaskId();
    return running_proposal(session) != nullptr || !session.proposed_cards.empty() || has_untold_end(session, state);
}

void proposals_notice(const PaneContext& ctx, ProposalsState& state) {
    ui::Ui& ui = ctx.ui;
    const SessionState& session = ctx.sync.open->state;
    if (ctx.sync.is_closed() || !has_proposals_notice(session, state)) return;
    const auto& words = ui::words<ProposalWords>();
    reading_progress(ctx);
    if (has_untold_end(session, state)) {
        const TaskState& last = *session.last_proposing;
        if (last.error ? task_failure(ui, ctx.sync, last, ctx.actions)
                       : ui::dismissible_banner(ui, ui::Tone::neutral, words.none_found))
            state.answered = last.task.id;
    }
    const std::size_t count = session.proposed_cards.size();
    if (count == 0) return;
    ui::banner(ui, ui::Tone::accent, count == 1 ? std::string(words.one_waits) : ui::format(words.some_wait, {count}),
               [&] {
                   if (ui::button(ui, words.look_through)) state.listed = proposals_per_page;
               });
}

void propose_button(const PaneContext& ctx) {
    const SessionState& session = ctx.sync.open->state;
    if (ctx.sync.is_closed() || session.documents.empty() || running_proposal(session) != nullptr) return;
    if (ui::button(ctx.ui, ui::words<ProposalWords>().propose,
                   {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"scan-text"}}))
        ctx.submit(ProposeCards{});
}

void proposals_dialog(const PaneContext& ctx, ProposalsState& state) {
    ui::Ui& ui = ctx.ui;
    const std::vector<CardProposal>& waiting = ctx.sync.open->state.proposed_cards;
    if (waiting.empty() || ctx.sync.is_closed()) state.listed = 0;
    if (state.listed == 0) return;
    const auto& words = ui::words<ProposalWords>();
    const auto settle_all = [&](bool accept) {
        SettleProposals settle{.accept = accept};
        settle.proposal_ids.reserve(waiting.size());
        for (const CardProposal& card : waiting) settle.proposal_ids.push_back(card.id);
        ctx.submit(std::move(settle));
    };
    const auto footer = [&] {
        ui::dialog_buttons(ui, [&] {
            if (ui::button(ui, words.dismiss_all)) settle_all(false);
            if (ui::button(ui, words.accept_all, {.kind = ui::ButtonKind::primary})) settle_all(true);
        });
    };
    const bool dismissed = ui::dialog(ui, words.title, {.width = 600, .footer = footer}, [&] {
        ui::text(ui, words.explanation, ui::muted_text);
        reading_progress(ctx);
        for (const CardProposal& card : waiting | std::views::take(state.listed)) proposal_card(ctx, card);
        if (waiting.size() > state.listed &&
            ui::button(ui, ui::format(words.show_more, {waiting.size() - state.listed}), {.wide = true, .key = "more"}))
            state.listed += proposals_per_page;
    });
    if (dismissed) state.listed = 0;
}

}  // namespace stemma::app
