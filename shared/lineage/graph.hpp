#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/id.hpp"
#include "base/time.hpp"
#include "lineage/version.hpp"

namespace stemma {

/// A version's place in its graph. Its text stays in the log, at `seq`.
struct Version {
    VersionId id;
    Seq seq = 0;
    std::vector<std::size_t> parents;  ///< Indices in the graph, each lower than this version's own.
    std::string title;
    Fingerprint fingerprint;
    Transform transform;
    Timestamp at = 0;
    std::string author;  ///< The person's or the model's name.
    EditStatus status = EditStatus::original;
    std::size_t splice_depth = 0;  ///< How many splices lie between this body and a whole copy.
    bool unresolved = false;       ///< On a branch that conflicts with the head, until a person resolves it.
    bool turns_down = false;       ///< A merge that keeps its first parent as it is, and takes nothing from the other.

    /// False for a first version, for an automatic merge and for one that takes nothing.
    [[nodiscard]] bool is_edit() const { return !parents.empty() && !transform.automatic && !turns_down; }
};

/// The family tree of one artifact. Versions are in log order, so parents come before their children.
class VersionGraph {
public:
    /// The record's parents must be in the graph.
    void add(const VersionRecord& record, Seq seq, Timestamp at, const std::string& actor);
    void set_head(const VersionId& id) { head_ = index_of(id); }
    void set_unresolved(const VersionId& id, bool unresolved);
    /// For a version whose words are not those of the person who made it.
    void credit(const VersionId& id, const std::string& author) { versions_[index_of(id)].author = author; }

    [[nodiscard]] const std::vector<Version>& versions() const { return versions_; }
    [[nodiscard]] const Version& head() const { return versions_[head_]; }
    [[nodiscard]] const Version* find(const VersionId& id) const;
    [[nodiscard]] const Version& at(const VersionId& id) const { return versions_[index_of(id)]; }
    [[nodiscard]] std::size_t index_of(const VersionId& id) const { return indices_.at(id); }

    /// For each index, whether that version is `id` or one of its ancestors.
    [[nodiscard]] std::vector<bool> ancestry(const VersionId& id) const;

    /// The newest version from which both descend.
    [[nodiscard]] const Version& common_ancestor(const VersionId& one, const VersionId& other) const;

    /// For each version, whether the head has taken anything from it.
    [[nodiscard]] std::vector<bool> taken_by_head() const;

    /// The edits that lead to the head, the oldest first.
    [[nodiscard]] std::vector<const Version*> edit_history() const;

    /// The newest version of each unresolved branch.
    [[nodiscard]] std::vector<VersionId> conflicts() const;

private:
    struct Edge {
        std::uint32_t child = 0;
        std::uint32_t parent = 0;
    };

    std::vector<Version> versions_;
    /// The versions' parents again, in log order and packed, so that a walk of a large graph stays in the cache.
    std::vector<Edge> edges_;
    std::unordered_map<VersionId, std::size_t> indices_;
    std::size_t head_ = 0;
    std::size_t unresolved_ = 0;
};

/// Fetches the version that the log holds at a sequence number.
using VersionReader = std::function<VersionRecord(Seq)>;

[[nodiscard]] Content read_content(const VersionGraph& graph, const Version& version, const VersionReader& read);

}  // namespace stemma
