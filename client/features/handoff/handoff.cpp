#include "features/handoff/handoff.hpp"

#include <utility>

#include "features/navigation/navigation.hpp"
#include "sync/connection.hpp"
#include "sync/selection.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

void ask_for_preview(HandoffDialog& dialog, UpdateContext& ctx) {
    if (!dialog.request_id.empty() || dialog.wanted == dialog.answered || !ctx.sync.open) return;
    dialog.request_id = ctx.new_id();
    const Json body = parse_json(dialog.wanted.request).value();
    ctx.fetch({"POST", session_route(ctx.sync.open->id, "/handoff/preview"), body},
              [id = dialog.request_id, question = dialog.wanted](HandoffState& state, UpdateContext& ctx,
                                                                 const HttpResponse& answer) {
                  auto& dialog = state.dialog;
                  if (!dialog || dialog->request_id != id) return;
                  dialog->request_id.clear();
                  dialog->answered = question;
                  dialog->preview =
                      succeeded(answer) ? read_fields<HandoffPreview>(body_of(answer)) : refusal_in(answer);
                  ask_for_preview(*dialog, ctx);
              });
}

void show_dialog(HandoffState& state, SyncState& sync, const ArtifactId& artifact_id) {
    state.dialog.reset();
    sync.notice.clear();
    const Document* document = sync.open ? sync.open->state.find_document(artifact_id) : nullptr;
    if (document != nullptr) state.dialog = HandoffDialog{artifact_id, document->graph.head().id};
}

void load_list(UpdateContext& ctx) {
    if (ctx.sync.access != Access::signed_in) return;
    ctx.fetch({"GET", "/api/workflows"}, [](HandoffState& state, UpdateContext& ctx, const HttpResponse& answer) {
        if (!state.list) return;
        auto records = read_fields<std::vector<HandoffSummary>>(body_of(answer));
        if (!records) return retry_later(ctx);
        std::erase_if(*records, [&](const HandoffSummary& each) { return each.project_id != ctx.sync.project.id; });
        state.list->records = std::move(*records);
        state.list->loaded = true;
    });
}

}  // namespace

void update(HandoffState& state, UpdateContext& ctx, const Action& action) {
    const auto open_list = [&] {
        state.list.emplace();
        load_list(ctx);
    };
    action.on([&](const ShowHandoff& show) { show_dialog(state, ctx.sync, show.artifact_id); });
    action.on([&](const PreviewHandoff& preview) {
        if (!state.dialog) return;
        state.dialog->wanted = preview.question;
        ask_for_preview(*state.dialog, ctx);
    });
    action.on([&](const ShowHandoffList&) {
        if (state.list) return ctx.dispatch(ShowPane{Pane::conversation});
        set_open_session(ctx, std::nullopt);
        open_list();
    });
    action.on([&](const GoTo& go) {
        if (go.url.handoffs) open_list();
    });
    update_progress(state, ctx, action);
    action.on([&](const FeedCaughtUp&) {
        if (state.list) load_list(ctx);
    });
    action.on([&](const SessionChanged&) {
        state.dialog.reset();
        state.list.reset();
    });
    action.on([&](const EventConfirmed& event) {
        if (std::holds_alternative<SessionReopened>(event.payload)) state.dialog.reset();
    });
}

}  // namespace stemma::app
