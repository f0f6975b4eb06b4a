#include <utility>

#include "features/sessions/sessions.hpp"
#include "features/sessions/words.hpp"
#include "features/sync_status/words.hpp"
#include "sync/sync_actions.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr float row_height = 52;

struct StatusLook {
    Phrase word;
    ui::Icon icon;
    ui::Color color;
};

StatusLook look_of(const SessionSummary& session, const SyncState& sync) {
    const auto& words = ui::words<SessionWords>();
    if (sync.has_waiting(session.id)) return {ui::words<SyncWords>().waiting, ui::Icon{"clock"}, ui::color::warning};
    const bool hands_off = sync.ends_in_feature() && sync.ends_in_feature(session.playbook);
    switch (session.status) {
        case SessionStatus::ready_for_handoff:
            return {hands_off ? words.ready_for_handoff : words.draft_ready, ui::Icon{"circle-arrow-right"},
                    ui::color::accent};
        case SessionStatus::completed: return {words.completed, ui::Icon{"circle-check"}, ui::color::success};
        case SessionStatus::failed: return {words.failed, ui::Icon{"circle-alert"}, ui::color::danger};
        case SessionStatus::active: break;
    }
    return {words.active, ui::Icon{"circle-dot"}, ui::color::muted};
}

void session_status(ui::Ui& ui, const SessionSummary& session, const SyncState& sync) {
    const StatusLook status = look_of(session, sync);
    constexpr ui::TextStyle caption = ui::type::caption;
    ui.row({.gap = ui::space::xs}, [&] {
        ui.paint().icon(ui.place({caption.size, caption.line_height}).center(), status.icon, status.color,
                        caption.size);
        ui::text(ui, status.word, {.style = caption, .color = status.color, .single_line = true});
        if (!sync.project.is_shared || (!session.is_private && session.author == sync.account.name)) return;
        const std::string_view whose =
            session.is_private ? std::string_view(ui::words<SessionWords>().is_private) : session.author;
        ui.stretch([&] {
            ui::text(ui, std::string("· ").append(whose),
                     {.style = caption, .color = ui::color::muted, .single_line = true});
        });
    });
}

void session_menu(ui::Ui& ui, const SessionSummary& session, bool quiet, std::optional<SessionDialog>& dialog) {
    const auto& words = ui::words<SessionWords>();
    const auto picked =
        ui::menu_button(ui, ui::format(words.options, {ui::title_or_untitled(session.topic)}),
                        {{words.rename, ui::Icon{"pencil"}}, {words.remove, ui::Icon{"trash"}, true}}, quiet);
    if (picked == 0U) dialog = {SessionDialog::Kind::rename, session.id, session.topic};
    if (picked == 1U)
        dialog = {SessionDialog::Kind::remove, session.id, std::string(ui::title_or_untitled(session.topic)),
                  session.status == SessionStatus::completed && !session.is_private};
}

void session_row(ui::Ui& ui, const SessionSummary& session, const SyncState& sync, SessionsState& state, ui::Rect box,
                 Actions& actions) {
    const bool current = sync.open && sync.open->id == session.id;
    const bool hovered = ui.hovered(ui.id(session.id));
    if (current || hovered) ui.paint().fill(box, current ? ui::color::selected : ui::color::hover, ui::radius::control);

    const ui::NodeId row = ui.node(session.id, {.box = box}, [&] {
        const ui::Node link{.role = "link",
                            .name = std::string(ui::title_or_untitled(session.topic)),
                            .box = box,
                            .href = "#/s/" + session.id,
                            .selected = current};
        box.cut_right(ui::space::xs);
        const ui::Rect menu = box.cut_right(ui.control_height()).inset(0, (row_height - ui.control_height()) / 2);
        box.cut_left(ui::space::md);
        // Out of sight, the link's name is enough.
        const bool in_sight = ui.paint().visible().overlaps(box);
        ui::Rect title = box.inset(0, 7);
        const ui::Rect status = title.cut_bottom(ui::type::caption.line_height);
        const ui::NodeId id = ui.node("link", link, [&] {
            if (in_sight)
                ui.column_at(title, {},
                             [&] { ui::text(ui, ui::title_or_untitled(session.topic), {.single_line = true}); });
        });
        if (in_sight) {
            ui.node("status", {.role = "note", .box = status},
                    [&] { ui.column_at(status, {}, [&] { session_status(ui, session, sync); }); });
        }
        if (ui.clicked(id)) actions.push_back(OpenSessionById{session.id});
        if (sync.read_only) return;
        ui.column_at(menu, {}, [&] {
            session_menu(ui, session, !hovered && !current && !ui.input().touch, state.dialog.get(ui));
        });
    });
    if (ui.focused(row)) state.last_focused = session.id;
}

/// Muted text that lines up with the sessions' titles.
void list_caption(ui::Ui& ui, std::string_view content, const ui::TextOptions& options) {
    ui::gap(ui, ui::space::sm);
    ui.row({.gap = ui::space::md, .min_height = ui::space::xl}, [&] {
        ui.place({});
        ui::text(ui, content, options);
    });
}

}  // namespace

void session_list(ui::Ui& ui, const SyncState& sync, SessionsState& state, Timestamp now, Actions& actions) {
    if (sync.sessions_loaded && sync.sessions.empty()) {
        list_caption(ui, ui::words<SessionWords>().none_yet, ui::caption_text);
    }
    const ui::Rect near = ui.page().inset(0, -2 * ui.page().height);
    Phrase heading;
    for (const SessionSummary& session : sync.sessions) {
        const Phrase day = day_heading(session.updated_at, now, ui.input().minutes_east_of_utc);
        if (std::exchange(heading, day) != day) {
            list_caption(ui, day,
                         {.style = ui::type::caption.with_weight(600), .color = ui::color::muted, .heading_level = 2});
        }
        const ui::Rect box = ui.place({ui.available_width(), row_height});
        if (!ui.measuring() && (near.overlaps(box) || session.id == state.last_focused))
            session_row(ui, session, sync, state, box, actions);
    }
}

Phrase day_heading(Timestamp time, Timestamp now, int minutes_east_of_utc) {
    constexpr Timestamp minute = 60'000;
    const auto day_of = [&](Timestamp at) { return (at / minute + minutes_east_of_utc) / (Timestamp{24} * 60); };
    const Timestamp days_ago = day_of(now) - day_of(time);
    const auto& words = ui::words<SessionWords>();
    if (days_ago <= 0) return words.today;
    if (days_ago == 1) return words.yesterday;
    return days_ago <= 7 ? words.this_week : words.earlier;
}

}  // namespace stemma::app
