#pragma once

#include "provenance/builder.hpp"
#include "sync/state.hpp"

namespace stemma::app {

/// Gives `builder` a slice's worth of the confirmed events that it lacks. Returns whether it now has them all.
/// The session must have its whole log.
[[nodiscard]] bool catch_up(ProvenanceBuilder& builder, const OpenSession& open);

}  // namespace stemma::app
