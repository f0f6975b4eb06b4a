#include <span>
#include <utility>

#include "features/commands/command_list.hpp"
#include "features/navigation/words.hpp"
#include "shell/context.hpp"
#include "shell/words.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

constexpr float widened_share = 0.7F;

/// How many icon buttons fit in the header beside the tabs.
int buttons_beside(ui::Ui& ui, ui::Rect box, std::span<const Phrase> tabs) {
    float room = box.width - ui::space::md - ui::space::sm;
    for (const Phrase& tab : tabs) room -= ui.fonts().measure(ui::type::control, tab) + 2 * ui::space::md;
    return static_cast<int>(room / (ui.control_height() + ui::space::sm));
}

void width_button(ui::Ui& ui, ui::Rect box, std::optional<float>& side_share) {
    const auto& words = ui::words<ShellWords>();
    const bool is_wide = box.width > ui.page().width / 2;
    const ui::ButtonOptions options{.kind = ui::ButtonKind::ghost,
                                    .icon = is_wide ? ui::Icon{"chevrons-right"} : ui::Icon{"chevrons-left"},
                                    .icon_only = true,
                                    .key = "width"};
    if (!ui::button(ui, is_wide ? words.narrow_side_pane : words.widen_side_pane, options)) return;
    side_share = is_wide ? std::nullopt : std::optional(widened_share);
}

void whole_window_button(const ShellContext& ctx) {
    const auto& words = ui::words<ShellWords>();
    const bool is_whole = ctx.nav.whole_window;
    if (is_whole && !ctx.ui.input().touch && !ctx.sync.is_export())
        ui::text(ctx.ui, format_key(whole_window_key, ctx.sync), ui::caption_text);
    const ui::ButtonOptions options{.kind = ui::ButtonKind::ghost,
                                    .icon = is_whole ? ui::Icon{"minimize-2"} : ui::Icon{"maximize-2"},
                                    .icon_only = true,
                                    .key = "whole"};
    if (ui::button(ctx.ui, is_whole ? words.show_conversation : words.whole_window, options))
        ctx.actions.push_back(ToggleWholeWindow{});
}

/// The pane's left edge, for a mouse to drag. The width button does the same for everyone else.
void drag_handle(ui::Ui& ui, ui::Rect box, std::optional<float>& side_share) {
    const ui::Rect handle = box.cut_left(6);
    const ui::NodeId id = ui.node("handle", {.box = handle, .cursor = "col-resize", .decorative = true});
    const std::optional<ui::Point> grabbed_at = ui.held(id);
    if (grabbed_at || ui.hovered(id)) ui.paint().fill(ui::Rect(handle).cut_left(2), ui::color::accent);
    if (!grabbed_at) return;
    const float share = 1 - (ui.input().pointer.position.x - grabbed_at->x) / ui.page().width;
    if (std::exchange(side_share, share) != share) ui.request_frame();
}

void tab_contents(const ShellContext& ctx, ui::Rect box, Tab tab, bool finds) {
    switch (tab) {
        case Tab::ideas: return ideas_view(ctx, box, ctx.app.ideas);
        case Tab::document:
            return document_view(ctx, box, ctx.app.document, ctx.app.changes, ctx.app.references, finds);
        case Tab::lineage: return lineage_view(ctx, box, ctx.app.lineage, ctx.app.versions);
        case Tab::map: return map_view(ctx, box, ctx.app.map);
    }
}

/// Code that runs for the first time is slow, so the first frame that has a session may have no time left for this
/// pane.
bool waits_a_frame(const ShellContext& ctx) {
    const double frame_ms = ctx.ui.input().time_ms;
    std::optional<double>& first_ms = ctx.app.first_session_frame_ms;
    // The first pass decides. A pane that went away in the second would forget what it had just been asked to show.
    if (!first_ms && ctx.sync.has_ready_session()) first_ms = ui::Slice(frame_ms).is_over() ? frame_ms : -1;
    const bool waits = first_ms == frame_ms;
    if (waits) ctx.ui.request_frame();
    return waits;
}

}  // namespace

void pane_header(ui::Ui& ui, ui::Rect& pane, const ui::BodyRef& items) {
    const ui::Rect bar = pane.cut_top(ui::header_height);
    ui.paint().fill(ui::Rect(bar).cut_bottom(1), ui::color::divider);
    ui.column_at(bar.inset(ui::space::md, 0), {}, [&] { ui.row({.min_height = bar.height}, items); });
}

void pane_body(ui::Ui& ui, std::string_view name, const Actions& actions, ui::Body body) {
    ui.part(name, [&ui, &actions, body = std::move(body)] {
        body();
        if (!ui.mirrors() && !actions.empty()) ui.request_frame();  // Only a whole pass carries them out.
    });
}

void side_pane(const ShellContext& ctx, ui::Rect box, bool alone, bool finds) {
    ui::Ui& ui = ctx.ui;
    Actions& actions = ctx.actions;
    const auto& tabs = ui::words<NavigationWords>().tabs;
    const auto& words = ui::words<ShellWords>();
    const Tab tab = ctx.nav.tab.value_or(Tab::ideas);
    const auto current = static_cast<std::size_t>(tab);
    const char* role = ctx.nav.whole_window ? "main" : "complementary";
    ui.node("side", {.role = role, .name = std::string(words.side_pane), .box = box}, [&] {
        ui::Rect rest = box;
        pane_header(ui, rest, [&] {
            if (const auto picked = ui::tabs(ui, words.side_pane, {tabs.begin(), tabs.end()}, current)) {
                actions.push_back(ShowTab{static_cast<Tab>(*picked)});
            }
            ui.stretch();
            const bool offers_whole = tab == Tab::document && (!alone || ctx.nav.whole_window);
            const int room = buttons_beside(ui, box, tabs);
            if (!alone && room > (offers_whole ? 2 : 1)) width_button(ui, box, ctx.app.side_share);
            if (offers_whole && room > 1) whole_window_button(ctx);
            if (ui::icon_button(ui, words.close_side_pane, ui::Icon{"x"})) actions.push_back(ShowTab{});
        });
        const std::string name(tabs.at(current));
        const auto contents = [ctx, rest, tab, finds] { tab_contents(ctx, rest, tab, finds); };
        ui.node(name, {.role = "tabpanel", .name = name, .box = rest}, [&] {
            if (!waits_a_frame(ctx)) pane_body(ui, name, actions, contents);
        });
        if (!alone) drag_handle(ui, box, ctx.app.side_share);
    });
}

}  // namespace stemma::app
