#include "features/sessions/sessions.hpp"

#include "features/sessions/words.hpp"
#include "sync/feed.hpp"
#include "sync/selection.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/confirm.hpp"

namespace stemma::app {
namespace {

bool rename_dialog(ui::Ui& ui, SessionDialog& dialog, Actions& actions) {
    const auto& words = ui::words<SessionWords>();
    const auto& common = ui::words<ui::CommonWords>();
    bool cancelled = false;
    bool confirmed = false;
    const bool dismissed = ui::dialog(ui, words.rename_title, {}, [&] {
        confirmed |= ui::text_field(ui, words.title, dialog.title, {.autofocus = true}).submitted;
        ui::dialog_buttons(ui, [&] {
            cancelled |= ui::button(ui, common.cancel);
            confirmed |=
                ui::button(ui, common.save, {.kind = ui::ButtonKind::primary, .disabled = is_blank(dialog.title)});
        });
    });
    if (!confirmed || is_blank(dialog.title)) return !dismissed && !cancelled;
    actions.push_back(Submit{RenameSession{.topic = std::string(trim(dialog.title))}, dialog.session_id});
    return false;
}

bool remove_dialog(ui::Ui& ui, const SessionDialog& dialog, Actions& actions) {
    const auto& words = ui::words<SessionWords>();
    const auto answer = ui::confirm_dialog(ui, words.remove_title, {words.remove}, [&] {
        ui::text(ui, ui::format(words.remove_warning, {dialog.title, days_in_trash}), ui::muted_text);
        if (dialog.is_remembered) ui::text(ui, words.decisions_lapse, ui::muted_text);
    });
    if (answer == ui::Confirmation::confirmed) actions.push_back(DeleteSession{dialog.session_id});
    return answer == ui::Confirmation::pending;
}

void delete_session(UpdateContext& ctx, const SessionId& id) {
    ctx.fetch({"DELETE", session_route(id)}, [id](UpdateContext& ctx, const HttpResponse& answer) {
        SyncState& sync = ctx.sync;
        if (!succeeded(answer) && answer.status != 404) {
            sync.notice = reason_for(answer);
            return;
        }
        forget_session(ctx, id);
        // The trash does not have what was never sent.
        std::erase_if(sync.outbox, [&](const Outgoing& outgoing) {
            return outgoing.session_id == id && typed_text(outgoing.command.request).empty();
        });
        ctx.outbox_changed = true;
        if (sync.open && sync.open->id == id) set_open_session(ctx, std::nullopt);
    });
}

}  // namespace

void update(SessionsState& /*state*/, UpdateContext& ctx, const Action& action) {
    action.on([&](const DeleteSession& session) { delete_session(ctx, session.id); });
}

void session_dialog(ui::Ui& ui, SessionsState& state, Actions& actions) {
    auto& shown = state.dialog.get(ui);
    if (!shown) return;
    SessionDialog& dialog = *shown;
    const bool stays_open = dialog.kind == SessionDialog::Kind::rename ? rename_dialog(ui, dialog, actions)
                                                                       : remove_dialog(ui, dialog, actions);
    if (!stays_open) shown.reset();
}

}  // namespace stemma::app
