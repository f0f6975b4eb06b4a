#include "lineage/graph.hpp"

#include <ranges>
#include <utility>

namespace stemma {

void VersionGraph::add(const VersionRecord& record, Seq seq, Timestamp at, const std::string& actor) {
    Version version{.id = record.id,
                    .seq = seq,
                    .title = record.title,
                    .fingerprint = record.fingerprint,
                    .transform = record.transform,
                    .at = at,
                    .author = record.transform.model.empty() ? actor : record.transform.model};
    for (const VersionId& parent : record.parents) version.parents.push_back(index_of(parent));
    version.turns_down = record.transform.name == "merge" && version.parents.size() > 1 &&
                         versions_[version.parents.front()].fingerprint == version.fingerprint;
    for (const std::size_t parent : version.parents) {
        if (!version.turns_down || parent == version.parents.front())
            version.status = version.status | versions_[parent].status;
        edges_.push_back({static_cast<std::uint32_t>(versions_.size()), static_cast<std::uint32_t>(parent)});
    }
    if (version.is_edit()) {
        version.status = version.status |
                         (record.transform.type == Author::human ? EditStatus::user_edited : EditStatus::ai_enhanced);
    }
    if (record.splice) version.splice_depth = versions_[version.parents.at(0)].splice_depth + 1;
    indices_.emplace(record.id, versions_.size());
    versions_.push_back(std::move(version));
}

void VersionGraph::set_unresolved(const VersionId& id, bool unresolved) {
    if (std::exchange(versions_[index_of(id)].unresolved, unresolved) != unresolved)
        unresolved ? ++unresolved_ : --unresolved_;
}

const Version* VersionGraph::find(const VersionId& id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? nullptr : &versions_[found->second];
}

std::vector<bool> VersionGraph::ancestry(const VersionId& id) const {
    std::vector<bool> reached(versions_.size());
    reached[index_of(id)] = true;
    for (const Edge& edge : edges_ | std::views::reverse) {
        if (reached[edge.child]) reached[edge.parent] = true;
    }
    return reached;
}

const Version& VersionGraph::common_ancestor(const VersionId& one, const VersionId& other) const {
    const std::vector<bool> of_one = ancestry(one);
    const std::vector<bool> of_other = ancestry(other);
    std::size_t index = versions_.size() - 1;
    while (index > 0 && !(of_one[index] && of_other[index])) --index;
    return versions_[index];
}

std::vector<bool> VersionGraph::taken_by_head() const {
    std::vector<bool> leads_to_head(versions_.size());
    leads_to_head[head_] = true;
    for (const Edge& edge : edges_ | std::views::reverse) {
        if (!leads_to_head[edge.child]) continue;
        const Version& child = versions_[edge.child];
        leads_to_head[child.turns_down ? child.parents.front() : edge.parent] = true;
    }
    return leads_to_head;
}

std::vector<const Version*> VersionGraph::edit_history() const {
    const std::vector<bool> leads_to_head = taken_by_head();
    std::vector<const Version*> edits;
    for (std::size_t i = 0; i <= head_; ++i) {
        if (leads_to_head[i] && versions_[i].is_edit()) edits.push_back(&versions_[i]);
    }
    return edits;
}

std::vector<VersionId> VersionGraph::conflicts() const {
    if (unresolved_ == 0) return {};
    std::vector<bool> continued(versions_.size());
    for (const Version& version : versions_) {
        if (!version.unresolved) continue;
        for (const std::size_t parent : version.parents) continued[parent] = true;
    }
    std::vector<VersionId> tips;
    for (std::size_t i = 0; i < versions_.size(); ++i) {
        if (versions_[i].unresolved && !continued[i]) tips.push_back(versions_[i].id);
    }
    return tips;
}

Content read_content(const VersionGraph& graph, const Version& version, const VersionReader& read) {
    std::vector<Splice> splices;
    const Version* source = &version;
    for (; source->splice_depth > 0; source = &graph.versions()[source->parents.front()]) {
        splices.push_back(read(source->seq).splice.value());
    }
    Content content{version.title, read(source->seq).body};
    for (const Splice& splice : splices | std::views::reverse) apply_splice(content.body, splice);
    return content;
}

}  // namespace stemma
