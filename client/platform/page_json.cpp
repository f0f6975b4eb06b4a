#include "platform/page_json.hpp"

#include "platform/source_json.hpp"

namespace stemma::platform {
namespace {

ui::Point read_point(const Json& json) { return {json.at("x").get<float>(), json.at("y").get<float>()}; }

std::unordered_map<ui::NodeId, ui::Point> read_scrolled(const Json& json) {
    std::unordered_map<ui::NodeId, ui::Point> scrolled;
    for (const Json& moved : json.at("scrolled")) scrolled[moved.at("id").get<ui::NodeId>()] = read_point(moved);
    return scrolled;
}

ui::Events read_events(const Json& json) {
    ui::Events events{.clicked = json.value("clicked", ui::NodeId{}),
                      .presses = json.value("presses", 0),
                      .copy = json.value("copy", false),
                      .key_target = json.value("keyTarget", ui::NodeId{}),
                      .key = text_member(json, "key"),
                      .edited = json.value("edited", ui::NodeId{}),
                      .value = text_member(json, "value"),
                      .composing = json.value("composing", false),
                      .scrolled = read_scrolled(json),
                      .source = read_source_events(json)};
    if (const Json& zoom = member(json, "zoom"); zoom.is_object())
        events.zoom = {zoom.value("target", ui::NodeId{}), zoom.at("factor").get<float>(), read_point(zoom)};
    for (const Json& file : member(json, "files")) {
        events.files.push_back({text_member(file, "name"), count_member(file, "size")});
        if (file.contains("text")) events.files.back().text = text_member(file, "text");
        events.files.back().base64 = text_member(file, "base64");
    }
    return events;
}

Json style_json(const ui::TextStyle& style) {
    return {{"size", style.size},
            {"lineHeight", style.line_height},
            {"weight", style.weight},
            {"italic", style.italic},
            {"mono", style.mono}};
}

Json node_json(ui::NodeId id, const ui::PlacedNode& placed) {
    const ui::Node& node = placed.node;
    Json json{
        {"id", id}, {"children", placed.children}, {"box", {node.box.x, node.box.y, node.box.width, node.box.height}}};
    const auto put = [&](const char* key, const auto& value) {
        if (value != std::remove_cvref_t<decltype(value)>{}) json[key] = value;
    };
    put("role", node.role);
    put("name", node.name);
    put("text", node.text);
    put("tooltip", node.tooltip);
    put("href", node.href);
    put("cursor", node.cursor);
    put("keys", node.keys);
    put("level", node.level);
    put("disabled", node.disabled);
    put("focusable", node.focusable);
    put("autofocus", node.autofocus);
    put("decorative", node.decorative);
    put("clips", node.clips);
    put("zooms", node.zooms);
    put("fileBytes", node.file_bytes);
    put("pictureBytes", node.picture_bytes);
    if (!node.text.empty() || node.editor) json["style"] = style_json(node.style);
    if (node.selected) json["selected"] = *node.selected;
    if (node.expanded) json["expanded"] = *node.expanded;
    if (const auto& scroll = node.scroll) {
        json["scroll"] = {{"width", scroll->content.width},
                          {"height", scroll->content.height},
                          {"x", scroll->offset.x},
                          {"y", scroll->offset.y}};
    }
    if (const auto& editor = node.editor) {
        json["editor"] = {{"type", editor->type},
                          {"value", editor->value},
                          {"placeholder", editor->placeholder},
                          {"drawn", editor->drawn}};
    }
    return json;
}

}  // namespace

ui::Input read_input(const Json& json) {
    const Json& pointer = json.at("pointer");
    return {.page = {json.at("width").get<float>(), json.at("height").get<float>()},
            .pixel_ratio = json.at("ratio").get<float>(),
            .dark = json.at("dark").get<bool>(),
            .touch = json.at("touch").get<bool>(),
            .reduced_motion = json.at("reducedMotion").get<bool>(),
            .minutes_east_of_utc = json.at("minutesEastOfUtc").get<int>(),
            .time_ms = json.at("time").get<double>(),
            .pointer = {read_point(pointer), pointer.at("down").get<bool>(), pointer.at("shift").get<bool>(),
                        pointer.at("hovers").get<bool>()},
            .focused = json.at("focused").get<std::vector<ui::NodeId>>(),
            .selection = {json.at("selection").at(0).get<std::size_t>(), json.at("selection").at(1).get<std::size_t>()},
            .source = read_source_view(json.at("source")),
            .events = read_events(json.at("events"))};
}

void read_motion(const Json& json, ui::Input& input) {
    input.time_ms = json.at("time").get<double>();
    input.events.scrolled = read_scrolled(json);
}

Json commit_json(ui::Tree& mirrored, const ui::Tree& tree, const ui::Requests& requests) {
    const ui::TreeChanges changes = ui::catch_up(mirrored, tree);
    Json json{{"removed", changes.removed}, {"updated", Json::array()}, {"announcements", requests.announcements}};
    for (const ui::NodeId id : changes.updated) json["updated"].push_back(node_json(id, tree.at(id)));
    if (requests.focus != 0) json["focus"] = requests.focus;
    if (requests.select_all) json["selectAll"] = true;
    if (!requests.source.is_empty()) json["source"] = source_json(requests.source);
    if (requests.pick_files) json["pickFiles"] = true;
    if (requests.frame_in_ms) json["frameIn"] = *requests.frame_in_ms;
    return json;
}

}  // namespace stemma::platform
