#pragma once

#include <string>

#include "client/ui/block_glyphs.hpp"
#include "platform/page_json.hpp"
#include "shell/app.hpp"
#include "timing.hpp"

namespace stemma::bench {

/// The whole app on one session, drawn as `platform::Page` draws it, up to the calls into the browser.
class AppWindow {
public:
    explicit AppWindow(app::OpenSession open) { state.sync.open = std::move(open); }

    /// Shows the document first, since a pane keeps nothing while another tab is shown.
    void open_tab(app::Tab tab) {
        for (const app::Tab each : {app::Tab::document, tab}) {
            state.nav.tab = each;
            frame({});
        }
    }

    /// The graph that the open tab shows.
    [[nodiscard]] ui::NodeId tree() const {
        const auto role = [](const auto& entry) -> const std::string& { return entry.second.node.role; };
        return std::ranges::find(mirrored_, "tree", role)->first;
    }

    /// Sweeps up and down the whole graph, a few rows at a time. Gives the graph's height.
    float pan() {
        const ui::NodeId id = tree();
        const ui::Node& node = mirrored_.at(id).node;
        const ui::Scroll before = *node.scroll;
        if (before.offset.y == 0) step_ = std::abs(step_);
        if (before.offset.y + node.box.height >= before.content.height) step_ = -std::abs(step_);
        frame({.scrolled = {{id, {0, step_}}}});
        require(mirrored_.at(id).node.scroll->offset != before.offset, "the graph moves");
        return before.content.height;
    }

    void frame(ui::Events events) {
        app::Actions actions;
        ui_.pass({.page = {1920, 1080}, .pixel_ratio = 2, .events = std::move(events)},
                 [&] { app::shell(ui_, state, 0, actions); });
        commit_ = dump_json(platform::commit_json(mirrored_, ui_.tree(), ui_.take_requests()));
    }

    [[nodiscard]] const app::MapScene& map_scene() { return state.map.pane.get(ui_, state.sync.open->id).scene; }

    app::AppState state{.sync = {.access = app::Access::signed_in, .model = {.driver = "openai"}}, .side_share = 0.7F};

private:
    ui::BlockGlyphs glyphs_;
    ui::Ui ui_{glyphs_};
    ui::Tree mirrored_;
    std::string commit_;
    float step_ = 120;
};

}  // namespace stemma::bench
