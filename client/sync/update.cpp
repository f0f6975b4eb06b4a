#include <utility>

#include "sync/browser_store.hpp"
#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/edit_session.hpp"
#include "sync/feed.hpp"
#include "sync/live_events.hpp"
#include "sync/outbox.hpp"
#include "sync/put_back.hpp"
#include "sync/selection.hpp"

namespace stemma::app {
namespace {

void on_browser_report(SyncState& sync, UpdateContext& ctx, const Action& action) {
    action.on([&](const PageLoaded& page) {
        sync.browser = page.browser;
        if (!page.last_account.empty()) open_store(ctx, page.last_account);
    });
    action.on([&](const SocketOpened&) {
        sync.connection = Connection::online;
        ctx.effects.push_back(SendOnSocket{R"({"type":"subscribe_all","streams":false})"});
        subscribe_to_open_session(ctx);
    });
    action.on([&](const SocketReceived& received) { on_socket_text(ctx, received.text); });
    action.on([&](const SocketClosed&) { go_offline(ctx); });
    action.on([&](const RetryDue&) {
        sync.network.retry_scheduled = false;
        sync.network.held_sessions.clear();
        connect(ctx);
    });
    action.on([&](const TypingPaused& pause) { on_typing_paused(ctx, pause); });
    action.on([&](const StoreOpened& opened) { on_store_opened(ctx, opened); });
    action.on([&](const StoreChanged& changed) { on_store_changed(ctx, changed); });
    action.on([&](const WriteFailed&) { on_write_failed(ctx); });
    action.on([&](const SendLockAcquired&) { sync.network.send_lock = SendLock::held; });
}

}  // namespace

void update(SyncState& sync, UpdateContext& ctx, const Action& action) {
    on_browser_report(sync, ctx, action);
    action.on([&](const SignIn& given) { sign_in(ctx, given.token); });
    action.on([&](const SignOut&) { sign_out(ctx); });
    action.on([&](const Reconnect&) {
        if (sync.is_offline()) connect(ctx);
    });
    action.on([&](const NewSession&) { start_new_session(ctx); });
    action.on([&](const OpenSessionById& open) { open_session(ctx, open.id); });
    action.on([&](const ChoosePlaybook& choice) {
        sync.chosen_playbook = choice.name;
        if (sync.open) enqueue(ctx, sync.open->id, {ctx.new_id(), SetPlaybook{.playbook = choice.name}});
    });
    action.on([&](const Submit& command) { submit(ctx, command); });
    action.on([&](const Resend& refused) { resend(ctx, refused.command_id); });
    action.on([&](const DiscardRefused& refused) { discard_refused(ctx, refused.command_id); });
    action.on([&](const TypeInto& typed) { type_into(ctx, typed); });
    action.on([&](const TypeSplice& typed) { type_splice(ctx, typed); });
    action.on([&](const EndEditSession&) { end_edit_session(ctx); });
    action.on([&](const ShowNotice& show) { sync.notice = show.text; });
    action.on([&](const DismissNotice&) { sync.notice.clear(); });
    action.on([&](const PutWorkBack& work) { start_putting_back(ctx, work.name); });
    action.on([&](const SaveDivergedNotes& notes) { upload_diverged_notes(ctx, notes.name, notes.text, notes.base); });
    action.on([&](const CloseDivergedNotes&) { sync.recovery.clashing_notes.clear(); });
    action.on([&](const DiscardDivergedNotes& notes) { discard_diverged_notes(ctx, notes.name); });
    action.on([&](const ExportDivergedLog& log) { export_diverged_log(ctx, log.log_name); });
    action.on([&](const DiscardDivergedLog& log) { discard_diverged_log(ctx, log.log_name); });
}

void finish_update(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    continue_putting_back(ctx);
    advance_outbox(ctx);
    if (sync.has_ready_session() && (ctx.outbox_changed || ctx.log_changed))
        sync.open->apply_optimistic(sync.outbox, {ActorKind::person, sync.account.name}, sync.relay.limits);
    if (sync.open) select_project(ctx, sync.open->state.project_id);
    const std::size_t queued = sync.outbox.size();
    reconcile_edit_session(ctx);
    if (sync.outbox.size() != queued) advance_outbox(ctx);
    if (ctx.list_changed || ctx.outbox_changed || ctx.log_changed) list_sessions(sync);
    if (ctx.copies_due) sync.network.to_download.clear();
    if (ctx.copies_due || ctx.download_ended) download_next(ctx);
    ctx.dispatch(UpdateFinished{});
    save_grown_copies(ctx);
    store_outbox(ctx);
    keep_erasing(ctx);
    // Ahead of the rest: a command is stored before it is sent, and the next tab to send knows what this one did.
    if (!ctx.writes.empty()) ctx.effects.insert(ctx.effects.begin(), WriteStore{std::move(ctx.writes)});
}

}  // namespace stemma::app
