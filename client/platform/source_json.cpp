#include "platform/source_json.hpp"

#include <array>
#include <utility>

#include "compare/word_diff.hpp"

namespace stemma::platform {
namespace {

/// By SourceMark::Look.
constexpr std::array look_names{"lock", "comment", "finding", "wrong-reference", "planned-reference"};

Passage read_passage(const Json& json) {
    return {json.at("begin").get<std::size_t>(), json.at("end").get<std::size_t>()};
}

ui::Rect read_box(const Json& json) {
    return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>(), json.at(3).get<float>()};
}

Json passage_json(Passage place) { return {{"begin", place.begin}, {"end", place.end}}; }

Json change_json(Passage place, std::string_view text) {
    return {{"begin", place.begin}, {"end", place.end}, {"text", text}};
}

Json changes_json(std::string_view before, std::string_view after) {
    Json changes = Json::array();
    std::size_t at = 0;
    for (const DiffRun& run : diff_words(before, after)) {
        const std::size_t end = run.op == DiffOp::added ? at : at + run.text.size();
        if (run.op != DiffOp::kept) changes.push_back(change_json({at, end}, run.op == DiffOp::added ? run.text : ""));
        at = end;
    }
    return changes;
}

Json marks_json(const std::vector<ui::SourceMark>& marks) {
    Json list = Json::array();
    for (const ui::SourceMark& mark : marks) {
        list.push_back({{"key", mark.key},
                        {"begin", mark.place.begin},
                        {"end", mark.place.end},
                        {"look", look_names.at(std::to_underlying(mark.look))},
                        {"title", mark.title}});
    }
    return list;
}

}  // namespace

ui::SourceView read_source_view(const Json& json) {
    ui::SourceView view{.library = static_cast<ui::SourceView::Library>(json.at("library").get<int>())};
    if (!json.contains("selection")) return view;
    view.id = json.at("id").get<ui::NodeId>();
    view.composing = json.at("composing").get<bool>();
    view.selection = read_passage(json.at("selection"));
    if (json.contains("selectionBox")) view.selection_box = read_box(json.at("selectionBox"));
    view.caret_mark = text_member(json, "caretMark");
    for (const Json& mark : json.at("marks"))
        view.marks.push_back({text_member(mark, "key"), read_passage(mark), read_box(mark.at("box"))});
    view.top_offset = json.at("topOffset").get<std::size_t>();
    view.top_y = json.at("topY").get<float>();
    return view;
}

ui::SourceEvents read_source_events(const Json& json) {
    ui::SourceEvents events{.clicked_mark = text_member(json, "clickedMark")};
    if (const Json& typed = member(json, "typed"); typed.is_object()) {
        events.typed = Splice{typed.at("keepStart").get<std::size_t>(), typed.at("keepEnd").get<std::size_t>(),
                              text_member(typed, "middle")};
    }
    for (const Json& picture : member(json, "pictures")) {
        events.pictures.push_back({text_member(picture, "name"), text_member(picture, "type"),
                                   count_member(picture, "size"), text_member(picture, "base64")});
    }
    return events;
}

Json source_json(const ui::SourceRequests& requests) {
    using Load = ui::SourceRequests::Load;
    Json json = Json::object();
    if (requests.load != Load::no) json["load"] = requests.load == Load::now ? "now" : "idle";
    if (const auto& open = requests.open) {
        json["open"] = {{"id", open->id}, {"name", open->name}, {"caret", open->caret}, {"phrases", Json::object()}};
        for (const auto& [phrase, words] : open->phrases) json["open"]["phrases"][phrase] = words;
    } else if (requests.old_text && requests.text) {
        json["changes"] = changes_json(*requests.old_text, *requests.text);
    }
    if (const auto& settings = requests.settings) {
        json["settings"] = {{"inset", settings->inset},
                            {"activeMark", settings->active_mark},
                            {"pictureBytes", settings->picture_bytes}};
    }
    if (requests.marks) json["marks"] = marks_json(*requests.marks);
    if (const auto& replace = requests.replace) json["replace"] = change_json(replace->place, replace->text);
    if (requests.reveal) json["reveal"] = passage_json(*requests.reveal);
    if (requests.find) json["find"] = true;
    if (requests.pick_pictures) json["pickPictures"] = true;
    return json;
}

}  // namespace stemma::platform
