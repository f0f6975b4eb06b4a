// The bar that plays a map from its first box to its last.
#include <algorithm>
#include <cmath>

#include "features/map/box_look.hpp"
#include "features/map/map.hpp"
#include "features/map/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

/// A long map goes faster, and then by several boxes at a time, so that no replay takes much over a minute.
double step_ms(std::size_t boxes) { return std::clamp(30'000 / static_cast<double>(boxes), 150.0, 900.0); }
std::size_t boxes_per_step(std::size_t boxes) { return boxes / 400 + 1; }

void go_to_step(MapPane& pane, std::size_t box) {
    MapScene& scene = pane.scene;
    scene.replay_to(box);
    pane.viewport.reveal = scene.picture().boxes[scene.shown_boxes() - 1].node;
}

void play_on(ui::Ui& ui, MapPane& pane) {
    MapReplay& replay = pane.replay;
    const std::size_t boxes = pane.scene.picture().boxes.size();
    const double now = ui.input().time_ms;
    if (now >= replay.next_step_ms && ui.mirrors()) {
        go_to_step(pane, pane.scene.shown_boxes() - 1 + boxes_per_step(boxes));
        replay.next_step_ms = now + step_ms(boxes);
    }
    replay.is_playing = pane.scene.shown_boxes() < boxes;
    if (replay.is_playing) ui.request_frame(replay.next_step_ms - now);
}

/// For a mouse or a finger. The buttons do the same for everyone else.
void replay_track(ui::Ui& ui, MapPane& pane) {
    const ui::Rect box = ui.place({ui.available_width(), ui.control_height()});
    if (ui.measuring()) return;
    const ui::NodeId id = ui.node(
        "track", {.box = box, .cursor = "pointer", .keys = {std::string(ui::gesture::grab)}, .decorative = true});
    ui::Rect line = box.inset(ui::space::md, box.height / 2 - 2);
    const auto last = static_cast<float>(pane.scene.picture().boxes.size() - 1);
    MapReplay& replay = pane.replay;
    replay.is_dragged |= ui.key_pressed(id, ui::gesture::grab) || ui.held(id).has_value();
    if (replay.is_dragged) {
        const float share = std::clamp((ui.input().pointer.position.x - line.x) / line.width, 0.F, 1.F);
        const auto wanted = static_cast<std::size_t>(std::lround(share * last));
        if (wanted + 1 != pane.scene.shown_boxes()) {
            go_to_step(pane, wanted);
            ui.request_frame();
        }
        replay.is_playing = false;
        replay.is_dragged = ui.input().pointer.down;
    }
    ui.paint().fill(line, ui::color::divider, 2);
    line.width *= last == 0 ? 1 : static_cast<float>(pane.scene.shown_boxes() - 1) / last;
    ui.paint().fill(line, ui::color::accent, 2);
    ui.paint().circle({line.right(), line.center().y}, 7, ui::color::accent);
}

}  // namespace

void start_replay(ui::Ui& ui, MapPane& pane) {
    pane.select({});
    go_to_step(pane, 0);
    pane.replay = {!ui.input().reduced_motion, ui.input().time_ms + step_ms(pane.scene.picture().boxes.size())};
}

void map_replay_bar(ui::Ui& ui, ui::Rect& box, MapPane& pane) {
    const auto& words = ui::words<MapWords>();
    MapScene& scene = pane.scene;
    MapReplay& replay = pane.replay;
    if (replay.is_playing) play_on(ui, pane);
    const std::size_t shown = scene.shown_boxes();
    const std::size_t boxes = scene.picture().boxes.size();
    const auto step_to = [&](std::size_t step) {
        replay.is_playing = false;
        go_to_step(pane, step);
        ui.announce(node_words(scene.node_in(scene.shown_boxes() - 1)));
    };
    const auto play_button = [&] {
        const ui::Icon icon = replay.is_playing ? ui::Icon{"pause"} : ui::Icon{"play"};
        if (!ui::button(ui, replay.is_playing ? words.pause : words.play,
                        {.icon = icon, .icon_only = true, .autofocus = true, .key = "play"}))
            return;
        if (shown == boxes) go_to_step(pane, 0);
        replay = {!replay.is_playing, ui.input().time_ms + step_ms(boxes)};
    };
    const std::string when = ui::format_minute(scene.node_in(shown - 1).at, ui.input().minutes_east_of_utc);
    bool has_ended = false;
    const ui::Rect bar = box.cut_bottom(ui.control_height() + ui::type::caption.line_height + 2 * ui::space::sm);
    ui.paint().fill(box.cut_bottom(1), ui::color::divider);
    ui.node("replay", {.role = "group", .name = std::string(words.replay), .box = bar}, [&] {
        ui.column_at(bar.inset(ui::space::md, ui::space::sm), {.gap = 0, .centered = true}, [&] {
            ui.row({.gap = 0}, [&] {
                play_button();
                if (ui::icon_button(ui, words.step_back, ui::Icon{"chevron-left"})) step_to(std::max(shown, 2UZ) - 2);
                if (ui::icon_button(ui, words.step_on, ui::Icon{"chevron-right"})) step_to(shown);
                ui.stretch([&] { replay_track(ui, pane); });
                has_ended |= ui::icon_button(ui, words.end_replay, ui::Icon{"x"});
            });
            ui::text(ui, ui::format(words.one_of, {shown, boxes}) + " · " + when, ui::caption_text);
        });
    });
    if (!has_ended) return;
    scene.replay_to({});
    replay = {};
    pane.viewport.takes_focus = true;
}

}  // namespace stemma::app
