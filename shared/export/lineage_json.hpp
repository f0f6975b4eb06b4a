#pragma once

#include "base/json.hpp"
#include "export/pieces.hpp"

namespace stemma {

/// A version's transform, with who made it and when.
[[nodiscard]] Json transform_to_json(const Version& version);

/// `{head, conflicts, sources, versions}`, with every text whole. It holds one version's text at a time.
Steps write_lineage_json(const Artifact& artifact, const EventReader& log, std::string& out);

/// `{session_id, topic, collections, ideas, documents}`, the last two as lists of the above.
Steps write_lineage_json(const SessionState& session, const EventReader& log, std::string& out);

}  // namespace stemma
