#include "provenance/why.hpp"

namespace stemma {
namespace {

Json nodes_to_json(const std::vector<ProvenanceNode>& nodes) {
    Json list = Json::array();
    for (const ProvenanceNode& node : nodes) list.push_back(node_to_json(node));
    return list;
}

Json choices_to_json(const std::vector<WhyChoice>& choices) {
    Json list = Json::array();
    for (const WhyChoice& choice : choices) {
        list.push_back({{"decisions", nodes_to_json(choice.decisions)}, {"options", nodes_to_json(choice.options)}});
        if (choice.question) list.back()["question"] = node_to_json(*choice.question);
    }
    return list;
}

Json reading_to_json(const WhyReading& reading) {
    if (reading.version.artifact_id.empty()) {
        Json file{{"path", reading.label}, {"line", std::max(reading.line, 1UZ)}, {"earlier", reading.is_earlier}};
        if (!reading.reply_id.empty()) file["message_id"] = reading.reply_id;
        return file;
    }
    Json json = write_fields(reading.version);
    json["title"] = reading.label;
    return json;
}

}  // namespace

Json why_to_json(const WhyAnswer& answer) {
    Json json{{"sentence", answer.sentence}, {"steps", Json::array()}};
    if (answer.passage) json.update({{"start", answer.passage->begin}, {"end", answer.passage->end}});
    for (const WhyStep& step : answer.steps) {
        Json read = Json::array();
        for (const WhyReading& reading : step.read) read.push_back(reading_to_json(reading));
        json["steps"].push_back({{"version", node_to_json(step.version)},
                                 {"role", name_of(step.role)},
                                 {"replaced", step.replaced},
                                 {"asked_by", nodes_to_json(step.asked_by)},
                                 {"decided_in_turn", choices_to_json(step.in_turn)},
                                 {"standing", choices_to_json(step.standing)},
                                 {"read", std::move(read)}});
    }
    return json;
}

}  // namespace stemma
