// Comments, reviews, sign-offs, handoffs, and what was built from them.

#include <algorithm>
#include <utility>

#include "provenance/builder.hpp"

namespace stemma {
namespace {

NodeStatus review_status(const Gate& gate) {
    if (gate.state == GateState::skipped) return NodeStatus::skipped;
    if (!gate.failure.empty() || gate.state == GateState::unavailable) return NodeStatus::failed;
    return gate.state == GateState::passed ? NodeStatus::passed : NodeStatus::blocked;
}

std::optional<NodeIndex> described_as(const std::vector<std::pair<std::string, NodeIndex>>& findings,
                                      const Issue& issue) {
    for (const auto& [description, node] : findings) {
        if (description == issue.description) return node;
    }
    return std::nullopt;
}

}  // namespace

void ProvenanceBuilder::on(const CommentAdded& added) {
    const std::string label = node_label(added.text);
    add_judgement(added.comment_id,
                  {.kind = NodeKind::comment,
                   .label = label.empty() ? node_label(added.replacement.value_or("")) : label,
                   .opens = {.item_id = added.comment_id}},
                  {added.artifact_id, added.version_id});
}

void ProvenanceBuilder::on(const CommentResolved& resolved) {
    set_fate(find(NodeKind::comment, resolved.comment_id), resolved.resolved ? NodeFate::resolved : NodeFate::stands);
}

void ProvenanceBuilder::on(const CommentApplied& applied) {
    const MaybeNode comment = find(NodeKind::comment, applied.comment_id);
    const MaybeNode version = find(NodeKind::version, applied.version_id);
    if (comment && version) at(*version).by = at(*comment).by;
    link(comment, version, LinkKind::answered);
    set_fate(comment, NodeFate::resolved);
}

void ProvenanceBuilder::on(const CommentAnswered& answered) {
    link(find(NodeKind::comment, answered.comment_id), find(NodeKind::version, answered.version_id),
         LinkKind::answered);
}

void ProvenanceBuilder::add_review(ArtifactNodes& nodes, const GateChanged& changed) {
    const Gate& gate = changed.gate;
    const NodeStatus status = review_status(gate);
    const bool has_verdict = status == NodeStatus::passed || status == NodeStatus::blocked;
    ProvenanceNode node{
        .kind = NodeKind::review, .label = has_verdict ? node_label(gate.summary) : "", .status = status};
    if (status != NodeStatus::skipped) node.by = {ActorKind::model, ""};
    const NodeIndex review = add_judgement(status == NodeStatus::skipped ? ReviewId() : gate.review_id, std::move(node),
                                           {changed.artifact_id, gate.version_id});
    nodes.review = review;
    if (status == NodeStatus::skipped) return;

    if (has_verdict) {
        for (const Issue& issue : gate.fixed) {
            const MaybeNode finding = described_as(nodes.findings, issue);
            if (!finding || at(*finding).fate != NodeFate::stands) continue;
            set_fate(finding, NodeFate::resolved);
            link(finding, find(NodeKind::version, gate.version_id), LinkKind::fixed);
        }
        nodes.findings.clear();
    }
    const std::string key = at(review).id.substr(node_id(NodeKind::review, "").size());
    for (std::size_t number = 0; const Issue& issue : gate.issues) {
        ++number;
        // A review that failed still lists what was known before it.
        if (!has_verdict && described_as(nodes.findings, issue)) continue;
        const NodeIndex finding =
            add_node(key + ":" + std::to_string(number),
                     {.kind = NodeKind::finding,
                      .label = node_label(issue.description),
                      .status = issue.severity == Severity::blocker ? NodeStatus::blocked : NodeStatus::none,
                      .number = at(review).number,
                      .by = {issue.source == FindingSource::code ? ActorKind::relay : ActorKind::model, ""},
                      .opens = at(review).opens,
                      .group = nodes.node});
        link(review, finding, LinkKind::found);
        nodes.findings.emplace_back(issue.description, finding);
    }
}

void ProvenanceBuilder::on(const GateChanged& changed) {
    const Gate& gate = changed.gate;
    ArtifactNodes* nodes = artifact(changed.artifact_id);
    if (nodes == nullptr) return;
    if (gate.state == GateState::reviewing) return running_reviews_.push_back(gate.review_id);

    const bool has_ended = std::erase(running_reviews_, gate.review_id) > 0;
    const auto is_known = [&](const Issue& issue) { return described_as(nodes->findings, issue).has_value(); };
    // An exported page and a fork can hold a verdict without its start.
    const bool is_news = !nodes->review || !std::ranges::all_of(gate.issues, is_known);
    const bool is_skipped_already = nodes->review && at(*nodes->review).status == NodeStatus::skipped &&
                                    at(*nodes->review).opens.version_id == gate.version_id;
    if (gate.state == GateState::skipped ? !is_skipped_already
                                         : gate.state != GateState::unreviewed && (has_ended || is_news))
        add_review(*nodes, changed);
    for (const Issue& issue : gate.issues) {
        if (!issue.dismissal.empty()) set_fate(described_as(nodes->findings, issue), NodeFate::dismissed);
    }
}

void ProvenanceBuilder::on(const SignedOff& signed_off) {
    ArtifactNodes* nodes = artifact(signed_off.artifact_id);
    if (nodes == nullptr) return;
    std::erase_if(nodes->sign_offs, [&](NodeIndex earlier) {
        const bool is_replaced = account_in(at(earlier).by.name) == account_in(stamp_.by.name);
        if (is_replaced) set_fate(earlier, NodeFate::replaced);
        return is_replaced;
    });
    if (signed_off.verdict == SignOffVerdict::withdraw) return;
    const NodeIndex added = add_judgement(
        "",
        {.kind = NodeKind::sign_off,
         .label = node_label(signed_off.text),
         .status = signed_off.verdict == SignOffVerdict::approve ? NodeStatus::passed : NodeStatus::blocked},
        {signed_off.artifact_id, signed_off.version_id});
    nodes->sign_offs.push_back(added);
    if (nodes->review && at(*nodes->review).opens.version_id == signed_off.version_id)
        link(nodes->review, added, LinkKind::followed);
}

void ProvenanceBuilder::on(const RequestOverridden& overridden) {
    const ArtifactNodes* nodes = artifact(overridden.artifact_id);
    if (nodes == nullptr) return;
    for (const NodeIndex each : nodes->sign_offs) {
        if (at(each).status == NodeStatus::blocked && account_in(at(each).by.name) == account_in(overridden.requester))
            set_fate(each, NodeFate::dismissed);
    }
}

void ProvenanceBuilder::on(const PlanAnswered& answered) {
    ArtifactNodes* nodes = artifact(answered.artifact_id);
    if (nodes != nullptr && !answered.is_approved && !nodes->sign_offs.empty())
        nodes->sent_back_by = nodes->sign_offs.back();
}

void ProvenanceBuilder::on(const PlanSubmitted& submitted) {
    if (ArtifactNodes* nodes = artifact(submitted.artifact_id))
        link(std::exchange(nodes->sent_back_by, {}), find(NodeKind::version, submitted.version_id), LinkKind::answered);
}

void ProvenanceBuilder::on(const HandoffStarted& started) {
    const Handoff& handoff = started.handoff;
    const ArtifactNodes* nodes = artifact(handoff.artifact_id);
    if (nodes == nullptr) return;
    const NodeIndex added =
        add_judgement(handoff.handoff_id,
                      {.kind = NodeKind::handoff,
                       .label = handoff.issue.title.empty() ? at(nodes->node).label : node_label(handoff.issue.title),
                       .opens = {.item_id = handoff.handoff_id}},
                      {handoff.artifact_id, handoff.version_id});
    const MaybeNode verdict = find(NodeKind::review, handoff.gate.review_id);
    const bool was_skipped = handoff.gate.state == GateState::skipped;
    if (!was_skipped || (nodes->review && at(*nodes->review).status == NodeStatus::skipped))
        link(was_skipped ? nodes->review : verdict, added, LinkKind::cleared);
    for (const NodeIndex each : nodes->sign_offs) {
        const auto is_this = [&](const SignOffNote& note) {
            return note.is_current && !note.is_replaced && note.author == at(each).by.name;
        };
        if (at(each).status == NodeStatus::passed && handoff.discussion &&
            std::ranges::any_of(handoff.discussion->sign_offs, is_this))
            link(each, added, LinkKind::cleared);
    }
    for (const Decision& decision : handoff.decisions)
        link(find(NodeKind::decision, decision.id), added, LinkKind::handed_off);
    handoff_commit_ = handoff.base ? handoff.base->commit : "";
}

void ProvenanceBuilder::on(const HandoffFailed& failed) {
    if (const MaybeNode node = find(NodeKind::handoff, failed.handoff_id)) at(*node).status = NodeStatus::failed;
}

ProvenanceBuilder::MaybeNode ProvenanceBuilder::add_commit(NodeIndex handoff, const std::string& commit,
                                                           LinkKind kind) {
    if (commit.empty()) return std::nullopt;
    const std::string key = at(handoff).opens.item_id + ":" + commit;
    if (const MaybeNode known = find(NodeKind::commit, key)) return known;
    const NodeIndex added = add_node(key, {.kind = NodeKind::commit,
                                           .label = node_label(short_commit(commit)),
                                           .by = {ActorKind::relay, ""},
                                           .opens = {.artifact_id = at(handoff).opens.artifact_id, .item_id = commit},
                                           .group = at(handoff).group});
    link(handoff, added, kind);
    return added;
}

void ProvenanceBuilder::on(const SessionCompleted& completed) {
    const MaybeNode handoff = find(NodeKind::handoff, completed.handoff_id);
    if (!handoff) return;
    at(*handoff).status = NodeStatus::passed;
    if (!completed.feature_path.empty()) on(FeatureSet{completed.feature_path});
    if (ArtifactNodes* nodes = artifact(at(*handoff).opens.artifact_id)) nodes->handoff = handoff;
    add_commit(*handoff, std::exchange(handoff_commit_, {}), LinkKind::pinned);
}

void ProvenanceBuilder::on(const ImplementationChecked& checked) {
    ArtifactNodes* nodes = artifact(checked.artifact_id);
    if (nodes != nullptr && nodes->handoff)
        nodes->checked_commit = add_commit(*nodes->handoff, checked.check.commit, LinkKind::built);
}

void ProvenanceBuilder::on(const DeviationReported& reported) {
    const ArtifactNodes* nodes = artifact(reported.artifact_id);
    if (nodes == nullptr) return;
    const NodeIndex added = add_node(reported.deviation_id,
                                     {.kind = NodeKind::deviation,
                                      .label = node_label(reported.report.description),
                                      .by = reported.model ? Actor{ActorKind::model, *reported.model} : stamp_.by,
                                      .opens = {.artifact_id = reported.artifact_id, .item_id = reported.deviation_id},
                                      .group = nodes->node});
    link(reported.model && nodes->checked_commit ? nodes->checked_commit : nodes->handoff, added, LinkKind::found);
}

void ProvenanceBuilder::on(const DeviationSettled& settled) {
    const MaybeNode deviation = find(NodeKind::deviation, settled.deviation_id);
    const NodeFate fate = settled.state == DeviationState::refused ? NodeFate::dismissed : NodeFate::resolved;
    set_fate(deviation, settled.state == DeviationState::open ? NodeFate::stands : fate);
    link(deviation, find(NodeKind::decision, settled.decision_id), LinkKind::settled);
}

}  // namespace stemma
