#include "import/script_writer_rows.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stemma::script_writer {
namespace {

/// `key` has the earlier name, and the row may have the later one.
std::string renamed_member(const Json& row, std::string key) {
    constexpr std::string_view earlier = "artifact";
    if (!row.contains(key)) key.replace(key.find(earlier), earlier.size(), "jsondoc");
    return text_member(row, key);
}

// These columns hold JSON as text, which some tools unpack when they dump a table.
Json json_column(const Json& row, std::string_view key) {
    const Json& value = member(row, key);
    return value.is_string() ? parse_json(value.get_ref<const std::string&>()).value_or(Json()) : value;
}

Kind kind_of(std::string_view type) {
    if (type == "brainstorm_idea_collection" || type == "brainstorm_collection") return Kind::collection;
    if (type == "brainstorm_idea" || type == "灵感创意") return Kind::idea;
    if (type == "user_input") return Kind::input;
    return type == "json_patch" ? Kind::patch : Kind::other;
}

// Several tables can name one source. The first that knows a path into it is believed.
void add_source(Making& making, std::string artifact_id, std::string path) {
    if (artifact_id.empty()) return;
    if (path == "$") path.clear();
    const auto known = std::ranges::find(making.sources, artifact_id, &Source::artifact_id);
    if (known == making.sources.end()) {
        making.sources.push_back({std::move(artifact_id), std::move(path)});
    } else if (known->path.empty()) {
        known->path = std::move(path);
    }
}

Making read_transform(const Json& row) {
    const Json context = json_column(row, "execution_context");
    const std::string status = text_member(row, "status");
    const bool by_hand = text_member(row, "type").starts_with("human");
    Making making{text_member(row, "id"),
                  {.type = by_hand ? Author::human : Author::llm, .name = text_member(context, "transform_name")},
                  status == "failed" || status == "cancelled"};
    if (making.transform.name.empty()) making.transform.name = text_member(row, "type");

    const Json& index = member(context, "idea_index");
    std::string path = text_member(context, "derivation_path");
    if (path.empty() && index.is_number_integer()) path = fmt::format("[{}]", index.get<std::int64_t>());
    add_source(making, renamed_member(context, "source_artifact_id"), path);
    if (!by_hand && context.contains("edit_requirements")) {
        making.transform.context = ExecutionContext{.edit_requirements = text_member(context, "edit_requirements"),
                                                    .agent_instructions = text_member(context, "agent_instructions")};
    }
    return making;
}

std::map<std::string, Making> makings_by_artifact(const Json& tables) {
    std::map<std::string, Making> transforms;
    std::map<std::string, std::string> makers;
    for (const Json& row : array_member(tables, "transforms")) transforms[text_member(row, "id")] = read_transform(row);
    for (const Json& row : array_member(tables, "human_transforms")) {
        Making& making = transforms[text_member(row, "transform_id")];
        if (std::string name = text_member(row, "transform_name"); !name.empty())
            making.transform.name = std::move(name);
        add_source(making, renamed_member(row, "source_artifact_id"), text_member(row, "derivation_path"));
        makers[renamed_member(row, "derived_artifact_id")] = text_member(row, "transform_id");
    }
    for (const Json& row : array_member(tables, "transform_inputs"))
        add_source(transforms[text_member(row, "transform_id")], renamed_member(row, "artifact_id"),
                   renamed_member(row, "artifact_path"));
    for (const Json& row : array_member(tables, "transform_outputs"))
        makers[renamed_member(row, "artifact_id")] = text_member(row, "transform_id");

    std::map<std::string, Making> makings;
    for (const auto& [artifact_id, transform_id] : makers) makings[artifact_id] = transforms[transform_id];
    return makings;
}

// A hand edit keeps its result in `metadata.derived_data`, and again as JSON inside `text`.
Json data_of(const Json& artifact, Kind kind) {
    Json data = json_column(artifact, "data");
    if (kind != Kind::input) return data;
    if (Json derived = json_column(json_column(artifact, "metadata"), "derived_data"); derived.is_object())
        return derived;
    if (Json inner = json_column(data, "text"); inner.is_object()) return inner;
    return data;
}

}  // namespace

std::vector<Row> read_rows(const Json& tables) {
    std::map<std::string, Making> makings = makings_by_artifact(tables);
    std::vector<Row> rows;
    for (const Json& artifact : array_member(tables, tables.contains("jsondocs") ? "jsondocs" : "artifacts")) {
        Row row{text_member(artifact, "id"), text_member(artifact, "project_id"),
                text_member(artifact, artifact.contains("schema_type") ? "schema_type" : "type")};
        row.kind = kind_of(row.type);
        row.data = data_of(artifact, row.kind);
        row.at = read_time(member(artifact, "created_at"));
        const Author origin = text_member(artifact, "origin_type") == "user_input" || row.kind == Kind::input
                                  ? Author::human
                                  : Author::llm;
        row.making = makings.try_emplace(row.id, Making{.transform = {origin, "import"}}).first->second;
        add_source(row.making, renamed_member(json_column(artifact, "data"), "source_artifact_id"), "");
        rows.push_back(std::move(row));
    }
    // A dump's own order means nothing, and the same rows must give the same log.
    std::ranges::sort(rows, {}, [](const Row& row) { return std::tie(row.at, row.id); });
    return rows;
}

}  // namespace stemma::script_writer
