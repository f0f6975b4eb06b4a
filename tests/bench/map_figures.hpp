// The map's figures, for lineage.cpp.
#pragma once

#include <string>

#include "app_window.hpp"
#include "map_session.hpp"
#include "timing.hpp"

namespace stemma::bench {

/// From the folded log to the first frame of every step.
inline void open_map(AppWindow& window) {
    window.open_tab(app::Tab::map);
    window.frame({.key_target = window.tree(), .key = "+"});
    require(window.map_scene().detail().has_every_step, "the map is zoomed in");
}

/// `{dagre, elk}`, in milliseconds, for the boxes and edges that the map has laid out.
inline Json time_layout_peers(const MapPicture& picture) {
    Json edges = Json::array();
    for (const MapEdge& edge : picture.edges) edges.push_back({edge.from, edge.to});
    const std::string graph = dump_json({{"nodes", picture.boxes.size()}, {"edges", std::move(edges)}});
    const std::string script =
        "require('node:child_process').execFileSync(process.execPath, ['tests/bench/layout_peers/time.js'], "
        "{ input: '" +
        graph + "', stdio: ['pipe', 'pipe', 'inherit'], encoding: 'utf8' })";
    return parse_json(emscripten_run_script_string(script.c_str())).value();
}

inline void measure_map(Json& figures) {
    const auto boxes =
        static_cast<std::size_t>(emscripten_run_script_int("Number(process.env.STEMMA_MAP_NODES ?? 10000)"));
    AppWindow large(MapSession(boxes).take());
    AppWindow small(MapSession(boxes / 10).take());
    const double open_ms = median_ms([&] { open_map(large); });
    open_map(small);
    figures["map_pan_growth_10x"] = median_ratio([&] { large.pan(); }, [&] { small.pan(); });
    figures["map_pan_ms"] = median_ms([&] { large.pan(); });

    const MapPicture& picture = large.map_scene().picture();
    require(picture.boxes.size() >= boxes && picture.edges.size() >= boxes - 1, "each step has a box, and a cause");
    const Json peers = time_layout_peers(picture);
    figures["map_open_ms"] = open_ms;
    figures["map_dagre_ms"] = peers["dagre"];
    figures["map_elk_ms"] = peers["elk"];
    figures["map_open_ratio"] = open_ms / std::min(peers["dagre"].get<double>(), peers["elk"].get<double>());
}

}  // namespace stemma::bench
