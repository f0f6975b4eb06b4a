#include "features/lineage/outline.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/sort.hpp"
#include "lineage/chain.hpp"
#include "sync/store_keys.hpp"

namespace stemma::app {
namespace {

using ui::graph::EdgeKind;
using ui::graph::Item;

constexpr std::size_t min_collapsed = 5;
/// The end of a run stays in sight: it is what led to the version that follows.
constexpr std::size_t kept_expanded = 2;

/// The oldest first, so that each comes after its sources.
std::vector<const Artifact*> artifacts_in(const SessionState& state, const ArtifactId& scope) {
    if (!scope.empty()) return {state.find_artifact(scope)};
    std::vector<const Artifact*> artifacts;
    artifacts.reserve(state.ideas.size() + state.documents.size());
    for (const Idea& idea : state.ideas) artifacts.push_back(&idea);
    for (const Document& document : state.documents) artifacts.push_back(&document);
    sort_by(artifacts, [](const Artifact* artifact) { return artifact->graph.versions().front().seq; });
    return artifacts;
}

/// For each version, how many collapse up from it on.
std::vector<std::size_t> collapsed_runs(const VersionGraph& graph, const std::unordered_set<VersionId>& sources) {
    const std::vector<Version>& versions = graph.versions();
    std::vector<std::size_t> children(versions.size());
    for (const Version& version : versions) {
        for (const std::size_t parent : version.parents) ++children[parent];
    }
    const auto follows_previous = [&](std::size_t i) {
        return i < versions.size() && versions[i].parents.size() == 1 && versions[i].parents.front() == i - 1;
    };
    const auto is_plain = [&](std::size_t i) {
        return follows_previous(i) && follows_previous(i + 1) && children[i] == 1 && !versions[i].unresolved &&
               &versions[i] != &graph.head() && !sources.contains(versions[i].id);
    };

    std::vector<std::size_t> runs(versions.size());
    for (std::size_t first = 0; first < versions.size();) {
        std::size_t length = 0;
        while (is_plain(first + length)) ++length;
        if (length >= min_collapsed + kept_expanded) runs[first] = length - kept_expanded;
        first += length + 1;
    }
    return runs;
}

OutlineEntry run_entry(const Artifact& artifact, std::size_t first, std::size_t count) {
    const auto by_ai = std::ranges::count(std::span(artifact.graph.versions()).subspan(first, count), Author::llm,
                                          [](const Version& version) { return version.transform.type; });
    return {OutlineEntry::Kind::run, artifact.id, first, count, static_cast<std::size_t>(by_ai)};
}

}  // namespace

LineageOutline::LineageOutline(const SessionState& state, ArtifactId scope)
    : session_id_(state.id), scope_(std::move(scope)) {
    for (const Artifact* artifact : artifacts_in(state, {})) {
        for (const VersionRef& source : artifact->sources) sources_.insert(source.version_id);
    }
    add_new(state, true);
}

bool LineageOutline::follows(const SessionState& state, const ArtifactId& scope) const {
    return state.id == session_id_ && scope == scope_;
}

void LineageOutline::update(const SessionState& state) { add_new(state, false); }

void LineageOutline::set_open(std::size_t item, bool open) {
    items_[item].open = open;
    layout_ = lay_out(items_);
}

void LineageOutline::expand(std::size_t item) {
    for (auto around = items_[item].within; around; around = items_[*around].within) {
        if (!items_[*around].open) set_open(*around, true);
    }
}

std::optional<bool> LineageOutline::is_open(std::size_t item) const {
    return entries_[item].kind == OutlineEntry::Kind::version ? std::nullopt : std::optional(items_[item].open);
}

std::optional<std::size_t> LineageOutline::find(const AnyId& id) const {
    const auto found = item_of_.find(id);
    return found == item_of_.end() ? std::nullopt : std::optional(found->second);
}

void LineageOutline::add_new(const SessionState& state, bool collapsing) {
    for (const Artifact* artifact : artifacts_in(state, scope_)) {
        add_artifact(state, *artifact, collapsing);
        mark_chain(*artifact);
    }
    if (items_.size() != layout_.row_of.size()) layout_ = lay_out(items_);
}

void LineageOutline::add_artifact(const SessionState& state, const Artifact& artifact, bool collapsing) {
    const std::vector<Version>& versions = artifact.graph.versions();
    std::vector<std::size_t>& listed = version_items_[artifact.id];
    const auto list = [&](Item item) {
        listed.push_back(add({.owner = artifact.id, .first = listed.size()}, std::move(item)));
        item_of_[versions[listed.size() - 1].id] = listed.back();
    };
    if (listed.empty()) list(first_item(state, artifact));

    // A version that is listed far from its collection does not close along with it.
    const Item model{.first_lane = items_[listed.front()].first_lane,
                     .within = entries_.back().owner == artifact.id ? items_[listed.back()].within : std::nullopt};
    const std::vector<std::size_t> runs =
        collapsing ? collapsed_runs(artifact.graph, sources_) : std::vector<std::size_t>();
    while (listed.size() < versions.size()) {
        const std::size_t index = listed.size();
        Item item = model;
        for (const std::size_t parent : versions[index].parents) item.edges.push_back({listed[parent]});
        if (!collapsing || runs[index] == 0) {
            list(std::move(item));
            continue;
        }
        item.open = false;
        const std::size_t run = add(run_entry(artifact, index, runs[index]), std::move(item));
        while (listed.size() < index + runs[index]) list({{{items_.size() - 1}}, model.first_lane, run});
    }
}

/// Lists what the artifact came from, unless that is listed already: its sources, and its collection.
Item LineageOutline::first_item(const SessionState& state, const Artifact& artifact) {
    const Idea* idea = state.find_idea(artifact.id);
    Item item{.first_lane = idea != nullptr ? 1U : 0U};
    for (const VersionRef& source : artifact.sources) {
        if (!find(source.version_id)) {
            const std::size_t index = state.find_artifact(source.artifact_id)->graph.index_of(source.version_id);
            item_of_[source.version_id] = add({.owner = source.artifact_id, .first = index}, {.first_lane = 1});
        }
        item.edges.push_back({item_of_[source.version_id], EdgeKind::source});
    }
    if (idea == nullptr) return item;

    if (!find(idea->collection_id))
        item_of_[idea->collection_id] = add({.kind = OutlineEntry::Kind::collection, .owner = idea->collection_id}, {});
    item.within = item_of_[idea->collection_id];
    item.edges.push_back({*item.within, EdgeKind::member});
    return item;
}

std::size_t LineageOutline::add(OutlineEntry entry, Item item) {
    entry.level = item.within ? entries_[*item.within].level + 1 : 1;
    entry.introduces = entries_.empty() || entries_.back().owner != entry.owner;
    entries_.push_back(std::move(entry));
    items_.push_back(std::move(item));
    return items_.size() - 1;
}

void LineageOutline::mark_chain(const Artifact& artifact) {
    const std::vector<std::size_t>& listed = version_items_[artifact.id];
    const auto mark = [&](std::size_t item, bool leads) {
        entries_[item].leads_to_head = leads;
        // A run is listed just ahead of its first version.
        if (item > 0 && entries_[item - 1].kind == OutlineEntry::Kind::run) entries_[item - 1].leads_to_head = leads;
    };
    for (const std::size_t item : listed) mark(item, false);
    for (const std::size_t index : full_chain(artifact.graph).versions) mark(listed[index], true);
}

}  // namespace stemma::app
