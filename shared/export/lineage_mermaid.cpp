#include "export/lineage_mermaid.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "lineage_map/mermaid.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_brief_bytes = 120;

std::string node(std::string_view name, Author author, std::string_view label) {
    return author == Author::llm ? fmt::format("  {}{{{{\"{}\"}}}}\n", name, label)
                                 : fmt::format("  {}(\"{}\")\n", name, label);
}

std::string_view making_of(const Version& version) {
    if (version.parents.size() > 1) return "merge";
    return version.transform.type == Author::llm ? "AI edit" : "hand edit";
}

/// The nodes are named `prefix` and the version's number.
std::string versions_of(const VersionGraph& graph, std::string_view prefix) {
    std::string chart;
    for (std::size_t index = 0; index < graph.versions().size(); ++index) {
        const Version& version = graph.versions()[index];
        const std::string name = fmt::format("{}{}", prefix, index + 1);
        const bool is_head = &version == &graph.head();
        const char* standing = version.unresolved ? ", unsettled" : "";
        chart += node(
            name, version.transform.type,
            fmt::format("Version {}{}<br>{}", index + 1, is_head ? ", head" : standing, escape_mermaid(version.title)));
        for (const std::size_t parent : version.parents)
            chart += fmt::format("  {}{} -->|{}| {}\n", prefix, parent + 1, making_of(version), name);
        if (is_head) chart += fmt::format("  style {} stroke-width:3px\n", name);
    }
    return chart;
}

}  // namespace

std::string lineage_to_mermaid(const Artifact& artifact) { return "flowchart TD\n" + versions_of(artifact.graph, "v"); }

std::string lineage_to_mermaid(const SessionState& session) {
    std::vector<const Artifact*> artifacts;
    artifacts.reserve(session.ideas.size() + session.documents.size());
    for (const Idea& idea : session.ideas) artifacts.push_back(&idea);
    for (const Document& document : session.documents) artifacts.push_back(&document);

    std::string chart = "flowchart TD\n";
    std::unordered_map<ArtifactId, std::size_t> numbers;
    for (std::size_t number = 0; const Artifact* artifact : artifacts) {
        numbers[artifact->id] = ++number;
        chart += versions_of(artifact->graph, fmt::format("a{}v", number));
    }
    for (std::size_t index = 0; index < session.collections.size(); ++index) {
        const Collection& collection = session.collections[index];
        chart +=
            node(fmt::format("c{}", index + 1), collection.author,
                 is_blank(collection.brief) ? "Ideas"
                                            : "Ideas<br>" + escape_mermaid(excerpt(collection.brief, max_brief_bytes)));
        for (std::size_t member = 1; member <= collection.size; ++member)
            chart += fmt::format("  c{} --> a{}v1\n", index + 1, collection.first_idea + member);
    }
    for (const Artifact* artifact : artifacts) {
        for (const VersionRef& source : artifact->sources) {
            const std::size_t from = numbers.at(source.artifact_id);
            chart += fmt::format("  a{}v{} -.->|source| a{}v1\n", from,
                                 artifacts[from - 1]->graph.index_of(source.version_id) + 1, numbers.at(artifact->id));
        }
    }
    return chart;
}

}  // namespace stemma
