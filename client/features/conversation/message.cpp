#include <algorithm>

#include "features/composer/composer.hpp"
#include "features/conversation/conversation.hpp"
#include "features/conversation/words.hpp"
#include "features/pictures/pictures.hpp"
#include "session/named_pictures.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// The text as it was typed, against the right edge.
void bubble(const ConversationContext& ctx, const MessageId& id, std::string_view content, std::size_t part,
            bool is_in_conversation, std::string_view sender = {}) {
    constexpr ui::Size padding{ui::space::lg, 10};
    ui::Ui& ui = ctx.ui;
    markdown::Reader& reader = ctx.view.reader;
    const markdown::Prose prose{.key = id,
                                .source = {content, markdown::Syntax::plain},
                                .part = part,
                                .color = is_in_conversation ? ui::color::text : ui::color::muted,
                                .shrinks_to_fit = true};
    const float room = ui.available_width() * 0.85F - 2 * padding.width;
    const auto text = [&] { reader.prose(ui, prose); };
    if (reader.wants_only_texts()) return text();

    const ui::Rect box = ui.place({ui.available_width(), ui.measure(room, {}, text) + 2 * padding.height})
                             .cut_right(reader.fitted_width(ui, prose, room) + 2 * padding.width);
    ui.paint().fill(box, sender.empty() ? ui::color::selected : ui::color::hover, ui::radius::dialog);
    const std::string name = sender.empty() ? std::string(ui::words<ConversationWords>().your_message)
                                            : ui::format(ui::words<ConversationWords>().message_from, {sender});
    const ui::NodeId node =
        ui.node("message", {.role = "article", .name = name, .box = box, .selected = ctx.is_marked(id), .clips = true},
                [&] { ui.column_at({box.x + padding.width, box.y + padding.height, room, 0}, {}, text); });
    if (!is_in_conversation) return;
    const float size = ui.control_height();
    ui.column_at({box.x - size - ui::space::xs, box.center().y - size / 2, size, size}, {},
                 [&] { fork_button(ctx, id, !ui.hovered(node) && !ui.input().touch); });
}

void file_badge(ui::Ui& ui, std::string_view name) {
    const std::string label = ui.fonts().ellipsize(ui::type::caption, name, ui.available_width() * 0.7F);
    ui.row({}, [&] {
        ui.stretch();
        ui::badge(ui, label, ui::Tone::neutral, ui::Icon{"paperclip"});
    });
    ui::gap(ui, ui::space::xs);
}

/// Opens to show the file as it was sent.
void sent_file(const ConversationContext& ctx, const MessageId& message_id, std::size_t part,
               const AttachedFile& file) {
    ui::Ui& ui = ctx.ui;
    const std::string key = part_key(message_id, part);
    const std::string label = ui.fonts().ellipsize(ui::type::small, file.name, ui.available_width() * 0.7F);
    const bool is_open = ctx.view.open_sections.contains(key);
    const ui::ButtonOptions options{
        .icon = ui::Icon{"paperclip"}, .expanded = is_open, .key = key, .small = true, .name = file.name};
    ui.row({}, [&] {
        ui.stretch();
        if (ui::button(ui, label, options)) ctx.toggle_section(key);
    });
    ui::gap(ui, ui::space::xs);
    if (!is_open) return;
    aside_card(ctx, {.key = key, .source = {file.text, markdown::Syntax::plain}, .part = part});
    ui::gap(ui, ui::space::xs);
}

void show_pictures(const ConversationContext& ctx, const MessageId& id, std::span<const PictureRef> pictures) {
    if (pictures.empty()) return;
    const std::string key = id + " pictures";
    if (message_pictures(ctx.ui, ctx.session.id, pictures, ctx.view.open_sections.contains(key)))
        ctx.toggle_section(key);
}

void status_line(ui::Ui& ui, std::string_view status, const ui::BodyRef& controls = [] {}) {
    ui::gap(ui, ui::space::xs);
    ui.row({.gap = ui::space::xs}, [&] {
        ui.stretch();
        ui::text(ui, status, ui::caption_text);
        controls();
    });
}

/// Empty for the reader's own message, and where there is nobody else.
std::string_view other_sender(const SyncState& sync, const Actor& actor) {
    const bool has_company = sync.project.is_shared || (sync.is_export() && sync.open->state.author != actor.name);
    return has_company && actor.kind == ActorKind::person && actor.name != sync.account.name ? actor.name
                                                                                             : std::string_view();
}

void sender_line(ui::Ui& ui, std::string_view sender) {
    ui.row({}, [&] {
        ui.stretch();
        ui::text(ui, sender,
                 {.style = ui::type::caption.with_weight(600), .color = ui::color::muted, .single_line = true});
        ui::gap(ui, 0);
    });
    ui::gap(ui, ui::space::xs);
}

void withdraw_buttons(const ConversationContext& ctx, const Event& event) {
    if (event.actor.name != ctx.sync.account.name || ctx.sync.read_only) return;
    const auto& words = ui::words<ConversationWords>();
    const auto& sent = std::get<MessageSent>(event.payload);
    const auto press = [&](Phrase label, ui::Icon icon, bool is_ready = true) {
        return ui::icon_button(ctx.ui, label, icon, !is_ready || ctx.awaits_relay || ctx.sync.is_offline());
    };
    // The relay erases its pictures, so this browser must have them first.
    if (press(words.edit_waiting, ui::Icon{"pencil"}, are_at_hand(ctx.ui, ctx.session.id, sent.pictures))) {
        auto pictures = gather_pictures(ctx.ui, ctx.session.id, pictures_named_in({&event, 1}));
        ctx.actions.push_back(TakeBackAndEdit{sent, std::move(pictures).value_or(PictureBytes())});
    }
    if (press(words.discard_waiting, ui::Icon{"trash-2"}))
        ctx.actions.push_back(AskToDiscard{sent.content, DiscardWaitingMessage{ctx.session.id, sent.message_id}});
}

}  // namespace

void sent_message(const ConversationContext& ctx, const MessageRef& message) {
    const auto& words = ui::words<ConversationWords>();
    const SessionState& state = ctx.session.state;
    const bool is_queued = message.turn_seq == 0;
    const Event& event = ctx.session.event(message.seq);
    const auto& sent = std::get<MessageSent>(event.payload);
    const std::string_view sender = other_sender(ctx.sync, event.actor);
    if (!sender.empty()) sender_line(ctx.ui, sender);
    show_pictures(ctx, message.id, sent.pictures);
    std::size_t part = 0;
    for (const AttachedFile& file : sent.attachments) sent_file(ctx, message.id, part++, file);
    if (!is_blank(sent.content)) bubble(ctx, message.id, sent.content, part, !is_queued, sender);
    if (!is_queued) return;
    const auto say = [&](Phrase status) { status_line(ctx.ui, status, [&] { withdraw_buttons(ctx, event); }); };
    if (std::ranges::contains(state.dropped, message.id, &MessageRef::id)) return say(words.dropped);
    if (ctx.sync.read_only) return;
    if (state.running_turn() != nullptr) return say(words.queued);
    if (message.id != state.queue.back().id || state.completion) return say(words.held);
    say(words.held_advice);
    ui::gap(ctx.ui, ui::space::sm);
    ui::dialog_buttons(ctx.ui, [&] {
        const Phrase label = state.can_retry() ? words.resume_and_send : words.send_now;
        if (ui::button(ctx.ui, label, {.disabled = ctx.awaits_relay})) ctx.submit(RetryTurn{});
    });
}

void outgoing_message(const ConversationContext& ctx, const Outgoing& outgoing) {
    const auto& words = ui::words<ConversationWords>();
    const CommandId& id = outgoing.command.id;
    const auto& send = std::get<SendMessage>(outgoing.command.request);
    show_pictures(ctx, MessageId(id), std::vector<PictureRef>(send.pictures.begin(), send.pictures.end()));
    for (const AttachedFile& file : send.attachments) file_badge(ctx.ui, file.name);
    for (const std::string& path : send.files) file_badge(ctx.ui, path);
    if (!is_blank(send.content)) bubble(ctx, MessageId(id), send.content, 0, false);
    if (!outgoing.is_refused()) return status_line(ctx.ui, outgoing.is_waiting() ? words.waiting : words.sending);
    ui::gap(ctx.ui, ui::space::sm);
    ui::banner(ctx.ui, ui::Tone::danger, outgoing.refusal, [&] {
        if (ui::button(ctx.ui, words.retry)) ctx.actions.push_back(Resend{id});
        if (ui::button(ctx.ui, words.edit)) {
            ctx.actions.push_back(PutInComposer{send});
            ctx.actions.push_back(DiscardRefused{id});
        }
        if (ui::button(ctx.ui, words.discard, {.kind = ui::ButtonKind::ghost}))
            ctx.actions.push_back(ask_to_discard(outgoing));
    });
}

}  // namespace stemma::app
