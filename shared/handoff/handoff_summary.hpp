#pragma once

#include <optional>
#include <string>

#include "session/state.hpp"

namespace stemma {

/// A handoff outside its session, as `/api/workflows` gives it.
struct HandoffSummary {
    Handoff handoff;
    Delivery delivery;
    HandoffStatus status = HandoffStatus::pending;
    std::optional<Error> error;
    SessionId session_id;
    ProjectId project_id;
    std::string artifact_path;
    std::string created_at;
    std::optional<Implementation> implementation;  ///< Only with a document's last delivered handoff.

    void fields(this auto& self, auto& field) {
        self.handoff.fields(field);
        self.delivery.fields(field);
        field("id", self.handoff.handoff_id);
        field("feature_path", self.handoff.feature.path);
        field("updates", self.handoff.feature.exists);
        field("status", self.status);
        field("error", self.error);
        field("session_id", self.session_id);
        field("profile_id", self.project_id);
        field("artifact_path", self.artifact_path);
        field("created_at", self.created_at);
        field("implementation", self.implementation);
    }
};

[[nodiscard]] inline HandoffSummary record_of(const SessionState& state, const HandoffAttempt& attempt) {
    const Document& document = *state.find_document(attempt.handoff.artifact_id);
    const bool is_current = state.delivered_handoff(document) == &attempt;
    return {.handoff = attempt.handoff,
            .delivery = attempt.delivery,
            .status = attempt.status,
            .error = attempt.error,
            .session_id = state.id,
            .project_id = state.project_id,
            .artifact_path = document.path,
            .created_at = to_iso(attempt.created_at),
            .implementation = is_current ? std::optional(document.implementation) : std::nullopt};
}

}  // namespace stemma
