#include "features/sync_status/sync_status.hpp"

#include <algorithm>
#include <functional>

#include "features/navigation/navigation.hpp"
#include "features/sync_status/words.hpp"
#include "sync/outbox.hpp"
#include "sync/selection.hpp"
#include "ui/slice.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void keep_as_idea(UpdateContext& ctx, const CommandId& command_id) {
    const Outgoing* refused = ctx.sync.find_outgoing(command_id);
    if (refused == nullptr || !refused->is_refused()) return;
    const std::string text = typed_text(refused->command.request);
    const bool was_for_fewer = refused->refusal_code == ErrorCode::audience_grew ||
                               (!refused->audience.empty() &&
                                !require_no_new_reader(refused->audience, ctx.sync.relay.readers[ctx.sync.project.id]));
    discard_refused(ctx, command_id);
    create_session(ctx);
    if (was_for_fewer) std::get<CreateSession>(ctx.sync.outbox.back().command.request).is_private = true;
    enqueue(ctx, ctx.sync.open->id, {ctx.new_id(), AddIdeas{.ideas = {{"", text}}}});
    ctx.dispatch(OfferTab{Tab::ideas});
}

void show_button(ui::Ui& ui, SyncStatusState& state) {
    if (ui::button(ui, ui::words<SyncWords>().review)) state.unsent = UnsentDialog::listed;
}

void offline_banner(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, Actions& actions) {
    const auto& words = ui::words<SyncWords>();
    const auto is_waiting = [](const Outgoing& each) { return each.is_unsent() && !each.is_refused(); };
    const auto waiting = std::ranges::count_if(sync.outbox, is_waiting);
    const bool for_model = std::ranges::any_of(sync.outbox, [&](const Outgoing& each) {
        const CommandPayload& request = each.command.request;
        return is_waiting(each) && (is(Offline::needs_model, request) || std::holds_alternative<SendMessage>(request));
    });
    const bool is_kept = sync.store.status == BrowserStore::Status::open && !sync.store.full;
    const Phrase message = !is_kept       ? words.offline_without_store
                           : waiting == 0 ? words.offline
                           : for_model    ? words.offline_for_model
                                          : words.offline_waiting;
    ui::banner(ui, ui::Tone::neutral, ui::format(message, {waiting}), [&] {
        if (waiting > 0) show_button(ui, state);
        if (ui::icon_button(ui, words.reconnect, ui::Icon{"refresh-cw"})) actions.push_back(Reconnect{});
    });
}

bool is_refused_out_of_sight(const SyncState& sync, const Outgoing& outgoing) {
    const bool is_shown = sync.has_ready_session() && outgoing.session_id == sync.open->id;
    const bool in_conversation = is_shown && std::holds_alternative<SendMessage>(outgoing.command.request);
    const bool just_typed =
        is_shown && !outgoing.delayed && !sync.read_only && is_shown_in_place(outgoing.command.request);
    return outgoing.is_refused() && !in_conversation && !just_typed;
}

void refusals_banner(ui::Ui& ui, const SyncState& sync, SyncStatusState& state) {
    const auto& words = ui::words<SyncWords>();
    const auto first = std::ranges::find_if(sync.outbox, std::bind_front(is_refused_out_of_sight, std::cref(sync)));
    if (first == sync.outbox.end()) return;
    ui::banner(ui, ui::Tone::danger, first->is_refused_as(ErrorCode::audience_grew) ? words.held : words.refused,
               [&] { show_button(ui, state); });
}

void put_back_banner(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, Actions& actions) {
    const auto& words = ui::words<SyncWords>();
    if (!sync.has_work_to_put_back()) return;
    const bool has_problem = std::ranges::any_of(sync.recovery.problems, [&](const auto& problem) {
        return sync.diverged.contains(problem.first) || sync.recovery.notes.contains(problem.first);
    });
    ui::banner(ui, ui::Tone::warning, has_problem ? words.not_put_back : words.restored, [&] {
        if (!has_problem) put_back_button(ui, sync, {}, actions);
        show_button(ui, state);
    });
}

void store_banner(ui::Ui& ui, const BrowserStore& store, SyncStatusState& state) {
    const auto& words = ui::words<SyncWords>();
    if (state.store_trouble_seen || (!store.full && store.status != BrowserStore::Status::unavailable)) return;
    state.store_trouble_seen =
        ui::dismissible_banner(ui, ui::Tone::warning, store.full ? words.store_full : words.store_unavailable);
}

}  // namespace

void update(SyncStatusState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const AskToSignOut&) { state.unsent = UnsentDialog::signing_out; });
    action.on([&](const KeepAsIdea& refused) { keep_as_idea(ctx, refused.command_id); });
    action.on([&](const UpdateReady&) { state.update_ready = true; });
    action.on([&](const InstallUpdate&) { ctx.effects.push_back(LoadNewBuild{}); });
}

void connection_indicator(ui::Ui& ui, const SyncState& sync) {
    const Phrase word = ui::words<SyncWords>().connection.at(static_cast<std::size_t>(sync.connection));
    if (sync.is_offline()) return ui::badge(ui, word, ui::Tone::warning, ui::Icon{"cloud-off"});
    const bool online = sync.connection == Connection::online;
    const ui::Rect box = ui.place({ui::icon_size, ui::icon_size});
    ui.paint().icon(box.center(), online ? ui::Icon{"cloud-check"} : ui::Icon{"cloud"}, ui::color::muted,
                    ui::icon_size);
    ui.node("connection", {.role = "img", .name = std::string(word), .box = box, .tooltip = std::string(word)});
}

void copying_note(ui::Ui& ui, const SyncState& sync, ui::Rect& box) {
    const std::size_t left = sync.network.to_download.size();
    if (left < 2 || !sync.network.downloading || !ui::has_taken_a_moment(ui, "copying")) return;
    const ui::Rect line = box.cut_bottom(ui::type::caption.line_height + 2 * ui::space::xs);
    ui.paint().fill(ui::Rect(line).cut_top(1), ui::color::divider);
    ui.column_at(line.inset(ui::space::lg, ui::space::xs), {}, [&] {
        ui::text(ui, ui::format(ui::words<SyncWords>().copying, {left}),
                 {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
    });
}

void put_back_button(ui::Ui& ui, const SyncState& sync, const std::string& name, Actions& actions) {
    const auto& words = ui::words<SyncWords>();
    const bool is_busy = name.empty() ? !sync.recovery.wanted.empty() : sync.recovery.wanted.contains(name);
    if (ui::button(ui, is_busy ? words.putting_back : words.put_back,
                   {.disabled = is_busy || sync.is_offline(), .key = "put back"}))
        actions.push_back(PutWorkBack{name});
}

void sync_notices(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, Actions& actions) {
    const auto& words = ui::words<SyncWords>();
    if (state.update_ready && !state.update_put_off) {
        ui::banner(ui, ui::Tone::accent, words.update_ready, [&] {
            if (ui::button(ui, words.update)) actions.push_back(InstallUpdate{});
            state.update_put_off |= ui::button(ui, words.later, {.kind = ui::ButtonKind::ghost});
        });
    }
    store_banner(ui, sync.store, state);
    if (state.draft_not_stored && sync.store.status == BrowserStore::Status::open)
        ui::banner(ui, ui::Tone::warning, words.draft_not_stored);
    put_back_banner(ui, sync, state, actions);
    refusals_banner(ui, sync, state);
    if (sync.is_offline()) offline_banner(ui, sync, state, actions);
}

}  // namespace stemma::app
