// The map's figures, for lineage.cpp.
#pragma once

#include <string>

#include "client/ui/block_glyphs.hpp"
#include "map_session.hpp"
#include "platform/page_json.hpp"
#include "shell/app.hpp"
#include "timing.hpp"

namespace stemma::bench {

/// The whole app with the Map tab open, up to the calls into the browser.
class MapWindow {
public:
    explicit MapWindow(std::size_t boxes) { state_.sync.open = MapSession(boxes).take(); }

    /// From the folded log to the first frame of every step. The map keeps nothing while another tab is shown.
    void open() {
        for (const app::Tab tab : {app::Tab::document, app::Tab::map}) {
            state_.nav.tab = tab;
            frame({});
        }
        frame({.key_target = tree(), .key = "+"});
        require(scene().detail().has_every_step, "the map is zoomed in");
    }

    /// Sweeps up and down the whole map.
    void pan() {
        const ui::NodeId id = tree();
        const ui::Node& node = mirrored_.at(id).node;
        const ui::Scroll before = *node.scroll;
        if (before.offset.y == 0) step_ = std::abs(step_);
        if (before.offset.y + node.box.height >= before.content.height) step_ = -std::abs(step_);
        frame({.scrolled = {{id, {0, step_}}}});
        require(mirrored_.at(id).node.scroll->offset != before.offset, "the map moves");
    }

    [[nodiscard]] const app::MapScene& scene() { return state_.map.pane.get(ui_, state_.sync.open->id).scene; }

private:
    [[nodiscard]] ui::NodeId tree() const {
        const auto role = [](const auto& entry) -> const std::string& { return entry.second.node.role; };
        return std::ranges::find(mirrored_, "tree", role)->first;
    }

    void frame(ui::Events events) {
        app::Actions actions;
        ui_.pass({.page = {1920, 1080}, .pixel_ratio = 2, .events = std::move(events)},
                 [&] { app::shell(ui_, state_, 0, actions); });
        commit_ = dump_json(platform::commit_json(mirrored_, ui_.tree(), ui_.take_requests()));
        mirrored_ = ui_.tree();
    }

    app::AppState state_{.sync = {.access = app::Access::signed_in, .model = {.driver = "openai"}}, .side_share = 0.7F};
    ui::BlockGlyphs glyphs_;
    ui::Ui ui_{glyphs_};
    ui::Tree mirrored_;
    std::string commit_;
    float step_ = 120;
};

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
    MapWindow large(boxes);
    MapWindow small(boxes / 10);
    const double open_ms = median_ms([&] { large.open(); });
    small.open();
    figures["map_pan_growth_10x"] = median_ratio([&] { large.pan(); }, [&] { small.pan(); });
    figures["map_pan_ms"] = median_ms([&] { large.pan(); });

    const MapPicture& picture = large.scene().picture();
    require(picture.boxes.size() >= boxes && picture.edges.size() >= boxes - 1, "each step has a box, and a cause");
    const Json peers = time_layout_peers(picture);
    figures["map_open_ms"] = open_ms;
    figures["map_dagre_ms"] = peers["dagre"];
    figures["map_elk_ms"] = peers["elk"];
    figures["map_open_ratio"] = open_ms / std::min(peers["dagre"].get<double>(), peers["elk"].get<double>());
}

}  // namespace stemma::bench
