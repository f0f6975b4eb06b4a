#include "features/plan/plan.hpp"

#include "features/handoff/handoff.hpp"
#include "features/plan/words.hpp"
#include "plans/feedback.hpp"
#include "plans/rounds.hpp"
#include "rules/availability.hpp"
#include "ui/markdown/words.hpp"

namespace stemma::app {
namespace {

struct PlanNews {
    ui::Tone tone = ui::Tone::neutral;
    Phrase sentence;
    bool offers_copy = false;
};

std::string agent_name(const PlanRound& round) {
    const std::string_view name = agent_in(round.agent.name);
    return std::string(name == unnamed_agent ? ui::words<PlanWords>().an_agent : name);
}

PlanNews before_the_answer(const ReviewContext& ctx, const PlanRound& round) {
    const auto& words = ui::words<PlanWords>();
    const bool is_gone = round.presence == AgentPresence::gone;
    if (!owes_answer(ctx)) return {ui::Tone::neutral, is_gone ? words.has_left : words.waits_for_other};
    if (is_gone) return {ui::Tone::warning, words.has_gone, true};
    if (has_undeliverable_edits(ctx.document)) return {ui::Tone::accent, words.edits_go_back};
    if (has_undeliverable_comments(ctx.document, ctx.sync.open->reader()))
        return {ui::Tone::accent, words.comments_need_request};
    return {ui::Tone::accent, round.presence == AgentPresence::will_ask ? words.will_ask : words.waits_for_you};
}

PlanNews news_of(const ReviewContext& ctx, const PlanRound& round) {
    const auto& words = ui::words<PlanWords>();
    const bool is_own = round.member() == ctx.sync.account.name;
    if (is_own && ctx.sync.is_offline() && round.presence != AgentPresence::has_answer)
        return {ui::Tone::warning, words.no_relay, true};
    if (!round.answer) return before_the_answer(ctx, round);
    if (is_approval_taken_back(ctx.document)) return {ui::Tone::neutral, words.taken_back};
    if (round.presence == AgentPresence::gone) return {ui::Tone::warning, words.missed_answer, true};
    if (round.presence != AgentPresence::has_answer)
        return {ui::Tone::neutral, words.sending, round.presence == AgentPresence::will_ask};
    if (!round.is_approved()) return {ui::Tone::neutral, words.revising};
    if (has_undeliverable_comments(ctx.document, ctx.sync.open->reader()))
        return {ui::Tone::warning, words.comments_left_out, true};
    return {ui::Tone::success,
            is_current_text(ctx.document, round.answer->version_id) ? words.goes_on : words.edited_since};
}

void copy_feedback_button(const ReviewContext& ctx, const PlanRound& round) {
    if (!ui::button(ctx.ui, ui::words<PlanWords>().copy_feedback, {.icon = ui::Icon{"copy"}})) return;
    const OpenSession& session = *ctx.sync.open;
    ctx.ui.copy(round.answer ? std::get<PlanAnswered>(session.event(round.answer->seq).payload).feedback
                             : plan_feedback(ctx.document, false, "", session.reader()));
    ctx.ui.announce(std::string(ui::words<markdown::ReaderWords>().copied));
}

void keep_as_feature_button(const ReviewContext& ctx) {
    if (!ctx.press(ui::words<PlanWords>().keep_as_feature, {.icon = ui::Icon{"arrow-right"}})) return;
    if (is_open(ctx.gate()) && require_no_change_request(ctx.session(), ctx.document)) {
        ctx.actions.push_back(ShowHandoff{ctx.document.id});
        return;
    }
    // The steps through a closed gate are in the conversation.
    ctx.actions.push_back(ShowPane{Pane::conversation});
    ctx.actions.push_back(UiRequest::begin_closing);
}

}  // namespace

bool owes_answer(const ReviewContext& ctx) {
    return awaits_answer_from(ctx.document, ctx.sync.account.name) && !ctx.session().completion;
}

std::optional<BarOptions::AgentAnswer> answer_in_bar(const ReviewContext& ctx) {
    const std::vector<PlanRound>& rounds = ctx.document.rounds;
    if (rounds.empty() || rounds.back().member() != ctx.sync.account.name) return std::nullopt;
    // Once it is approved, it is signed off like any document on its way to a handoff.
    if (rounds.back().is_approved() && ctx.sync.project.is_shared) return std::nullopt;
    return {{owes_answer(ctx), ui::format(ui::words<PlanWords>().request_means, {agent_name(rounds.back())})}};
}

void plan_banner(const ReviewContext& ctx) {
    constexpr float width_for_one_row = 560;
    if (ctx.document.rounds.empty() || ctx.session().completion) return;
    ui::Ui& ui = ctx.ui;
    const PlanRound& round = ctx.document.rounds.back();
    const PlanNews news = news_of(ctx, round);
    const bool offers_keeping = round.is_approved() && !ctx.sync.is_closed();
    const auto buttons = [&] {
        if (news.offers_copy) copy_feedback_button(ctx, round);
        if (offers_keeping) keep_as_feature_button(ctx);
    };
    const bool is_narrow = ui.available_width() < width_for_one_row || (news.offers_copy && offers_keeping);
    ui::banner(ui, news.tone, ui::format(news.sentence, {agent_name(round), std::string(round.member())}),
               is_narrow ? ui::BodyRef() : ui::BodyRef(buttons));
    if (is_narrow && (news.offers_copy || offers_keeping)) ui.row({.wraps = true}, buttons);
}

}  // namespace stemma::app
