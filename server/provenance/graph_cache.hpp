#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "provenance/project_graph.hpp"
#include "store/store.hpp"

namespace stemma {

/// What a question about the whole project needs of one session.
struct SessionDigest {
    Seq seq = 0;  ///< It holds while the log ends there.
    SessionOutline outline;
    std::map<ArtifactId, std::vector<Seq>> heads;  ///< The events that hold each document's text.
};

/// The graphs of stored sessions, derived without loading a session and brought up to date when they are asked for.
/// It checks nobody's rights. Thread-safe.
class GraphCache {
public:
    explicit GraphCache(Store& store) : store_(store) {}

    /// Reads the events that the builder lacks.
    void catch_up(const SessionId& id, ProvenanceBuilder& builder) const;
    /// `use` has the builder to itself, and may take the session's lock.
    void with_builder(const SessionId& id, const std::function<void(ProvenanceBuilder&)>& use);
    [[nodiscard]] std::shared_ptr<const SessionDigest> digest(const SessionId& id);

    /// Those of a project that `reader` may see, the newest first.
    [[nodiscard]] std::vector<SessionSummary> sessions(const Rights& reader, const ProjectId& project_id) const;
    [[nodiscard]] ProvenanceGraph of_project(const Rights& reader, const ProjectId& project_id);

private:
    struct Recent {
        SessionId id;
        std::mutex mutex;
        ProvenanceBuilder builder;
    };

    /// So that no erased text outlives its erasure here. The caller holds `mutex_`.
    void forget_after_erasure();

    Store& store_;
    std::mutex mutex_;  ///< Over the rest. Never held while the store is read.
    std::size_t erasures_ = 0;
    std::list<std::shared_ptr<Recent>> recent_;  ///< The last to be used comes first.
    std::map<SessionId, std::shared_ptr<const SessionDigest>> digests_;
};

}  // namespace stemma
