#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/fields.hpp"

// What the relay tells a coding agent of its plan.
namespace stemma {

struct PlanReceipt {
    SessionId session_id;
    ArtifactId artifact_id;
    CommandId round_id;
    std::size_t round = 0;    ///< From 1.
    bool is_watched = false;  ///< A browser of the agent's member has the session open.

    void fields(this auto& self, auto& field) {
        field("session_id", self.session_id, required);
        field("artifact_id", self.artifact_id);
        field("round_id", self.round_id, required);
        field("round", self.round);
        field("watched", self.is_watched);
    }
};

enum class PlanStatus : std::uint8_t { pending, approved, changes_requested };
constexpr auto names_of(PlanStatus /*unused*/) { return std::array{"pending", "approved", "changes_requested"}; }

struct PlanFeedback {
    PlanStatus status = PlanStatus::pending;
    std::string feedback;    ///< Markdown. Empty while it is pending.
    std::string text;        ///< The plan as it was approved.
    bool is_edited = false;  ///< That is not the text that the agent sent.

    void fields(this auto& self, auto& field) {
        field("status", self.status, required);
        field("feedback", self.feedback);
        field("text", self.text);
        field("edited", self.is_edited);
    }
};

}  // namespace stemma
