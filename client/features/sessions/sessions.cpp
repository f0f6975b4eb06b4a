#include "features/sessions/sessions.hpp"

#include "features/sessions/words.hpp"
#include "sync/feed.hpp"
#include "sync/selection.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

bool rename_dialog(ui::Ui& ui, SessionDialog& dialog, Actions& actions) {
    const auto& words = ui::words<SessionWords>();
    const ui::Confirmation answer = ui::prompt_dialog(ui, words.rename_title, words.title, dialog.title);
    if (answer != ui::Confirmation::confirmed) return answer == ui::Confirmation::pending;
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
