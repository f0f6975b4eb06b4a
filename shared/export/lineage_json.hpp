#pragma once

#include "base/json.hpp"
#include "session/state.hpp"
#include "text/sink.hpp"

namespace stemma {

/// A version's transform, with who made it and when.
[[nodiscard]] Json transform_to_json(const Version& version);

/// `{head, conflicts, sources, versions}`, with every text whole. It holds one version's text at a time, and gives
/// false if `write` has stopped it.
bool write_lineage_json(const Artifact& artifact, const EventReader& log, const TextSink& write);

/// `{session_id, topic, collections, ideas, documents}`, the last two as lists of the above.
bool write_lineage_json(const SessionState& session, const EventReader& log, const TextSink& write);

}  // namespace stemma
