// The tab as a whole: which graph it shows, and the bars above the picture.
#include <algorithm>
#include <utility>

#include "export/escape.hpp"
#include "export/map_svg.hpp"
#include "features/map/box_look.hpp"
#include "features/map/map.hpp"
#include "features/map/words.hpp"
#include "features/why/catch_up.hpp"
#include "lineage_map/mermaid.hpp"
#include "ui/chips.hpp"

namespace stemma::app {
namespace {

/// Returns whether the scene has a graph. A long session's older messages are parsed only now, a few in each frame.
bool follow_session(ui::Ui& ui, const OpenSession& open, MapPane& pane) {
    if (pane.revision == open.revision) return true;
    if (!open.has_whole_log()) return false;
    ProvenanceBuilder& builder = pane.builder;
    if (!catch_up(builder, open)) {
        ui.request_frame();
        return pane.revision.has_value();
    }
    pane.revision = open.revision;
    if (const auto unsent = open.events_after(open.confirmed_seq()); !unsent.empty()) {
        ProvenanceBuilder ahead = builder;
        for (const Event& event : unsent) ahead.add(event);
        pane.scene.set_graph(std::move(ahead).graph());
    } else if (builder.graph() != pane.scene.graph()) {
        pane.scene.set_graph(builder.graph());
    }
    return true;
}

bool follow_project(const PaneContext& ctx, ProjectMap& project, MapPane& pane) {
    if (project.is_stale && project.request_id.empty() && ctx.ui.mirrors()) {
        project.is_stale = false;
        ctx.actions.push_back(LoadProjectMap{});
    }
    if (project.revision == 0) return false;
    if (std::exchange(pane.revision, project.revision) != project.revision) pane.scene.set_graph(project.graph);
    return true;
}

void map_menu(ui::Ui& ui, MapPane& pane, const std::string& title, bool offers_replay) {
    const auto& words = ui::words<MapWords>();
    std::vector<ui::MenuItem> items{{words.as_svg, ui::Icon{"image"}}, {words.as_mermaid, ui::Icon{"workflow"}}};
    if (offers_replay) items.push_back({words.replay, ui::Icon{"play"}});
    const MapScene& scene = pane.scene;
    const auto picked = ui::menu_button(ui, words.more, items);
    if (picked == 0) ui.download({file_name(title, "-map.svg"), map_to_svg(scene.graph(), scene.detail(), title)});
    if (picked == 1) ui.download({file_name(title, "-map.mmd"), map_to_mermaid(scene.graph(), scene.detail())});
    if (picked == 2) start_replay(ui, pane);
}

void map_tools(const PaneContext& ctx, MapState& state, MapPane& pane, bool has_picture) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<MapWords>();
    const bool has_room = ui.available_width() >= 160 + 5 * ui.control_height();
    const auto tool = [&](Phrase name, ui::Icon icon, bool disabled, std::optional<bool> expanded = {}) {
        const auto kind = expanded == true ? ui::ButtonKind::secondary : ui::ButtonKind::ghost;
        return ui::button(ui, name,
                          {.kind = kind, .icon = icon, .icon_only = true, .disabled = disabled, .expanded = expanded});
    };
    ui.row({.gap = 0, .min_height = ui.control_height()}, [&] {
        if (!ctx.sync.is_export()) {
            const auto picked = ui::segments(ui, words.scope, {words.session, words.project}, state.of_project ? 1 : 0);
            if (picked) state.of_project = picked == 1;
            state.project.is_stale |= picked == 1;
        }
        ui.stretch();
        if (!has_picture) return;
        if (tool(words.search, ui::Icon{"search"}, false, pane.is_searching)) {
            pane.is_searching = !pane.is_searching;
            pane.scene.search({});
        }
        if (has_room && tool(words.replay, ui::Icon{"play"}, false)) start_replay(ui, pane);
        const MapZoom zoom = pane.viewport.zoom;
        if (tool(words.zoom_out, ui::Icon{"zoom-out"}, zoom == MapZoom::overview && pane.scene.detail().opened.empty()))
            pane.zoom_by(-1);
        if (tool(words.zoom_in, ui::Icon{"zoom-in"}, zoom == MapZoom::close)) pane.zoom_by(1);
        map_menu(ui, pane, state.of_project ? ctx.sync.project.name : ctx.sync.open->state.topic, !has_room);
    });
}

std::string count_of_matches(const MapScene& scene) {
    const auto& words = ui::words<MapWords>();
    const std::vector<NodeIndex>& matches = scene.matches();
    if (matches.empty()) return std::string(words.no_matches);
    const auto at = std::ranges::lower_bound(matches, scene.selected().value_or(0));
    if (at == matches.end() || *at != scene.selected()) return ui::format(words.found, {matches.size()});
    return ui::format(words.one_of, {at - matches.begin() + 1, matches.size()});
}

/// Returns whether it changed the query.
bool actor_chip(const PaneContext& ctx, const std::vector<Actor>& actors, MapQuery& query) {
    const auto& words = ui::words<MapWords>();
    std::vector<std::string> names{std::string(words.anyone)};
    std::size_t current = 0;
    for (const Actor& actor : actors) {
        if (query.by && is_same_actor(actor, *query.by)) current = names.size();
        names.push_back(actor_words(actor, ctx.sync));
    }
    const auto picked =
        ui::menu_chip(ctx.ui, {words.by, names[current], current != 0, current}, {names.begin(), names.end()});
    if (picked) query.by = *picked == 0 ? std::nullopt : std::optional(actors[*picked - 1]);
    return picked.has_value();
}

void map_search(const PaneContext& ctx, MapPane& pane) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<MapWords>();
    MapScene& scene = pane.scene;
    const auto go = [&](bool forwards) {
        scene.go_to_match(forwards);
        pane.viewport.reveal = scene.selected();
        if (scene.selected())
            ui.announce(count_of_matches(scene) + ". " + node_words(scene.graph().nodes[*scene.selected()]));
    };
    MapQuery query = scene.query();
    const auto change = [&] {
        scene.search(query);
        pane.select({});
        if (!scene.matches().empty()) pane.viewport.reveal = scene.matches().front();
        if (!query.is_empty()) ui.announce(count_of_matches(scene));
    };
    const ui::NodeId id = ui::region(ui, "search", {.keys = {"Escape"}}, [&] {
        const auto field = ui::text_field(ui, words.find, query.words,
                                          {.placeholder = words.find, .labelled = false, .autofocus = true});
        if (field.changed) change();
        if (field.submitted) go(true);
        ui.row({.gap = 0}, [&] {
            if (actor_chip(ctx, scene.actors(), query)) change();
            ui.stretch();
            if (query.is_empty()) return;
            ui::text(ui, count_of_matches(scene), ui::caption_text);
            if (scene.matches().empty()) return;
            ui.place({ui::space::xs, 0});
            if (ui::icon_button(ui, words.previous_match, ui::Icon{"chevron-up"})) go(false);
            if (ui::icon_button(ui, words.next_match, ui::Icon{"chevron-down"})) go(true);
        });
    });
    if (!ui.key_pressed(id, "Escape")) return;
    pane.is_searching = false;
    pane.viewport.takes_focus = true;
    scene.search({});
}

void map_placeholder(const PaneContext& ctx, ui::Rect box, bool is_ready, const std::string& problem) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<MapWords>();
    if (is_ready) return ui::empty_state(ui, box, ui::Icon{"map"}, words.none_title, words.none_sentence);
    if (!problem.empty()) {
        return ui::empty_state(ui, box, ui::Icon{"map"}, words.not_loaded, problem, [&] {
            if (ui::button(ui, words.retry)) ctx.actions.push_back(LoadProjectMap{});
        });
    }
    ui::scroll_area(ui, "loading", box, {.middle = true},
                    [&] { ui.column({.centered = true}, [&] { ui::spinner(ui, words.loading); }); });
}

/// Side by side on a phone, a box would hold only three or four words.
int columns_for(float width) {
    if (width < 440) return 1;
    if (width < 660) return 2;
    return width < 960 ? 3 : 4;
}

}  // namespace

void map_view(const PaneContext& ctx, ui::Rect box, MapState& state) {
    ui::Ui& ui = ctx.ui;
    if (!ctx.sync.has_ready_session()) return;
    const OpenSession& open = *ctx.sync.open;
    const bool of_project = state.of_project;
    MapPane& pane = state.pane.get(ui, (of_project ? "project " : "") + open.id);
    pane.scene.set_columns(columns_for(box.width));
    const bool is_ready = of_project ? follow_project(ctx, state.project, pane) : follow_session(ui, open, pane);
    const bool has_picture = is_ready && !pane.scene.graph().nodes.empty();

    const float side = ui.input().touch ? ui::space::sm : ui::space::md;
    const float bars = ui.column_at(box.inset(side, ui::space::sm), {}, [&] {
        map_tools(ctx, state, pane, has_picture);
        if (has_picture && pane.is_searching) map_search(ctx, pane);
    });
    box.cut_top(bars + 2 * ui::space::sm);
    ui.paint().fill(box.cut_top(1), ui::color::divider);
    if (!has_picture) return map_placeholder(ctx, box, is_ready, of_project ? state.project.problem : "");

    const float room = box.height;
    if (pane.scene.is_replaying()) map_replay_bar(ui, box, pane);
    if (pane.scene.selected()) map_selection(ctx, box, pane);
    map_canvas(ctx, box, room, pane);
}

}  // namespace stemma::app
