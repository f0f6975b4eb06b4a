#include <cmath>
#include <utility>

#include "features/lineage/lineage.hpp"
#include "features/lineage/row.hpp"
#include "features/lineage/words.hpp"

namespace stemma::app {
namespace {

namespace space = ui::space;

constexpr float min_width_side_by_side = 860;
/// Below this, the panel can be given the graph's room too.
constexpr float phone_width = 480;
/// Of the room under the bars, while a version is shown. It never depends on the graph, which would move the panel.
constexpr float graph_share = 0.42F;
constexpr float graph_share_on_phone = 0.33F;

/// What the switch leads to from the whole session.
const Artifact& artifact_at_hand(const SessionState& session, const Explorer& explorer) {
    for (const ArtifactId& id : {explorer.outline.scope(), explorer.selection.artifact_id}) {
        if (const Artifact* artifact = session.find_artifact(id)) return *artifact;
    }
    if (session.ideas.empty()) return session.documents.front();
    return session.ideas.front();
}

/// Starts over on another lineage. The selection stays if it belongs there.
void show_scope(Explorer& explorer, const SessionState& session, const ArtifactId& scope) {
    VersionSelection selection = explorer.selection;
    explorer = {.outline = {session, scope}};
    if (!explorer.outline.find(selection.version_id) || (!scope.empty() && selection.artifact_id != scope)) {
        selection =
            scope.empty() ? VersionSelection{} : VersionSelection{scope, session.find_artifact(scope)->graph.head().id};
    }
    if (!explorer.outline.find(selection.compared_id)) selection.compared_id.clear();
    explorer.go_to(selection.version_id);
    explorer.selection = std::move(selection);
}

/// A selected head stays selected as the head moves, unless the person is at work in the panel. The graph scrolls
/// after an undo or a redo, but not for a new version.
void follow_head(Explorer& explorer, const SessionState& session, SeenHead& seen, bool working) {
    const Artifact* artifact = session.find_artifact(explorer.selection.artifact_id);
    if (artifact == nullptr) return;
    const SeenHead now{{artifact->id, artifact->graph.head().id}, artifact->graph.versions().size()};
    const SeenHead before = std::exchange(seen, now);
    const VersionSelection old_head{before.head.artifact_id, before.head.version_id};
    if (working || now.head == before.head || explorer.selection != old_head) return;
    explorer.selection.version_id = now.head.version_id;
    if (now.versions == before.versions) explorer.go_to(now.head.version_id);
}

void scope_bar(const PaneContext& ctx, const Explorer& explorer, VersionsState& versions) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<LineageWords>();
    const SessionState& session = ctx.sync.open->state;
    const ArtifactId& scope = explorer.outline.scope();
    const ArtifactId& artifact_id = artifact_at_hand(session, explorer).id;
    const Phrase one = session.find_idea(artifact_id) != nullptr ? words.one_idea : words.one_document;
    ui.row({.gap = 0}, [&] {
        if (const auto picked = ui::segments(ui, words.scope, {one, words.whole_session}, scope.empty() ? 1 : 0))
            ctx.actions.push_back(ShowLineage{*picked == 0 ? artifact_id : ArtifactId()});
        ui.stretch();
        lineage_controls(ctx, versions, scope);
    });
}

std::string caption_of(const SessionState& session, const Explorer& explorer) {
    if (explorer.marking_second) return std::string(ui::words<LineageWords>().marking_second);
    const ArtifactId& scope = explorer.outline.scope();
    if (scope.empty()) return title_of(session.topic);
    const std::string card = card_name(session, scope);
    return (card.empty() ? "" : card + " · ") + title_of(session.find_artifact(scope)->title());
}

/// `hides_graph` is null where the graph cannot be hidden.
void graph_bar(ui::Ui& ui, const SessionState& session, Explorer& explorer, bool* hides_graph) {
    const auto& words = ui::words<LineageWords>();
    const auto tool = [&](Phrase name, ui::Icon icon, bool disabled, bool active = false) {
        const auto kind = active ? ui::ButtonKind::primary : ui::ButtonKind::ghost;
        return ui::button(ui, name, {.kind = kind, .icon = icon, .icon_only = true, .disabled = disabled});
    };
    ui::graph::Canvas& canvas = explorer.canvas;
    const Artifact* selected = session.find_artifact(explorer.selection.artifact_id);
    const bool comparable = selected != nullptr && selected->graph.versions().size() > 1;
    const auto graph_tools = [&] {
        if (tool(words.mark_second, ui::Icon{"git-compare-arrows"}, !comparable, explorer.marking_second))
            explorer.marking_second = !explorer.marking_second;
        if (tool(words.zoom_out, ui::Icon{"zoom-out"}, canvas.zoom() == ui::graph::Canvas::min_zoom))
            canvas.zoom_by(1 / Explorer::zoom_step);
        if (tool(words.zoom_in, ui::Icon{"zoom-in"}, canvas.zoom() == ui::graph::Canvas::max_zoom))
            canvas.zoom_by(Explorer::zoom_step);
        if (tool(words.fit, ui::Icon{"scan"}, false)) explorer.fit();
    };
    ui.row({.gap = 0}, [&] {
        ui.place({space::xs, 0});
        ui.stretch([&] {
            ui::text(ui, caption_of(session, explorer),
                     {.style = ui::type::control,
                      .color = explorer.marking_second ? ui::color::accent : ui::color::text,
                      .single_line = true});
        });
        if (hides_graph == nullptr || !*hides_graph) graph_tools();
        if (hides_graph == nullptr) return;
        const ui::Icon icon = *hides_graph ? ui::Icon{"chevron-down"} : ui::Icon{"chevron-up"};
        if (ui::button(ui, *hides_graph ? words.show_graph : words.hide_graph,
                       {.kind = ui::ButtonKind::ghost, .icon = icon, .icon_only = true, .key = "graph"}))
            *hides_graph = !*hides_graph;
    });
}

/// Cuts the panel's place off `box`, and draws the line between them.
ui::Rect cut_panel(ui::Ui& ui, ui::Rect& box) {
    const bool beside = box.width >= min_width_side_by_side;
    const float share = ui.page().width < phone_width ? graph_share_on_phone : graph_share;
    const float size = std::round((beside ? box.width : box.height) * (1 - share));
    ui::Rect panel = beside ? box.cut_right(size) : box.cut_bottom(size);
    ui.paint().fill(beside ? panel.cut_left(1) : panel.cut_top(1), ui::color::divider);
    return panel;
}

}  // namespace

void lineage_view(const PaneContext& ctx, ui::Rect box, LineageState& state, VersionsState& versions) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const auto& words = ui::words<LineageWords>();
    if (sync.open && sync.open->load != OpenSession::Load::ready) return;
    if (!sync.open || (sync.open->state.ideas.empty() && sync.open->state.documents.empty())) {
        return ui::empty_state(ui, box, ui::Icon{"git-fork"}, words.none_title, words.none_sentence, [&] {
            if (ui::button(ui, words.go_to_ideas)) ctx.actions.push_back(ShowTab{Tab::ideas});
        });
    }
    const SessionState& session = sync.open->state;
    auto& [explorer, seen_head, hides_graph] = state.pane.get(ui);
    const ArtifactId scope =
        session.find_artifact(ctx.nav.shown_lineage) != nullptr ? ctx.nav.shown_lineage : ArtifactId();
    if (!explorer.outline.follows(session, scope) || explorer.rewinds != sync.open->rewinds)
        show_scope(explorer, session, scope);
    explorer.rewinds = sync.open->rewinds;
    if (std::exchange(explorer.revision, sync.open->revision) != sync.open->revision) explorer.outline.update(session);
    if (const auto& match = ctx.nav.shown_match;
        match && match->hit.id == scope && explorer.go_to(match->hit.version_id))
        explorer.selection = {scope, match->hit.version_id};
    follow_head(explorer, session, seen_head, ui.focused(ui.id("panel")));

    const bool has_panel = !explorer.selection.version_id.empty();
    const bool may_hide_graph = has_panel && ui.page().width < phone_width;
    hides_graph &= may_hide_graph;
    const float bars = ui.column_at(box.inset(space::md, space::sm), {.gap = space::xs}, [&] {
        scope_bar(ctx, explorer, versions);
        graph_bar(ui, session, explorer, may_hide_graph ? &hides_graph : nullptr);
        // The last one sums the others up.
        if (!session.import_warnings.empty()) ui::banner(ui, ui::Tone::warning, session.import_warnings.back());
    });
    box.cut_top(bars + space::md);
    ui.paint().fill(box.cut_top(1), ui::color::divider);

    const ui::Rect panel = has_panel && !hides_graph ? cut_panel(ui, box) : box;
    if (!hides_graph) version_tree(ui, box, session, explorer);
    if (!has_panel) return;

    const VersionSelection before = explorer.selection;
    ui.node("panel", {.box = panel}, [&] { version_panel(ctx, panel, versions, explorer.selection); });
    const VersionSelection& after = explorer.selection;
    if (after.version_id == before.version_id) return;
    if (!explorer.go_to(after.version_id) && after.artifact_id != before.artifact_id)
        ctx.actions.push_back(ShowLineage{after.artifact_id});
    ui.request_frame();
}

}  // namespace stemma::app
