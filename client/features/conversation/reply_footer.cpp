#include <algorithm>

#include "context/record.hpp"
#include "features/conversation/conversation.hpp"
#include "features/conversation/words.hpp"
#include "features/given/given.hpp"
#include "i18n/error_text.hpp"
#include "restore/put_back.hpp"
#include "session/question.hpp"
#include "ui/markdown/copy_button.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void tokens(ui::Ui& ui, const Usage& usage) {
    const auto& words = ui::words<ConversationWords>();
    if (usage.total() == 0) return;
    ui::gap(ui, 0);
    ui::text(
        ui,
        ui::format(usage.cached > 0 ? words.tokens_with_cache : words.tokens,
                   {ui::format_count(usage.input), ui::format_count(usage.output), ui::format_count(usage.cached)}),
        {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
}

/// Null if the reply was not for a document.
const TurnStarted* document_turn_of(const ConversationContext& ctx, const MessageRef& reply) {
    if (reply.turn_seq == 0 || !ctx.session.has_event(reply.turn_seq)) return nullptr;
    const auto* started = std::get_if<TurnStarted>(&ctx.session.event(reply.turn_seq).payload);
    return started != nullptr && started->kind == TurnKind::document ? started : nullptr;
}

bool was_for_document(const ConversationContext& ctx, const MessageRef& reply) {
    return document_turn_of(ctx, reply) != nullptr;
}

/// Such a turn leaves no text in the conversation.
void document_written_line(const ConversationContext& ctx, const TurnStarted& turn) {
    const auto& words = ui::words<ConversationWords>();
    const Document* rewritten = ctx.session.state.document_with(turn.rewrites);
    ctx.ui.row({}, [&] {
        ui::icon(ctx.ui, ui::Icon{"file-pen-line"});
        ctx.ui.stretch([&] {
            const Phrase wrote = turn.doc_type == DocType::chapter ? words.wrote_chapter : words.wrote_document;
            ui::text(ctx.ui, rewritten != nullptr ? words.rewrote_document : wrote, ui::muted_text);
        });
        if (rewritten != nullptr && ui::button(ctx.ui, words.see_versions, {.kind = ui::ButtonKind::ghost}))
            ctx.actions.push_back(ShowLineage{rewritten->id});
    });
}

bool was_retried(const ConversationContext& ctx, const MessageRef& reply) {
    const auto& messages = ctx.session.state.messages;
    const auto next = std::ranges::upper_bound(messages, reply.turn_seq, {}, &MessageRef::turn_seq);
    return next != messages.end() && next->role == Role::assistant &&
           was_for_document(ctx, *next) == was_for_document(ctx, reply);
}

void ending_notices(const ConversationContext& ctx, const MessageRef& message, bool is_last, const auto& retry) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ConversationWords>();
    const ReplyEnded& reply = ctx.session.reply_of(message);
    if (reply.ending == ReplyEnding::interrupted) ui::banner(ui, ui::Tone::warning, words.interrupted, retry);
    if (reply.ending == ReplyEnding::failed && !(reply.parts.empty() && was_retried(ctx, message))) {
        const Phrase failed = was_for_document(ctx, message) ? words.document_failed : words.failed;
        ui::banner(ui, is_last ? ui::Tone::danger : ui::Tone::neutral,
                   ui::format(failed, {explain(reply.error.value_or(Error{}))}), retry);
    }
    if (reply.parts.empty() && reply.ending == ReplyEnding::complete) {
        if (const TurnStarted* turn = document_turn_of(ctx, message)) document_written_line(ctx, *turn);
    }
    if (was_put_back(reply.model)) ui::text(ui, ui::words<ConversationWords>().was_put_back, ui::caption_text);
}

}  // namespace

void fork_button(const ConversationContext& ctx, const MessageId& message_id, bool quiet) {
    if (ctx.sync.read_only) return;
    if (ui::button(ctx.ui, ui::words<ConversationWords>().fork,
                   {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"git-fork"}, .icon_only = true, .quiet = quiet})) {
        ctx.actions.push_back(ForkAt{message_id});
    }
}

void reply_footer(const ConversationContext& ctx, const MessageRef& message, bool is_last) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<ConversationWords>();
    const SessionState& state = ctx.session.state;
    const ReplyEnded& reply = ctx.session.reply_of(message);
    const bool can_go_on = is_last && !ctx.sync.is_closed();
    const auto retry = [&] {
        if (!can_go_on || !state.can_retry()) return;
        if (ui::button(ui, words.retry, {.icon = ui::Icon{"rotate-cw"}, .disabled = ctx.awaits_relay}))
            ctx.submit(RetryTurn{});
    };
    ending_notices(ctx, message, is_last, retry);
    if (reply.saw_no_pictures) ui::banner(ui, ui::Tone::warning, words.pictures_unseen);
    if (reply.had_no_tools && can_go_on)
        ui::banner(ui, ui::Tone::neutral, ctx.ends_in_feature ? words.code_unread : words.files_unread);

    const bool has_text =
        std::ranges::any_of(reply.parts, [](const Part& part) { return std::holds_alternative<TextPart>(part); });
    if (reply.parts.empty() && reply.ending != ReplyEnding::stopped && message.usage.total() == 0) return;
    ui.row({.gap = ui::space::xs}, [&] {
        if (has_text) markdown::copy_button(ui, words.copy_reply, [&] { return readable_text(reply.parts); });
        if (can_go_on && state.can_regenerate() && !state.can_retry() && !ctx.awaits_relay &&
            ui::icon_button(ui, words.regenerate, ui::Icon{"refresh-cw"})) {
            ctx.submit(Regenerate{.message_id = message.id});
        }
        fork_button(ctx, message.id, false);
        given_button(ui, ctx.sync, context_of_reply(state, message), ctx.actions);
        if (reply.ending == ReplyEnding::stopped) {
            ui::badge(ui, words.stopped);
            retry();
        }
        tokens(ui, message.usage);
    });
}

}  // namespace stemma::app
