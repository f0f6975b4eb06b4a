// Requests, ideas, documents and their versions.

#include <algorithm>

#include "provenance/builder.hpp"

namespace stemma {

void ProvenanceBuilder::on(const TaskStarted& started) {
    const Task& task = started.task;
    if (task.kind == TaskKind::propose_merge || task.kind == TaskKind::draft_spec ||
        task.kind == TaskKind::check_implementation)
        return;
    Job job{.node = find(NodeKind::message, task.message_id), .started = stamp_.seq};
    if (task.message_id.empty()) {
        ProvenanceNode node{.kind = NodeKind::request, .label = node_label(task.requirements)};
        const ArtifactNodes* edited = nullptr;
        if (!task.inputs.empty()) {
            node.opens = {.artifact_id = task.inputs[0].artifact_id, .version_id = task.inputs[0].version_id};
            if (task.kind == TaskKind::edit) edited = artifact(task.inputs[0].artifact_id);
        }
        if (edited != nullptr) {
            node.group = edited->node;
            // The button that has findings fixed quotes each of them whole.
            for (const auto& [description, finding] : edited->findings) {
                if (!description.empty() && task.requirements.contains(description)) job.findings.push_back(finding);
            }
        }
        job.node = add_node(task.id, std::move(node));
        for (const NodeIndex finding : job.findings) link(finding, job.node, LinkKind::asked);
        for (const CommentId& id : task.comment_ids) link(find(NodeKind::comment, id), job.node, LinkKind::asked);
    }
    jobs_[collection_id_of(task.id)] = job;
    jobs_[task.id] = std::move(job);
}

void ProvenanceBuilder::on(const TaskEnded& ended) {
    jobs_.erase(ended.task_id);
    jobs_.erase(collection_id_of(ended.task_id));
    const MaybeNode request = find(NodeKind::request, ended.task_id);
    if (request && ended.error) at(*request).status = NodeStatus::failed;
}

/// A task's version has the task's id, and its ideas are in the task's collection.
ProvenanceBuilder::Job ProvenanceBuilder::job_of(const VersionRecord& version) const {
    const Transform& made = version.transform;
    if (made.type != Author::llm || made.automatic) return {};
    auto task = jobs_.find(version.id);
    if (task == jobs_.end() && version.parents.empty()) task = jobs_.find(collection_);
    if (task != jobs_.end()) return task->second;
    const MaybeNode reply = find(NodeKind::message, made.message_id);
    return reply ? Job{reply, graph_.nodes[*reply].seq} : Job{};
}

Actor ProvenanceBuilder::writer_of(const Transform& transform) const {
    if (transform.automatic) return {ActorKind::relay, ""};
    if (transform.type == Author::human || stamp_.by.kind == ActorKind::agent) return stamp_.by;
    return {ActorKind::model, transform.model};
}

void ProvenanceBuilder::link_decisions(ArtifactNodes& nodes, NodeIndex version, const Job& job) {
    if (!job.node || at(nodes.node).kind != NodeKind::document) return;
    for (const NodeIndex decision : decisions_) {
        const ProvenanceNode& node = at(decision);
        const bool is_own = node.by.kind == ActorKind::model && node.opens.message_id == at(*job.node).opens.message_id;
        if (node.fate != NodeFate::stands || (node.seq > job.started && !is_own)) continue;
        const auto place = std::ranges::lower_bound(nodes.informed_by, decision);
        if (place != nodes.informed_by.end() && *place == decision) continue;
        nodes.informed_by.insert(place, decision);
        link(decision, version, LinkKind::informed);
    }
}

void ProvenanceBuilder::add_version(ArtifactNodes& nodes, const VersionRecord& version) {
    const NodeIndex added =
        add_node(version.id, {.kind = NodeKind::version,
                              .label = node_label(version.title),
                              .number = ++nodes.versions,
                              .by = writer_of(version.transform),
                              .opens = {.artifact_id = at(nodes.node).opens.artifact_id, .version_id = version.id},
                              .group = nodes.node});
    for (const VersionId& parent : version.parents) link(find(NodeKind::version, parent), added, LinkKind::revised);
    const Job job = job_of(version);
    link(job.node, added, LinkKind::wrote);
    for (const NodeIndex finding : job.findings) link(finding, added, LinkKind::answered);
    link_decisions(nodes, added, job);
}

void ProvenanceBuilder::add_artifact(NodeKind kind, const ArtifactId& id, const VersionRecord& version,
                                     const std::vector<VersionRef>& sources) {
    const NodeIndex added = add_node(id, {.kind = kind,
                                          .label = node_label(version.title),
                                          .by = writer_of(version.transform),
                                          .opens = {.artifact_id = id}});
    link(job_of(version).node, added, LinkKind::wrote);
    for (const VersionRef& source : sources) {
        link(find(NodeKind::version, source.version_id), added, LinkKind::source);
        const MaybeNode card = find(NodeKind::idea, source.artifact_id);
        if (kind == NodeKind::idea && card && at(*card).fate == NodeFate::stands) set_fate(card, NodeFate::combined);
        if (ArtifactNodes* nodes = artifact(source.artifact_id)) nodes->is_combined |= kind == NodeKind::idea;
    }
    ArtifactNodes& nodes = artifacts_[id] = {.node = added, .head = added + 1};
    add_version(nodes, version);
    at(nodes.head).status = NodeStatus::current;
    link(added, nodes.head, LinkKind::began);
}

void ProvenanceBuilder::on(const CollectionCreated& created) { collection_ = created.id; }

void ProvenanceBuilder::on(const IdeaCreated& created) {
    add_artifact(NodeKind::idea, created.id, created.version, created.sources);
}

void ProvenanceBuilder::on(const DocumentCreated& created) {
    collection_.clear();
    add_artifact(NodeKind::document, created.id, created.version, created.sources);
}

void ProvenanceBuilder::on(const IdeaMarked& marked) {
    const ArtifactNodes* nodes = artifact(marked.artifact_id);
    if (nodes == nullptr) return;
    const NodeFate shown = nodes->is_combined ? NodeFate::combined : NodeFate::stands;
    set_fate(nodes->node, marked.hidden ? NodeFate::hidden : shown);
}

void ProvenanceBuilder::on(const VersionAdded& added) {
    if (ArtifactNodes* nodes = artifact(added.artifact_id)) add_version(*nodes, added.version);
}

void ProvenanceBuilder::on(const HeadPlaced& placed) {
    ArtifactNodes* nodes = artifact(placed.artifact_id);
    const MaybeNode head = find(NodeKind::version, placed.head);
    if (nodes == nullptr || !head) return;
    at(nodes->head).status = NodeStatus::none;
    nodes->head = *head;
    at(*head).status = NodeStatus::current;
    at(nodes->node).label = at(*head).label;
}

}  // namespace stemma
