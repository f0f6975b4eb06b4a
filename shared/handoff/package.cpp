#include "handoff/package.hpp"

#include <fmt/format.h>

#include "handoff/origins.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string Package::path_of(std::string_view name) const { return fmt::format("{}/{}", handoff.feature.path, name); }

std::string Package::reviewed_path() const { return calls_out(handoff.target.kind) ? source_path : path_of(copy_name); }

Package package_of(const SessionState& state, const HandoffAttempt& attempt, const EventReader& log) {
    const Handoff& handoff = attempt.handoff;
    return {handoff,
            state.find_document(handoff.artifact_id)->path,
            normalize_text(read_content(state, {handoff.artifact_id, handoff.version_id}, log).body),
            attempt.delivery.sha256,
            attempt.created_at,
            {},
            origins_section(state, handoff, log)};
}

}  // namespace stemma
