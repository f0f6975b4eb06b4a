#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"
#include "base/json.hpp"
#include "base/time.hpp"
#include "session/actor.hpp"

// What led to what, as the log tells it. No model is asked, and nothing is inferred from resemblance.
namespace stemma {

struct Event;

enum class NodeKind : std::uint8_t {
    message,  ///< A person's, or the model's reply.
    question,
    option,
    decision,
    request,  ///< What a person asked of the model with a button. It has no label if they added no words.
    idea,
    document,
    version,
    comment,
    review,
    finding,
    sign_off,
    handoff,
    commit,
    deviation,
    fork,     ///< Where this session left the one that it was copied from.
    session,  ///< Only in a project's graph.
};
constexpr auto names_of(NodeKind /*unused*/) {
    return std::array{"message",  "question", "option",    "decision", "request", "idea",
                      "document", "version",  "comment",   "review",   "finding", "sign_off",
                      "handoff",  "commit",   "deviation", "fork",     "session"};
}

/// What a node says, beside its label.
enum class NodeStatus : std::uint8_t {
    none,
    chosen,    ///< A decision, an option that was taken, or a card that was.
    rejected,  ///< The same three.
    assumed,
    passed,   ///< A review, an approval, or a handoff that its target took.
    blocked,  ///< A review, a blocker, or a request for changes.
    skipped,
    failed,
    current,  ///< The version that is its artifact's head.
};
constexpr auto names_of(NodeStatus /*unused*/) {
    return std::array{"none", "chosen", "rejected", "assumed", "passed", "blocked", "skipped", "failed", "current"};
}

/// What has become of a node since.
enum class NodeFate : std::uint8_t {
    stands,
    superseded,  ///< A decision.
    removed,     ///< A decision.
    hidden,      ///< An idea.
    combined,    ///< An idea.
    replaced,    ///< A regenerated reply, or a sign-off.
    dismissed,   ///< A finding, a deviation, or a request for changes.
    resolved,    ///< A comment, a finding or a deviation.
};
constexpr auto names_of(NodeFate /*unused*/) {
    return std::array{"stands", "superseded", "removed", "hidden", "combined", "replaced", "dismissed", "resolved"};
}

enum class LinkKind : std::uint8_t {
    followed,    ///< Only came before: one turn and the next, or a review and a sign-off.
    asked,       ///< A message and its reply; a reply and its question; a comment or finding and a request.
    offered,     ///< A question and an option.
    answered,    ///< An option or a question and the message; a comment, finding or sign-off and the version.
    settled,     ///< A message, a card or a deviation, and a decision.
    informed,    ///< A decision and the first version of each document that a model wrote under it.
    given,       ///< A version that the model was given, and the version that it wrote.
    wrote,       ///< A reply or a request, and an idea, a document or a version.
    source,      ///< A card's version, and the idea or document that was made of it.
    began,       ///< An idea or a document, and its first version.
    revised,     ///< A version and its child.
    judged,      ///< A version, and a comment, review or sign-off.
    found,       ///< A review and a finding; a handoff or commit and a deviation.
    fixed,       ///< A finding, and the version in which a review no longer found it.
    cleared,     ///< A review or an approval, and the handoff.
    handed_off,  ///< A version or a decision, and the handoff that carried it.
    pinned,      ///< A handoff, and the commit that was checked out at it.
    built,       ///< A handoff, and a commit that was checked against it.
    superseded,  ///< A decision or a session, and the one that takes its place.
    forked,      ///< A message and the fork; a session and its fork.
    continued,   ///< A session, and the next one on the same feature.
    holds,       ///< A session, and a part of its outline.
};
constexpr auto names_of(LinkKind /*unused*/) {
    return std::array{"followed", "asked", "offered",    "answered", "settled",   "informed", "given",   "wrote",
                      "source",   "began", "revised",    "judged",   "found",     "fixed",    "cleared", "handed_off",
                      "pinned",   "built", "superseded", "forked",   "continued", "holds"};
}

/// A node's place in `ProvenanceGraph::nodes`.
using NodeIndex = std::uint32_t;

/// What a node opens. Only the members that apply are set.
struct NodeTarget {
    SessionId session_id;
    MessageId message_id;  ///< For a question or an option, the reply that asked: a fork there can take another.
    ArtifactId artifact_id;
    VersionId version_id;
    AnyId item_id;  ///< Of a decision, a comment, a handoff or a deviation; a commit's hash.

    bool operator==(const NodeTarget&) const = default;
};

struct ProvenanceNode {
    std::string id;  ///< It stays the same as the log grows.
    NodeKind kind = NodeKind::message;
    std::string label;  ///< One line, in the words of the log. Empty where it has none, as for a fork.
    NodeStatus status = NodeStatus::none;
    NodeFate fate = NodeFate::stands;
    std::size_t number = 0;  ///< Of a version, or of the version that was judged, from 1.
    Seq seq = 0;             ///< Of the event that made it.
    Timestamp at = 0;
    Actor by;  ///< The relay for an automatic merge. A reviewer's name is not logged.
    NodeTarget opens;
    /// The earlier node that it folds into: an idea, a document, the start of a turn, or a session. That has none.
    std::optional<NodeIndex> group;

    bool operator==(const ProvenanceNode& other) const;
};

struct ProvenanceEdge {
    NodeIndex from = 0;  ///< The cause. It is always less than `to`, so there is no cycle.
    NodeIndex to = 0;
    LinkKind kind = LinkKind::followed;
    Seq seq = 0;  ///< Of the event that it rests on.

    bool operator==(const ProvenanceEdge&) const = default;
};

/// Nodes are in the order in which they came to be. A longer log adds nodes at the end, and moves none.
struct ProvenanceGraph {
    std::vector<ProvenanceNode> nodes;
    std::vector<ProvenanceEdge> edges;

    bool operator==(const ProvenanceGraph&) const = default;
};

/// A session's graph, in linear time. `ProvenanceBuilder` does the same for a log that grows.
[[nodiscard]] ProvenanceGraph derive(std::span<const Event> log);

/// "version:ID"
[[nodiscard]] std::string node_id(NodeKind kind, std::string_view key);

/// Without its `group`.
[[nodiscard]] Json node_to_json(const ProvenanceNode& node);

/// `{nodes, edges}`: the nodes from `begin` to `end`, and the edges that lead to them.
[[nodiscard]] Json graph_to_json(const ProvenanceGraph& graph, std::size_t begin, std::size_t end);

/// Joins such pages, in order. It leaves out what it does not know, and edges that lack an end or point back.
[[nodiscard]] ProvenanceGraph graph_from_json(std::span<const Json> pages);

}  // namespace stemma
