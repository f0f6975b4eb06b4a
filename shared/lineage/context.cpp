#include "lineage/context.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "text/diff.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_edits_told = 12;
constexpr std::size_t max_instruction_bytes = 200;

std::string describe_edit(const VersionGraph& graph, const Version& edit) {
    const Transform& transform = edit.transform;
    std::string told = edit.parents.size() > 1 ? "merged by hand" : "edited by hand";
    if (transform.type == Author::llm) told = "edited by AI";
    if (transform.context)
        told += fmt::format(" (\"{}\")", excerpt(transform.context->edit_requirements, max_instruction_bytes));
    const std::string& earlier_title = graph.versions()[edit.parents.front()].title;
    if (earlier_title != edit.title) told += fmt::format(", retitled from \"{}\"", earlier_title);
    return told;
}

}  // namespace

std::string translate_context(const VersionGraph& graph) {
    std::string told = graph.versions().front().transform.type == Author::llm ? "written by AI" : "written by hand";
    const std::vector<const Version*> edits = graph.edit_history();
    const std::size_t skipped = edits.size() - std::min(edits.size(), max_edits_told);
    if (skipped > 0) told += fmt::format(" → {} earlier edits", skipped);
    for (const Version* edit : std::span(edits).subspan(skipped)) told += " → " + describe_edit(graph, *edit);
    return told;
}

std::string describe_difference(std::string_view before, std::string_view after) {
    std::string told;
    for (const Change& change : diff_sentences(before, after))
        told += tagged("removed", change.place().of(before)) + tagged("added", change.text);
    return told.empty() ? "The words have not changed." : told;
}

}  // namespace stemma
