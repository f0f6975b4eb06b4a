#include "export/lineage_json.hpp"

#include <span>

#include "base/fields.hpp"

namespace stemma {
namespace {

/// An object's text without its closing brace, for more members to follow.
std::string unclosed(const Json& object) {
    std::string text = dump_json(object);
    text.pop_back();
    return text;
}

}  // namespace

Json transform_to_json(const Version& version) {
    Json transform = write_fields(version.transform);
    transform.update({{"actor", version.author}, {"at", to_iso(version.at)}});
    return transform;
}

Steps write_lineage_json(const Artifact& artifact, const EventReader& log, std::string& out) {
    const VersionGraph& graph = artifact.graph;
    const VersionReader read = version_reader(log);
    const Json about{{"artifact_id", artifact.id},
                     {"head", graph.head().id},
                     {"conflicts", graph.conflicts()},
                     {"sources", write_fields(artifact.sources)}};
    out += unclosed(about) + R"(,"versions":[)";
    std::string body;
    for (std::size_t index = 0; index < graph.versions().size(); ++index) {
        const Version& version = graph.versions()[index];
        VersionRecord record = read(version.seq);
        if (!record.splice) {
            body = std::move(record.body);
        } else if (version.parents.front() + 1 == index) {
            apply_splice(body, *record.splice);
        } else {
            body = read_content(graph, version, read).body;
        }
        const Json entry{{"id", version.id},
                         {"parents", record.parents},
                         {"title", version.title},
                         {"body", body},
                         {"transform", transform_to_json(version)}};
        out.append(index == 0 ? "" : ",").append(dump_json(entry));
        co_yield {index + 1, graph.versions().size()};
    }
    out += "]}";
}

Steps write_lineage_json(const SessionState& session, const EventReader& log, std::string& out) {
    Json collections = Json::array();
    for (const Collection& collection : session.collections) {
        Json members = Json::array();
        for (const Idea& idea : std::span(session.ideas).subspan(collection.first_idea, collection.size))
            members.push_back(idea.id);
        collections.push_back({{"id", collection.id}, {"brief", collection.brief}, {"ideas", std::move(members)}});
    }
    const Json about{{"session_id", session.id}, {"topic", session.topic}, {"collections", std::move(collections)}};
    const std::size_t count = session.ideas.size() + session.documents.size();
    std::size_t done = 0;
    out += unclosed(about) + R"(,"ideas":[)";
    for (const Idea& idea : session.ideas) {
        if (done > 0) out += ',';
        co_yield {done++, count, write_lineage_json(idea, log, out)};
    }
    out += R"(],"documents":[)";
    for (const Document& document : session.documents) {
        if (done > session.ideas.size()) out += ',';
        co_yield {done++, count, write_lineage_json(document, log, out)};
    }
    out += "]}";
}

}  // namespace stemma
