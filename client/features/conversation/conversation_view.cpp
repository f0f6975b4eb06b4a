#include <algorithm>
#include <ranges>
#include <utility>

#include "base/is_any_of.hpp"
#include "features/conversation/conversation.hpp"
#include "features/conversation/words.hpp"
#include "features/find/words.hpp"
#include "features/playbooks/playbook_picker.hpp"
#include "session/question.hpp"
#include "text/plain.hpp"
#include "ui/slice.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// A row after the session's messages.
struct PendingRow {
    std::string key;
    ui::Body show;
};

bool is_logged(const SessionState& state, const MessageId& id) {
    const auto has_id = [&](const MessageRef& message) { return message.id == id; };
    return std::ranges::any_of(state.queue, has_id) ||
           std::ranges::any_of(state.messages | std::views::reverse, has_id);
}

/// The messages that are still on their way, or were refused.
std::vector<const Outgoing*> unsent_messages(const SyncState& sync) {
    std::vector<const Outgoing*> unsent;
    for (const Outgoing& outgoing : sync.outbox) {
        if (outgoing.session_id == sync.open->id && std::holds_alternative<SendMessage>(outgoing.command.request) &&
            !is_logged(sync.open->state, MessageId(outgoing.command.id))) {
            unsent.push_back(&outgoing);
        }
    }
    return unsent;
}

std::vector<PendingRow> pending_rows(const ConversationContext& ctx, const std::vector<const Outgoing*>& unsent) {
    const SessionState& state = ctx.session.state;
    std::vector<PendingRow> rows;
    if (const Turn* turn = state.running_turn(); turn != nullptr && !ctx.sync.is_export())
        rows.push_back({turn->message_id, [&] { live_reply(ctx); }});
    for (const MessageRef& message : state.queue) rows.push_back({message.id, [&] { sent_message(ctx, message); }});
    for (const MessageRef& message : state.dropped) {
        if (ctx.session.event(message.seq).actor.name == ctx.sync.account.name)
            rows.push_back({message.id, [&] { sent_message(ctx, message); }});
    }
    for (const Outgoing* outgoing : unsent) {
        rows.push_back({outgoing->command.id, [&ctx, outgoing] { outgoing_message(ctx, *outgoing); }});
    }
    return rows;
}

bool concerns_closing(const Event& event) {
    return is_any_of<DocumentCreated, VersionAdded, HeadPlaced, GateChanged, HandoffStarted, SessionCompleted,
                     SessionReopened>(event.payload);
}

/// The documents follow the turn in which they last mattered, so they never push a later reply out of sight.
std::size_t closing_row(const ConversationContext& ctx) {
    const SessionState& state = ctx.session.state;
    const auto backwards = ctx.session.log | std::views::reverse;
    const Seq seq = std::max(std::ranges::find_if(backwards, concerns_closing)->seq, ctx.view.closing_pressed_at);
    const Turn* turn = state.running_turn();
    if (turn != nullptr && turn->seq <= seq) return state.messages.size() + 1;
    return static_cast<std::size_t>(std::ranges::upper_bound(state.messages, seq, {}, &MessageRef::turn_seq) -
                                    state.messages.begin());
}

/// A message, a request for the document or a step of the closing sequence brings whoever sent it to the end.
void follow_own_commands(const ConversationContext& ctx) {
    for (const Outgoing& outgoing : ctx.sync.outbox) {
        const bool judges = !outgoing.gate_document.empty();
        if (outgoing.session_id != ctx.session.id || outgoing.at <= ctx.view.followed_until ||
            (!judges && !is_any_of<SendMessage, WriteDocument>(outgoing.command.request)))
            continue;
        ctx.view.followed_until = outgoing.at;  // Offline it stays in the outbox, and must not hold the reader.
        if (judges) ctx.view.closing_document = outgoing.gate_document;
        ctx.view.reader.list().go_to_end();
    }
}

/// Only a reply that ends while its session is open is announced: never history, and never piece by piece.
void announce_finished_reply(const ConversationContext& ctx) {
    constexpr std::size_t announced_bytes = 2000;
    const SessionState& state = ctx.session.state;
    const Seq seq = ctx.session.confirmed_seq();
    const Seq heard = std::exchange(ctx.view.announced_through, seq).value_or(seq);
    const auto backwards = state.messages | std::views::reverse;
    const auto message = std::ranges::find(backwards, Role::assistant, &MessageRef::role);
    if (message == backwards.end() || message->seq <= heard) return;
    const ReplyEnded& reply = ctx.session.reply_of(*message);
    const auto& words = ui::words<ConversationWords>();
    if (reply.ending == ReplyEnding::stopped) ctx.ui.announce(std::string(words.stopped));
    if (is_cut_short(reply.ending)) return;  // The other endings have a banner, which speaks for itself.
    ctx.ui.announce(ui::format(words.reply_finished, {whole_characters(readable_text(reply.parts), announced_bytes)}));
}

void jump_button(ui::Ui& ui, ui::Rect box, ui::VirtualList& list) {
    const float size = ui.control_height();
    const ui::Rect place{box.center().x - size / 2, box.bottom() - size - ui::space::md, size, size};
    ui.paint().shadow(place, ui::radius::control);
    ui.column_at(place, {}, [&] {
        if (!ui::button(ui, ui::words<ConversationWords>().jump_to_end,
                        {.icon = ui::Icon{"arrow-down"}, .icon_only = true}))
            return;
        list.go_to_end();
        ui.request_frame();
    });
}

/// Brings the reader to the message that another view has pointed at, and ends its mark when the time is up.
void follow_shown_message(const ConversationContext& ctx, const MessageId& shown) {
    constexpr double mark_ms = 3000;
    constexpr float lead = 72;  // Shows the end of what it answers.
    ConversationViewState& view = ctx.view;
    const double now = ctx.ui.input().time_ms;
    if (!shown.empty()) ctx.actions.push_back(ShowMessage{});
    if (!shown.empty() && (is_logged(ctx.session.state, shown) || shown == ctx.session.reply.message_id())) {
        view.reader.list().go_to(shown, lead);
        view.marked_message = shown;
        view.marked_until_ms = now + mark_ms;
    }
    if (now < view.marked_until_ms) return ctx.ui.request_frame(view.marked_until_ms - now);
    view.marked_message.clear();
}

void follow_shown_match(const ConversationContext& ctx) {
    const auto& match = ctx.nav.shown_match;
    if (!match || !match->hit.version_id.empty() || !ctx.session.has_whole_log()) return;
    ctx.view.find.open_at(match->term, match->hit.id);
    ctx.actions.push_back(ShowMatch{});
}

/// Tints the place that `body` is about to take.
void mark_behind(ui::Ui& ui, const ui::BodyRef& body) {
    if (ui.measuring()) return;
    ui::Rect box = ui.place({ui.available_width(), 0});
    box.height = ui.measure(box.width, {.gap = 0}, body);
    ui.paint().fill(box.inset(-ui::space::sm), ui::color::warning.faded(0.14F), ui::radius::card);
}

void show_log(const ConversationContext& ctx, ui::Rect box, const std::vector<PendingRow>& late) {
    const auto& messages = ctx.session.state.messages;
    const bool has_documents = !ctx.session.state.documents.empty();
    const std::size_t said = messages.size() + late.size();
    // Each other document has a row before the closing sequence's, so that only those in sight are drawn.
    const std::vector<const Document*> others = has_documents ? other_documents(ctx) : std::vector<const Document*>();
    const std::size_t count = said + others.size() + (has_documents ? 1 : 0);
    const std::size_t first_card = has_documents ? std::min(closing_row(ctx), said) : count;
    const std::size_t closing = first_card + others.size();
    const auto message_in = [&](std::size_t row) { return row > closing ? row - others.size() - 1 : row; };
    const auto is_other = [&](std::size_t row) { return row >= first_card && row < closing; };
    const auto key = [&](std::size_t row) -> std::string {
        if (row == closing) return "closing";
        if (is_other(row)) return "card " + others[row - first_card]->id;
        const std::size_t index = message_in(row);
        return index < messages.size() ? messages[index].id : late[index - messages.size()].key;
    };
    const auto contents = [&](std::size_t row) {
        const std::size_t index = message_in(row);
        if (row == closing) {
            closing_sequence(ctx);
        } else if (is_other(row)) {
            document_card(ctx, *others[row - first_card]);
        } else if (index >= messages.size()) {
            late[index - messages.size()].show();
        } else if (!ctx.session.has_event(messages[index].seq)) {
            const std::string_view note = ui::words<ConversationWords>().loading;
            ctx.view.reader.prose(ctx.ui, {.key = "unread", .source = {note}, .color = ui::color::muted});
        } else if (messages[index].role == Role::user) {
            sent_message(ctx, messages[index]);
        } else {
            finished_reply(ctx, messages[index], index + 1 == messages.size());
        }
    };
    const auto show = [&](std::size_t row) {
        ui::gap(ctx.ui, row == 0 ? ui::space::xl : ui::space::lg);
        if (ctx.is_marked(key(row))) mark_behind(ctx.ui, [&] { contents(row); });
        contents(row);
        if (row + 1 == count) ui::gap(ctx.ui, ui::space::xl);
    };
    const ui::Node node{.role = "log", .name = std::string(ui::words<ConversationWords>().conversation), .box = box};
    markdown::Reader& reader = ctx.view.reader;
    const bool was_incomplete = std::exchange(ctx.view.is_incomplete, !ctx.session.has_whole_log());
    reader.mark_changed_from(messages.empty() || (was_incomplete && !ctx.view.is_incomplete) ? 0 : messages.size() - 1);
    reader.show(ctx.ui, {.node = node, .follows_end = !ctx.sync.is_export()}, {count, key, show});
    if (count > 0 && !reader.list().at_end()) jump_button(ctx.ui, box, reader.list());
}

void loading_view(ui::Ui& ui, ui::Rect box, const SyncState& sync) {
    constexpr float bar_width = 240;
    const Phrase label = ui::words<ConversationWords>().loading;
    const auto copy = sync.copies.find(sync.open->id);
    const Seq length = copy == sync.copies.end() ? 0 : copy->second.relay_end.value_or(copy->second.end).seq;
    const bool shows_progress = ui::has_taken_a_moment(ui, "loading") && length > sync.open->state.seq;
    ui.column_at(box.inset(std::max(box.width - bar_width, 0.F) / 2, box.height / 2), {.centered = true}, [&] {
        ui::spinner(ui, label);
        if (shows_progress)
            ui::progress_bar(ui, label, static_cast<float>(sync.open->state.seq) / static_cast<float>(length));
    });
}

}  // namespace

void conversation_view(const PaneContext& pane, ui::Rect box, ConversationState& state, bool finds,
                       const Document* beside) {
    ui::Ui& ui = pane.ui;
    const SyncState& sync = pane.sync;
    using Load = OpenSession::Load;
    const auto& words = ui::words<ConversationWords>();
    if (!sync.open) return playbook_picker(ui, box, sync, pane.actions);
    switch (sync.open->load) {
        case Load::loading:
            if (sync.is_offline() && !sync.open->reading_store)
                return ui::empty_state(ui, box, ui::Icon{"cloud-off"}, words.absent_title, words.absent_sentence);
            return loading_view(ui, box, sync);
        case Load::not_found:
            return ui::empty_state(ui, box, ui::Icon{"search-x"}, words.missing_title, words.missing_sentence);
        case Load::update_needed:
            return ui::empty_state(ui, box, ui::Icon{"refresh-cw"}, words.outdated_title, words.outdated_sentence);
        case Load::ready: break;
    }
    const ConversationContext ctx{
        pane, *sync.open, state.view.get(ui, sync.open->id), sync.awaits_relay(), sync.ends_in_feature(), beside};
    const auto late = pending_rows(ctx, unsent_messages(sync));
    follow_own_commands(ctx);
    if (ctx.take(UiRequest::begin_closing) && !sync.open->state.documents.empty()) begin_closing(ctx);
    announce_finished_reply(ctx);
    follow_shown_message(ctx, ctx.nav.shown_message);
    follow_shown_match(ctx);
    ctx.view.find.show(ui, ctx.view.reader, {ui::words<FindWords>().in_conversation, box, finds},
                       [&](ui::Rect rest) { show_log(ctx, rest, late); });
    const SessionState& session = sync.open->state;
    if (session.messages.empty() && session.documents.empty() && late.empty() && !sync.is_export())
        playbook_picker(ui, box, sync, pane.actions);
}

}  // namespace stemma::app
