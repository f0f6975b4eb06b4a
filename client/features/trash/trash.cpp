#include "features/trash/trash.hpp"

#include <algorithm>

#include "features/trash/words.hpp"
#include "sync/sync_actions.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void load_trash(UpdateContext& ctx) {
    ctx.fetch({"GET", "/api/trash"}, [](TrashState& trash, UpdateContext& ctx, const HttpResponse& answer) {
        if (!trash.is_open) return;
        trash.loaded = true;
        trash.sessions.clear();
        trash.problem = succeeded(answer) ? "" : reason_for(answer);
        if (!succeeded(answer)) return;
        for (const Json& session : body_of(answer)) {
            if (text_member(session, "profile_id") != ctx.sync.project.id) continue;
            trash.sessions.push_back(
                {summary_from_json(session), from_iso(text_member(session, "deleted_at")).value_or(0)});
        }
    });
}

void take_from_trash(UpdateContext& ctx, const TakeFromTrash& take) {
    const std::string path = "/api/trash/" + take.session_id;
    const auto request =
        take.erase ? HttpRequest{"DELETE", path} : HttpRequest{"POST", path + "/restore", Json::object()};
    ctx.fetch(request, [](TrashState& trash, UpdateContext& ctx, const HttpResponse& answer) {
        if (!trash.is_open) return;
        // A 404 means that another tab was quicker.
        if (succeeded(answer) || answer.status == 404) return load_trash(ctx);
        trash.problem = reason_for(answer);
    });
}

void trashed_card(ui::Ui& ui, const TrashedSession& trashed, Timestamp now, SessionId& erasing, Actions& actions) {
    constexpr Timestamp day = Timestamp{24} * 60 * 60 * 1000;
    const auto& words = ui::words<TrashWords>();
    const SessionId& id = trashed.session.id;
    const std::string_view title = ui::title_or_untitled(trashed.session.topic);
    const Timestamp days_left = std::clamp<Timestamp>((trashed.erased_at() - now) / day + 1, 1, days_in_trash);
    ui::card(ui, {.name = title, .padding = ui::space::md}, [&] {
        ui::text(ui, title, {.style = ui::type::control, .single_line = true});
        ui.row({.min_height = ui.control_height()}, [&] {
            ui.stretch([&] {
                ui::text(ui, ui::format(words.days_left, {days_left}),
                         {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
            });
            // The confirmation is on a line of its own, so that a double click erases nothing.
            if (erasing == id) return;
            if (ui::button(ui, words.restore)) actions.push_back(TakeFromTrash{id});
            if (ui::button(ui, words.erase, {.kind = ui::ButtonKind::ghost})) erasing = id;
        });
        if (erasing != id) return;
        const ui::Confirmation answer = ui::confirm_buttons(ui, {words.confirm_erase});
        if (answer == ui::Confirmation::cancelled) erasing.clear();
        if (answer == ui::Confirmation::confirmed) actions.push_back(TakeFromTrash{.session_id = id, .erase = true});
    });
}

}  // namespace

void update(TrashState& trash, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowTrash& show) {
        trash = {.is_open = show.open};
        if (show.open) load_trash(ctx);
    });
    action.on([&](const ProjectChanged&) { trash = {}; });
    action.on([&](const TakeFromTrash& take) { take_from_trash(ctx, take); });
}

void trash_dialog(ui::Ui& ui, TrashState& trash, Timestamp now, Actions& actions) {
    const auto& words = ui::words<TrashWords>();
    const bool dismissed = ui::dialog(ui, words.title, {.width = 520}, [&] {
        ui::text(ui, ui::format(words.help, {days_in_trash}), ui::muted_text);
        if (!trash.loaded) return ui::spinner(ui, words.loading);
        if (!trash.problem.empty()) {
            ui::banner(ui, ui::Tone::danger, trash.problem, [&] {
                if (trash.sessions.empty() && ui::button(ui, words.retry)) actions.push_back(ShowTrash{});
            });
        }
        if (trash.problem.empty() && trash.sessions.empty()) ui::text(ui, words.empty);
        for (const TrashedSession& trashed : trash.sessions) trashed_card(ui, trashed, now, trash.erasing, actions);
    });
    if (dismissed) actions.push_back(ShowTrash{false});
}

}  // namespace stemma::app
