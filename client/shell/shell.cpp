#include <algorithm>
#include <cmath>

#include "features/export/words.hpp"
#include "features/handoff/words.hpp"
#include "shell/context.hpp"
#include "shell/words.hpp"

namespace stemma::app {
namespace {

constexpr float sidebar_width = 264;
constexpr float min_pane_width = 360;
constexpr float width_for_three_panes = 1120;

struct Panes {
    bool sessions = false;
    bool conversation = false;
    bool side = false;
    float side_width = 0;
    bool finds_in_document = false;
};

Panes panes_that_fit(const AppState& app, float width) {
    const bool has_side = app.nav.tab && app.sync.has_ready_session();
    if (has_side && app.nav.whole_window) return {false, false, true, width};
    const bool wants_sessions = app.nav.pane == Pane::sessions;
    if (width < 2 * min_pane_width) {
        const bool shows_side = has_side && app.nav.pane == Pane::document;
        return {wants_sessions, !wants_sessions && !shows_side, shows_side, width};
    }
    const float share = app.side_share.value_or(width >= width_for_three_panes ? 0.42F : 0.5F);
    const float side_width = std::clamp(std::floor(share * width), min_pane_width, width - min_pane_width);
    if (app.sync.is_export()) return {false, true, has_side, side_width};
    const bool all_fit = width - side_width - sidebar_width >= min_pane_width;
    const bool shows_side = has_side && (all_fit || !wants_sessions);
    return {all_fit || !shows_side, true, shows_side, side_width};
}

/// Takes the foot of `pane` for a column of `items`, and returns where they go.
ui::Rect reserve_footer(ui::Ui& ui, ui::Rect& pane, const ui::BodyRef& items) {
    const auto column_in = [](ui::Rect strip) {
        return strip.inset(ui::space::md, 0).narrowed(ui::prose_width + 2 * ui::space::md);
    };
    const float height = ui.measure(column_in(pane).width, {}, items);
    return column_in(pane.cut_bottom(height > 0 ? height + ui::space::sm : 0));
}

void notices(const ShellContext& ctx) {
    sync_notices(ctx.ui, ctx.sync, ctx.app.sync_status, ctx.actions);
    model_notices(ctx.ui, ctx.sync, ctx.app.settings, ctx.now, ctx.actions);
    if (!ctx.sync.notice.empty() && ui::dismissible_banner(ctx.ui, ui::Tone::danger, ctx.sync.notice))
        ctx.actions.push_back(DismissNotice{});
}

bool shows_document(const ShellContext& ctx, Panes panes) {
    return panes.side && ctx.nav.tab == Tab::document && ctx.sync.open && !ctx.sync.open->state.documents.empty();
}

void conversation_pane(const ShellContext& ctx, ui::Rect box, Panes panes) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const auto& words = ui::words<ShellWords>();
    const bool lists_handoffs = ctx.app.handoff.list.has_value();
    using Load = OpenSession::Load;
    const bool takes_messages =
        sync.open ? sync.open->load == Load::ready || sync.open->load == Load::loading : !lists_handoffs;
    pane_header(ui, box, [&] {
        if (!panes.sessions && !sync.is_export() && ui::icon_button(ui, words.show_sessions, ui::Icon{"panel-left"}))
            ctx.actions.push_back(ShowPane{Pane::sessions});
        if (!panes.sessions) unread_button(ui, ctx.app.inbox, ctx.actions);
        if (panes.sessions || sync.is_export()) ui::gap(ui, 0);
        if (lists_handoffs)
            return ui::text(ui, ui::words<HandoffListWords>().handoffs,
                            {.style = ui::type::body.with_weight(600), .heading_level = 1});
        ui.stretch([&] { ui.row({}, [&] { conversation_header(ui, sync, ui.available_width(), ctx.actions); }); });
        if (sync.is_export()) ui::badge(ui, ui::words<ExportWords>().read_only);
        decisions_button(ui, sync, ctx.actions);
        export_button(ui, sync, {}, ctx.actions);
        const bool has_side = takes_messages && (sync.open || !sync.read_only);
        if (!panes.side && has_side && ui::icon_button(ui, words.show_side_pane, ui::Icon{"panel-right"}))
            ctx.actions.push_back(ShowSidePane{});
    });

    const auto footer = [&] {
        notices(ctx);
        if (lists_handoffs) return;
        if (!takes_messages || sync.read_only) return closed_composer(ui, sync, ctx.app.composer);
        feature_decisions_notice(ui, sync, ctx.app.project_decisions, ctx.actions);
        composer(ctx, ctx.app.composer);
        context_bar(ui, sync, ctx.actions);
    };
    const ui::Rect footer_box = reserve_footer(ui, box, footer);
    pane_body(ui, live_reply_part, ctx.actions, [ctx, box, panes] {
        if (auto& list = ctx.app.handoff.list) return handoff_list_view(ctx.ui, box, ctx.sync, *list, ctx.actions);
        const DocumentState& tab = ctx.app.document;
        const bool has_blockers = shows_document(ctx, panes) && !tab.chapters.shows_list && !tab.hides_blockers;
        conversation_view(ctx, box, ctx.app.conversation, !panes.finds_in_document,
                          has_blockers ? &shown_document(ctx.sync.open->state, ctx.nav) : nullptr);
    });
    ui.column_at(footer_box, {}, footer);
}

void code_beside(const ShellContext& ctx, ui::Rect box) {
    pane_body(ctx.ui, "code", ctx.actions, [ctx, box] { code_pane(ctx, box, ctx.app.references); });
}

void workbench(const ShellContext& ctx, Panes panes) {
    ui::Ui& ui = ctx.ui;
    ui::Rect rest = ui.page();
    panes.finds_in_document = shows_document(ctx, panes) && (!panes.conversation || ui.focused(ui.id("side")));
    // The code takes the conversation's place, so that the document stays where it is.
    const bool has_code = shows_document(ctx, panes) && shows_code(ctx.sync, ctx.app.references);
    const bool has_code_sheet = has_code && rest.width < 2 * min_pane_width;
    // A rename or a deletion can fail with no conversation on screen to say so.
    const auto footer = [&] {
        if (!panes.conversation || has_code) notices(ctx);
    };
    if (panes.sessions && !panes.conversation) {
        ui.paint().fill(rest, ui::color::panel);
        const ui::Rect footer_box = reserve_footer(ui, rest, footer);
        sidebar(ctx, rest, true);
        ui.column_at(footer_box, {}, footer);
        return;
    }
    if (panes.sessions) {
        sidebar(ctx, rest.cut_left(sidebar_width), false);
        ui.paint().fill(rest.cut_left(1), ui::color::divider);
    }
    if (panes.conversation) {
        const ui::Rect box = rest.cut_left(panes.side ? rest.width - panes.side_width - 1 : rest.width);
        ui.node("conversation", {.role = "main", .box = box},
                [&] { has_code ? code_beside(ctx, box) : conversation_pane(ctx, box, panes); });
        ui.paint().fill(rest.cut_left(1), ui::color::divider);
    } else if (has_code && !has_code_sheet) {
        code_beside(ctx, rest.cut_left(std::floor(rest.width / 2)));
        ui.paint().fill(rest.cut_left(1), ui::color::divider);
    }
    if (!panes.side) return;
    const ui::Rect footer_box = reserve_footer(ui, rest, footer);
    side_pane(ctx, rest, !panes.conversation, panes.finds_in_document);
    ui.column_at(footer_box, {}, footer);
    if (has_code_sheet) code_sheet(ctx, ctx.app.references);
}

/// What Ctrl+P prints: the side pane's text, or else the session.
ExportChoice printable(const ShellContext& ctx, Panes panes) {
    if (shows_document(ctx, panes))
        return {.part = ExportPart::document, .document_id = shown_document(ctx.sync.open->state, ctx.nav).id};
    const bool shows_ideas =
        panes.side && ctx.nav.tab == Tab::ideas && !std::ranges::all_of(ctx.sync.open->state.ideas, &Idea::hidden);
    return {.part = shows_ideas ? ExportPart::ideas : ExportPart::session};
}

void unsent_work(const ShellContext& ctx) {
    if (ctx.app.sync_status.unsent == UnsentDialog::hidden) return;
    FormDrafts drafts = ctx.drafts;
    drafts.insert(ctx.app.composer.drafts.begin(), ctx.app.composer.drafts.end());
    unsent_dialog(ctx.ui, ctx.sync, ctx.app.sync_status, std::move(drafts), ctx.actions);
}

void dialogs(const ShellContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    AppState& app = ctx.app;
    Actions& actions = ctx.actions;
    if (app.handoff.dialog) handoff_dialog(ui, sync, app.handoff, actions);
    if (app.settings.is_open) settings_dialog(ui, sync, app.settings, actions);
    if (app.import.open) import_dialog(ui, sync, app.import, actions);
    if (app.team.screen) team_dialog(ui, sync, app.team, actions);
    if (app.inbox.is_open) inbox_dialog(ui, sync, app.inbox, actions);
    if (app.trash.is_open) trash_dialog(ui, app.trash, ctx.now, actions);
    unsent_work(ctx);
    if (app.open_file.is_open) open_file_dialog(ui, sync, app.open_file, actions);
    decisions_dialog(ui, sync, app.decisions, app.project_decisions, actions);
    why_dialog(ctx, app.why);
    why_code_dialog(ctx, app.why);
    given_dialog(ui, sync, app.given, actions);
    notes_dialogs(ui, sync, app.notes, ctx.drafts, actions);
    privacy_dialog(ui, sync, app.privacy, actions);
    if (app.projects.is_open) projects_dialog(ui, sync, app.projects, actions);
    if (app.composer.focus_picker) focus_dialog(ui, sync, app.composer, actions);
    if (app.settings.picker_is_open) model_picker(ui, sync, app.settings, actions);
}

}  // namespace

void shell(ui::Ui& ui, AppState& app, Timestamp now, Actions& actions) {
    const SyncState& sync = app.sync;
    const ShellContext ctx{{ui, sync, app.nav, app.drafts.forms, actions}, app, now};
    if (!app.sign_in.invitation.empty()) {
        password_screen(ui, app.sign_in, actions);
    } else if (sync.access == Access::starting) {
        ui::scroll_area(ui, "starting", ui.page(), {.middle = true}, [&] {
            ui.column({.centered = true}, [&] { ui::spinner(ui, ui::words<ShellWords>().connecting); });
        });
    } else if (sync.access != Access::signed_in) {
        sign_in_screen(ui, sync, app.sign_in, actions);
    } else if (sync.relay.projects.empty() && !sync.owns_relay()) {
        no_project_screen(ui, sync, [&] {
            sync_notices(ui, sync, app.sync_status, actions);
            closed_composer(ui, sync, app.composer);
            sign_out_button(ui, actions);
        });
        unsent_work(ctx);
    } else if (sync.needs_first_run()) {
        first_run_screen(ui, sync, app.settings, actions);
    } else {
        const Panes panes = panes_that_fit(app, ui.page().width);
        workbench(ctx, panes);
        dialogs(ctx);
        keyboard(ctx, app.commands);
        export_dialogs(ui, sync, app.exports, printable(ctx, panes), actions);
    }
    if (sync.access == Access::signed_in) discard_dialog(ui, app.drafts, actions);
}

std::string page_title(const SyncState& sync) {
    const auto& words = ui::words<ShellWords>();
    if (sync.access != Access::signed_in) return std::string(words.product);
    const bool has_topic = sync.open && !sync.open->state.topic.empty();
    const std::string& subject = has_topic ? sync.open->state.topic : sync.project.name;
    return subject.empty() ? std::string(words.product) : ui::format(words.page_title, {subject});
}

}  // namespace stemma::app
