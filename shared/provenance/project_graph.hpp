#pragma once

#include <memory>
#include <span>
#include <string>

#include "provenance/builder.hpp"

namespace stemma {

/// A session's decisions, documents, handoffs and commits. A version's edges have become its document's.
struct SessionOutline {
    ProvenanceGraph graph;
    SessionTies ties;  ///< Its indices are those of `graph`.
};

[[nodiscard]] SessionOutline outline_session(const ProvenanceBuilder& builder);

struct OutlinedSession {
    SessionId id;
    std::string topic;
    std::string author;
    Timestamp created_at = 0;
    std::shared_ptr<const SessionOutline> outline;
};

/// `sessions` are those that the reader may see, the oldest first, and a tie to any other leaves no trace. The id of a
/// session's part starts with the session's, since a fork shares ids with its origin. An edge's `seq` is in the log
/// of its `from` if it is `superseded`, and otherwise in that of its `to`.
[[nodiscard]] ProvenanceGraph project_graph(std::span<const OutlinedSession> sessions);

}  // namespace stemma
