// Requests, ideas, documents and their versions.

#include <algorithm>

#include "provenance/builder.hpp"

namespace stemma {

void ProvenanceBuilder::on(const TaskStarted& started) {
    const Task& task = started.task;
    constexpr std::array writing{TaskKind::generate, TaskKind::edit, TaskKind::combine, TaskKind::expand};
    if (!std::ranges::contains(writing, task.kind)) return;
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
    if (task == jobs_.end()) task = jobs_.find(made.message_id);
    if (task != jobs_.end()) return task->second;
    const MaybeNode reply = find(NodeKind::message, made.message_id);
    return reply ? Job{reply, graph_.nodes[*reply].seq, {}, is_chat_ ? given_to_chat_ : std::vector<NodeIndex>()}
                 : Job{};
}

Actor ProvenanceBuilder::writer_of(const Transform& transform) const {
    if (transform.automatic) return {ActorKind::relay, ""};
    if (transform.type == Author::human || stamp_.by.kind == ActorKind::agent) return stamp_.by;
    return {ActorKind::model, transform.model};
}

void ProvenanceBuilder::on(const ContextGiven& given) {
    std::vector<NodeIndex> versions;
    for (const GivenItem& item : given.items) {
        const MaybeNode version = find(NodeKind::version, item.version_id);
        if (version && item.why != GivenWhy::always && item.as != GivenAs::left_out) versions.push_back(*version);
    }
    const MaybeNode reply = find(NodeKind::message, given.job_id);
    if (reply && is_chat_) {
        given_to_chat_ = std::move(versions);
    } else if (reply) {
        jobs_[given.job_id] = {.node = reply, .started = at(*reply).seq, .given = std::move(versions)};
    } else if (const auto task = jobs_.find(given.job_id); task != jobs_.end()) {
        task->second.given = std::move(versions);
    }
}

/// Each is linked once to an artifact, and reaches its later versions through their parents.
void ProvenanceBuilder::link_grounds(ArtifactNodes& nodes, NodeIndex version, const Job& job) {
    const auto link_once = [&](NodeIndex ground, LinkKind kind) {
        const auto place = std::ranges::lower_bound(nodes.informed_by, ground);
        if (place != nodes.informed_by.end() && *place == ground) return;
        nodes.informed_by.insert(place, ground);
        link(ground, version, kind);
    };
    for (const NodeIndex given : job.given) {
        if (at(given).group != nodes.node) link_once(given, LinkKind::given);
    }
    if (!job.node || at(nodes.node).kind != NodeKind::document) return;
    for (const NodeIndex decision : decisions_) {
        const ProvenanceNode& node = at(decision);
        const bool is_own = node.by.kind == ActorKind::model && node.opens.message_id == at(*job.node).opens.message_id;
        if (node.fate == NodeFate::stands && (node.seq < job.started || is_own))
            link_once(decision, LinkKind::informed);
    }
}

std::vector<Seq> ProvenanceBuilder::head_events(const ArtifactId& id) const {
    const auto nodes = artifacts_.find(id);
    if (nodes == artifacts_.end()) return {};
    std::vector<Seq> seqs{graph_.nodes[nodes->second.head].seq};
    for (auto base = spliced_from_.find(nodes->second.head); base != spliced_from_.end();
         base = spliced_from_.find(base->second))
        seqs.insert(seqs.begin(), graph_.nodes[base->second].seq);
    return seqs;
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
    link_grounds(nodes, added, job);
    const MaybeNode base =
        version.splice && !version.parents.empty() ? find(NodeKind::version, version.parents[0]) : std::nullopt;
    if (base && *base < added) spliced_from_[added] = *base;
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
        ArtifactNodes* card = artifact(source.artifact_id);
        if (card == nullptr || kind != NodeKind::idea || at(card->node).kind != NodeKind::idea) continue;
        card->is_combined = true;
        if (at(card->node).fate == NodeFate::stands) set_fate(card->node, NodeFate::combined);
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
