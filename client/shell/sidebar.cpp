
#include "features/handoff/words.hpp"
#include "features/import/words.hpp"
#include "features/notes/words.hpp"
#include "features/sessions/words.hpp"
#include "features/settings/words.hpp"
#include "features/team/words.hpp"
#include "features/trash/words.hpp"
#include "shell/context.hpp"
#include "shell/words.hpp"

namespace stemma::app {
namespace {

void project_buttons(const ShellContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const auto entry = [&](Phrase label, ui::Icon icon) {
        return ui::button(ui, label, {.kind = ui::ButtonKind::ghost, .icon = icon, .wide = true});
    };
    if (has_inbox(sync)) inbox_button(ui, ctx.app.inbox, ctx.actions);
    if (sync.ends_in_feature() && entry(ui::words<HandoffListWords>().handoffs, ui::Icon{"workflow"})) {
        ctx.actions.push_back(ShowHandoffList{});
    }
    if (sync.project.is_shared && entry(ui::words<MemberWords>().members, ui::Icon{"users"}))
        ctx.actions.push_back(ShowTeam{TeamScreen::members});
    if (!sync.read_only) {
        const auto& notes = ui::words<NotesWords>();
        ui.row({}, [&] {
            ui.stretch([&] {
                if (entry(notes.title, ui::Icon{"pin"})) ctx.actions.push_back(ShowNotes{});
            });
            if (ctx.app.notes.is_unsaved(sync.project.id)) ui::badge(ui, notes.unsaved, ui::Tone::warning);
        });
        const auto& import = ui::words<ImportWords>();
        if (entry(ctx.app.import.running() ? import.importing : import.title, ui::Icon{"import"}))
            ctx.actions.push_back(ShowImport{});
        if (entry(ui::words<TrashWords>().title, ui::Icon{"trash"})) ctx.actions.push_back(ShowTrash{});
    }
    ui.row({}, [&] {
        ui.stretch([&] {
            if (entry(ui::words<SettingsWords>().settings, ui::Icon{"settings"})) ctx.actions.push_back(ShowSettings{});
        });
        palette_button(ui, sync, ctx.actions);
    });
}

}  // namespace

void sidebar(const ShellContext& ctx, ui::Rect box, bool alone) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const SearchState& search = ctx.app.search;
    const auto& words = ui::words<SessionWords>();
    ui.paint().fill(box, ui::color::panel);
    ui.node("sidebar", {.role = "navigation", .name = std::string(words.sessions), .box = box}, [&] {
        ui.column_at(box.cut_top(ui::header_height).inset(ui::space::sm, 0), {}, [&] {
            ui.row({.gap = 6, .min_height = ui::header_height}, [&] {
                ui.stretch([&] { project_switcher(ui, sync, ctx.actions); });
                connection_indicator(ui, sync);
                if (!alone) ui::gap(ui, 0);
                if (alone && ui::icon_button(ui, ui::words<ShellWords>().hide_sessions, ui::Icon{"x"})) {
                    ctx.actions.push_back(ShowPane{Pane::conversation});
                }
            });
        });
        ui.column_at(box.cut_top(ui.control_height()).inset(ui::space::sm, 0), {}, [&] {
            if (ui::button(ui, words.new_session,
                           {.icon = ui::Icon{"plus"}, .wide = true, .disabled = sync.read_only})) {
                ctx.actions.push_back(NewSession{});
            }
        });
        box.cut_top(ui::space::sm);
        search_field(ctx, box.cut_top(ui.control_height()).inset(ui::space::sm, 0), search);
        const auto buttons = [&] {
            // Above a phone's keyboard they would leave no room for the results.
            if (!alone || !is_searching(search)) project_buttons(ctx);
        };
        ui::Rect footer = box.cut_bottom(ui.measure(box.width, {.gap = 0}, buttons) + 2 * ui::space::sm);
        copying_note(ui, sync, box);
        if (is_searching(search)) {
            search_results(ctx, box, search);
        } else {
            ui::scroll_area(ui, "list", box, {.padding = ui::space::sm, .gap = 2, .max_width = box.width},
                            [&] { session_list(ui, sync, ctx.app.sessions, ctx.now, ctx.actions); });
        }
        ui.paint().fill(ui::Rect(footer).cut_top(1), ui::color::divider);
        ui.column_at(footer.inset(ui::space::sm), {.gap = 0}, buttons);
    });
    session_dialog(ui, ctx.app.sessions, ctx.actions);
}

}  // namespace stemma::app
