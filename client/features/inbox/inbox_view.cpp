#include <algorithm>
#include <array>
#include <utility>

#include "base/time.hpp"
#include "features/inbox/inbox.hpp"
#include "features/inbox/words.hpp"
#include "features/navigation/navigation.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

std::vector<EventId> unread_in(const InboxState& inbox) {
    std::vector<EventId> ids;
    if (!inbox.entries) return ids;
    for (const InboxEntry& entry : *inbox.entries) {
        if (!entry.is_read) ids.push_back(entry.id);
    }
    return ids;
}

bool inbox_row(ui::Ui& ui, const SyncState& sync, const InboxEntry& entry) {
    constexpr std::array icons{ui::Icon{"eye"}, ui::Icon{"at-sign"}, ui::Icon{"reply"}, ui::Icon{"circle-alert"},
                               ui::Icon{"message-square"}};
    constexpr ui::TextStyle plain = ui::type::small;
    const float lines = plain.line_height * (entry.excerpt.empty() ? 1.F : 2.F) + ui::type::caption.line_height;
    const ui::Rect box = ui.place({ui.available_width(), lines + 2 * ui::space::sm + 2});
    if (ui.measuring()) return false;

    const auto& words = ui::words<InboxWords>();
    const auto kind = static_cast<std::size_t>(entry.kind);
    const std::string headline = ui::format(words.kinds.at(kind), {entry.by, ui::title_or_untitled(entry.title)});
    std::string detail = ui::format_minute(from_iso(entry.at).value_or(0), ui.input().minutes_east_of_utc);
    if (const Project* project = sync.find_project(entry.project_id);
        project != nullptr && sync.relay.projects.size() > 1)
        detail += " · " + project->name;
    const std::string said = headline + (entry.excerpt.empty() ? "" : ": " + entry.excerpt);
    const ui::NodeId id = ui.node(entry.id, {.role = "button",
                                             .name = entry.is_read ? said : ui::format(words.unread, {said}),
                                             .box = box,
                                             .tooltip = said});

    ui::Painter& paint = ui.paint();
    if (ui.hovered(id)) paint.fill(box, ui::color::hover, ui::radius::control);
    ui::Rect rest = box.inset(ui::space::sm);
    const float middle = rest.y + plain.line_height / 2;
    paint.icon({rest.cut_left(ui::icon_size + ui::space::md).x + ui::icon_size / 2, middle}, icons.at(kind),
               entry.is_read ? ui::color::muted : ui::color::accent);
    const ui::Rect dot = rest.cut_right(ui::space::lg);
    if (!entry.is_read) paint.circle({dot.center().x, middle}, ui::space::xs, ui::color::accent);
    const auto write = [&](const ui::TextStyle& style, ui::Color color, std::string_view text) {
        const ui::Rect line = rest.cut_top(style.line_height + 1);
        paint.text({line.x, line.y}, style, color, ui.fonts().ellipsize(style, text, line.width));
    };
    write(entry.is_read ? plain : plain.with_weight(600), ui::color::text, headline);
    if (!entry.excerpt.empty()) write(plain, ui::color::muted, entry.excerpt);
    write(ui::type::caption, ui::color::muted, detail);
    return ui.clicked(id);
}

}  // namespace

void inbox_button(ui::Ui& ui, const InboxState& inbox, Actions& actions) {
    const auto& words = ui::words<InboxWords>();
    const auto unread = inbox.entries ? std::ranges::count(*inbox.entries, false, &InboxEntry::is_read) : 0;
    const std::string name = unread == 0 ? "" : ui::format(words.with_count, {unread});
    ui.row({}, [&] {
        ui.stretch([&] {
            if (ui::button(ui, words.title,
                           {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"inbox"}, .wide = true, .name = name}))
                actions.push_back(ShowInbox{});
        });
        if (unread > 0) ui::badge(ui, std::to_string(unread), ui::Tone::accent);
    });
}

void unread_button(ui::Ui& ui, const InboxState& inbox, Actions& actions) {
    const std::size_t unread = unread_in(inbox).size();
    if (unread > 0 && ui::button(ui, std::to_string(unread),
                                 {.kind = ui::ButtonKind::primary,
                                  .icon = ui::Icon{"inbox"},
                                  .key = "unread",
                                  .small = true,
                                  .name = ui::format(ui::words<InboxWords>().with_count, {unread})}))
        actions.push_back(ShowInbox{});
}

void inbox_dialog(ui::Ui& ui, const SyncState& sync, const InboxState& inbox, Actions& actions) {
    const auto& words = ui::words<InboxWords>();
    const std::vector<EventId> unread = unread_in(inbox);
    const ui::Body footer = [&] {
        ui::dialog_buttons(ui, [&] {
            if (ui::button(ui, words.mark_all_read, {.disabled = unread.empty()})) actions.push_back(MarkRead{unread});
        });
    };
    const bool has_entries = inbox.entries && !inbox.entries->empty();
    const bool dismissed = ui::dialog(ui, words.title, {.width = 560, .footer = has_entries ? footer : nullptr}, [&] {
        if (!inbox.entries) return sync.is_offline() ? ui::text(ui, words.offline) : ui::spinner(ui, words.loading);
        if (!has_entries) return ui::text(ui, words.empty, ui::muted_text);
        ui.column({.gap = 0}, [&] {
            for (const InboxEntry& entry : *inbox.entries) {
                if (!inbox_row(ui, sync, entry)) continue;
                if (!entry.is_read) actions.push_back(MarkRead{{entry.id}});
                actions.push_back(GoTo{parse_app_url(entry.address)});
            }
        });
    });
    if (dismissed) actions.push_back(ShowInbox{false});
}

}  // namespace stemma::app
