#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "provenance/graph.hpp"
#include "session/event.hpp"

namespace stemma {

/// A file of the project that the conversation's model read.
struct FileRead {
    std::string path;
    std::size_t line = 0;
    Seq seq = 0;  ///< It had been read by then.
    MessageId reply_id;
};

/// What ties a session to others. Each `seq` is of the event that says so.
struct SessionTies {
    struct Succession {
        NodeIndex decision = 0;
        Successor successor;
        Seq seq = 0;
    };

    SessionId forked_from;
    Seq fork_seq = 0;
    std::string feature_path;  ///< The one that it belongs to, or was handed off as.
    Seq feature_seq = 0;
    std::vector<Succession> successions;
    bool is_example = false;  ///< It is about no code of its project.
};

/// Derives a session's graph one event at a time. It keeps labels and no other text, and passes over whatever an
/// event names that the log never made, since an exported page holds only part of a log.
class ProvenanceBuilder {
public:
    void add(const Event& event);

    [[nodiscard]] const ProvenanceGraph& graph() const& { return graph_; }
    [[nodiscard]] ProvenanceGraph graph() && { return std::move(graph_); }
    /// `key` is the id of the message, version, decision and so on.
    [[nodiscard]] std::optional<NodeIndex> find(NodeKind kind, std::string_view key) const;
    [[nodiscard]] const std::vector<FileRead>& files_read() const { return files_read_; }
    [[nodiscard]] const SessionTies& ties() const { return ties_; }
    /// The events that hold an artifact's present text: a whole copy, and then the splices.
    [[nodiscard]] std::vector<Seq> head_events(const ArtifactId& id) const;
    /// Of the last event.
    [[nodiscard]] const Cursor& end() const { return end_; }

private:
    using MaybeNode = std::optional<NodeIndex>;

    struct ArtifactNodes {
        NodeIndex node = 0;
        NodeIndex head = 0;
        std::size_t versions = 0;
        bool is_combined = false;
        std::vector<NodeIndex> informed_by;  ///< In order: the decisions and cards that a version has been linked to.
        MaybeNode review;                    ///< The last.
        /// Those of the last verdict, with their whole descriptions.
        std::vector<std::pair<std::string, NodeIndex>> findings;
        std::vector<NodeIndex> sign_offs;  ///< Those that stand.
        MaybeNode sent_back_by;            ///< The request for changes that a plan's agent was given.
        MaybeNode handoff;                 ///< The last that its target took.
        MaybeNode checked_commit;
    };
    /// A model call, by the node of its reply or request.
    struct Job {
        MaybeNode node;
        Seq started = 0;
        std::vector<NodeIndex> findings;  ///< Those that its request quotes.
        std::vector<NodeIndex> given;     ///< The versions that it was given because they were named or pinned.
    };

    NodeIndex add_node(std::string_view key, ProvenanceNode node);
    void link(MaybeNode from, MaybeNode to, LinkKind kind);
    void set_fate(MaybeNode node, NodeFate fate);
    [[nodiscard]] ProvenanceNode& at(NodeIndex index) { return graph_.nodes[index]; }
    [[nodiscard]] ArtifactNodes* artifact(const ArtifactId& id);
    /// A node about a version, in its artifact's group.
    NodeIndex add_judgement(std::string_view key, ProvenanceNode node, const VersionRef& version);

    void on(const auto& /*payload*/) {}

    // builder_ties.cpp
    void on(const SessionCreated& created);
    void on(const FeatureSet& set);
    void on(const SessionImported& imported);
    void on(const SessionForked& forked);
    void on(const DecisionSuperseded& superseded);
    void on(const DecisionReinstated& reinstated);

    // builder_conversation.cpp
    void on(const MessageSent& sent);
    void on(const MessageWithdrawn& withdrawn);
    void on(const TurnStarted& started);
    void on(const ReplyEnded& reply);
    void on(const ToolCalled& called);
    void on(const ToolReturned& returned);
    void on(const DecisionsChanged& changed);
    void add_decision(const Decision& decision);
    void mark_card(NodeIndex decision, NodeStatus status);
    void note_reads(const ReplyEnded& reply, Seq started);
    void link_answer(NodeIndex message, const std::string& fingerprint);
    void add_question(NodeIndex reply, const ToolPart& part);

    // builder_versions.cpp
    void on(const TaskStarted& started);
    void on(const TaskEnded& ended);
    void on(const ContextGiven& given);
    void on(const CollectionCreated& created);
    void on(const IdeaCreated& created);
    void on(const IdeaMarked& marked);
    void on(const DocumentCreated& created);
    void on(const VersionAdded& added);
    void on(const HeadPlaced& placed);
    void add_artifact(NodeKind kind, const ArtifactId& id, const VersionRecord& version,
                      const std::vector<VersionRef>& sources);
    void add_version(ArtifactNodes& nodes, const VersionRecord& version);
    void link_grounds(ArtifactNodes& nodes, NodeIndex version, const Job& job);
    [[nodiscard]] Job job_of(const VersionRecord& version) const;
    [[nodiscard]] Actor writer_of(const Transform& transform) const;

    // builder_reviews.cpp
    void on(const CommentAdded& added);
    void on(const CommentResolved& resolved);
    void on(const CommentApplied& applied);
    void on(const CommentAnswered& answered);
    void on(const GateChanged& changed);
    void on(const SignedOff& signed_off);
    void on(const RequestOverridden& overridden);
    void on(const PlanAnswered& answered);
    void on(const PlanSubmitted& submitted);
    void on(const HandoffStarted& started);
    void on(const HandoffFailed& failed);
    void on(const SessionCompleted& completed);
    void on(const ImplementationChecked& checked);
    void on(const DeviationReported& reported);
    void on(const DeviationSettled& settled);
    void add_review(ArtifactNodes& nodes, const GateChanged& changed);
    MaybeNode add_commit(NodeIndex handoff, const std::string& commit, LinkKind kind);

    ProvenanceGraph graph_;
    std::unordered_map<std::string, NodeIndex> indices_;
    Cursor end_;
    /// What a new node takes from the event that is being added.
    ProvenanceNode stamp_;

    struct Waiting {
        ProvenanceNode node;
        std::string fingerprint;  ///< Of its text, to tell whether it is an option's label.
    };
    /// A message has no node until a turn takes it, after which it cannot be taken back.
    std::unordered_map<std::string, Waiting> waiting_;
    MaybeNode last_message_;                                  ///< A person's.
    std::vector<NodeIndex> replies_;                          ///< Those since.
    MaybeNode question_;                                      ///< While it awaits its answer.
    std::vector<std::pair<std::string, NodeIndex>> options_;  ///< Its options, by their labels' fingerprints.
    std::vector<NodeIndex> decisions_;                        ///< Those that have not been removed.
    std::unordered_map<NodeIndex, NodeIndex> cards_;          ///< For each decision on an option, that card.
    std::vector<FileRead> files_read_;
    std::vector<std::pair<std::string, FileRead>> reading_;  ///< The running turn's, by their calls' ids.
    bool has_logged_calls_ = false;                          ///< In the running turn.
    bool is_chat_ = false;                                   ///< The running turn.
    std::vector<NodeIndex> given_to_chat_;                   ///< It holds until the next record.
    SessionTies ties_;

    std::unordered_map<NodeIndex, NodeIndex> spliced_from_;  ///< For each version that is stored as a splice.
    std::unordered_map<std::string, ArtifactNodes> artifacts_;
    std::unordered_map<std::string, Job> jobs_;  ///< Running tasks, also by their collections, and a reply that writes.
    CollectionId collection_;                    ///< The newest.
    std::vector<std::string> running_reviews_;
    std::string handoff_commit_;  ///< Of the handoff that is under way.
};

/// One line of `text`, short enough for a node.
[[nodiscard]] std::string node_label(std::string_view text);

[[nodiscard]] NodeStatus status_of(DecisionKind kind);

}  // namespace stemma
