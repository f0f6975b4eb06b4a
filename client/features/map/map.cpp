#include "features/map/map.hpp"

#include <algorithm>
#include <utility>

#include "export/escape.hpp"
#include "sync/http.hpp"

namespace stemma::app {
namespace {

void fetch_map_page(const ProjectMap& project, UpdateContext& ctx, const std::string& cursor) {
    const std::string query = cursor.empty() ? "" : "?cursor=" + percent_encode(cursor, "");
    ctx.fetch({"GET", project_route(ctx.sync.project.id, "/graph" + query)},
              [id = project.request_id](MapState& state, UpdateContext& ctx, const HttpResponse& answer) {
                  ProjectMap& project = state.project;
                  if (project.request_id != id) return;
                  if (succeeded(answer)) {
                      const std::string next = text_member(project.pages.emplace_back(body_of(answer)), "next");
                      if (!next.empty()) return fetch_map_page(project, ctx, next);
                      project.graph = graph_from_json(project.pages);
                      ++project.revision;
                  } else {
                      project.problem = reason_for(answer);
                  }
                  project.pages.clear();
                  project.request_id.clear();
              });
}

}  // namespace

void MapPane::set_zoom(MapZoom zoom) {
    viewport.zoom = zoom;
    scene.show_every_step(zoom != MapZoom::overview);
}

void MapPane::zoom_by(int steps) {
    set_zoom(
        static_cast<MapZoom>(std::clamp(static_cast<int>(viewport.zoom) + steps, 0, static_cast<int>(MapZoom::close))));
}

void MapPane::select(std::optional<NodeIndex> node) {
    scene.select(node);
    viewport.reveal = node;
}

void update(MapState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const LoadProjectMap&) {
        ProjectMap& project = state.project;
        project.is_stale = false;
        project.request_id = ctx.new_id();
        project.pages.clear();
        project.problem.clear();
        fetch_map_page(project, ctx, "");
    });
    action.on([&](const ShowSessionMap& show) {
        state.of_project = false;
        ctx.dispatch(OpenSessionById{show.session_id});
        ctx.dispatch(ShowTab{Tab::map});
    });
    action.on([&](const FeedCaughtUp&) { state.project.is_stale = true; });
    if (!action.is<SessionChanged, ProjectChanged>()) return;
    state.of_project = false;
    state.project = {};
}

}  // namespace stemma::app
