#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/map/scene.hpp"
#include "features/navigation/pane_context.hpp"
#include "provenance/builder.hpp"
#include "ui/graph/pan.hpp"
#include "ui/while_shown.hpp"

// The Map tab: what led to what, in the open session or in the project.
namespace stemma::app {

/// The overview; every step on one line each; and every step with room for its words.
enum class MapZoom : std::uint8_t { overview, steps, close };

/// The window on a scene.
struct MapViewport {
    /// A node that keeps its height on the page when the picture or its scale changes.
    struct Anchor {
        std::string node_id;
        float y = 0;
    };

    MapZoom zoom = MapZoom::overview;
    float offset = 0;
    ui::graph::Pan pan;
    float pinch = 1;  ///< How far fingers have moved since the zoom last changed.
    Anchor anchor;
    std::uint64_t pictures = 0;  ///< These two are as the last pass saw them.
    float pitch = 0;
    std::optional<NodeIndex> reveal;  ///< Scroll to it in the next pass.
    bool takes_focus = false;
};

struct MapReplay {
    bool is_playing = false;
    double next_step_ms = 0;
    bool is_dragged = false;
};

/// One map, for as long as it is shown.
struct MapPane {
    MapScene scene;
    MapViewport viewport;
    MapReplay replay;
    bool is_searching = false;
    Kinship listed = Kinship::none;  ///< Which of the selection's lists is open.

    std::optional<std::uint64_t> revision;  ///< Of the session or the project's graph, as the scene has it.
    ProvenanceBuilder builder;              ///< It has had the relay's events, as far as its `end`.

    void set_zoom(MapZoom zoom);
    void zoom_by(int steps);
    void select(std::optional<NodeIndex> node);
};

/// The project's graph, which the relay gives in pages.
struct ProjectMap {
    ProvenanceGraph graph;
    std::uint64_t revision = 0;  ///< 0 until it has come.
    bool is_stale = true;
    std::string request_id;  ///< Of the load that is under way.
    std::vector<Json> pages;
    std::string problem;
};

struct MapState {
    bool of_project = false;
    ProjectMap project;
    ui::WhileShown<MapPane> pane;
};

struct LoadProjectMap {};

/// Goes from the project's map to that of one of its sessions.
struct ShowSessionMap {
    SessionId session_id;
};

void update(MapState& state, UpdateContext& ctx, const Action& action);
void map_view(const PaneContext& ctx, ui::Rect box, MapState& state);

// The parts of that view.

/// The picture in `box`, which the mirror offers as a tree. The overview tries to fit `room`, the height that it has
/// while nothing is selected.
void map_canvas(const PaneContext& ctx, ui::Rect box, float room, MapPane& pane);
/// Each of these takes its place from an edge of `box`.
void map_selection(const PaneContext& ctx, ui::Rect& box, MapPane& pane);
void map_replay_bar(ui::Ui& ui, ui::Rect& box, MapPane& pane);

void start_replay(ui::Ui& ui, MapPane& pane);
/// Goes to what the node stands for.
void open_from_map(const PaneContext& ctx, const ProvenanceNode& node);

}  // namespace stemma::app
