#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

// A coding agent's plan and its rounds: their commands, their events, and what a document remembers of them.
// A plan is answered by the sign-off of the member whose agent sent it.
namespace stemma {

inline constexpr std::size_t max_thread_key_bytes = 1000;

enum class AgentPresence : std::uint8_t {
    waiting,
    will_ask,  ///< It did not stay, and fetches the answer when it likes.
    gone,
    has_answer,
};
constexpr auto names_of(AgentPresence /*unused*/) { return std::array{"waiting", "will_ask", "gone", "has_answer"}; }

/// Makes the plan's session, or adds a round to it. Its id becomes the round's.
struct SubmitPlan : ByAgent {
    static constexpr std::string_view type = "submit_plan";
    static constexpr CommandTraits traits{Offline::refused, Restored::no};
    std::string text;
    std::string thread;        ///< Equal for the rounds of one plan.
    bool takes_edits = false;  ///< The agent can go on with a text other than the one that it sent.
    bool waits = false;
    ProjectId project_id;
    std::string playbook;
    Fingerprint checklist;
    std::string path;

    void fields(this auto& self, auto& field) {
        field("text", self.text, required);
        field("thread", self.thread);
        field("takes_edits", self.takes_edits);
        field("waits", self.waits);
    }
};

/// Starts the review of a round, in the agent's name. Apart from `SubmitPlan`, so that its refusal holds nobody up.
struct ReviewPlan : ByAgent {
    static constexpr bool comes_from_outside = false;
};

/// Says whether one of the review's findings goes to the agent. Each does until it is dropped.
struct KeepFinding : ByPerson {
    static constexpr std::string_view type = "keep_finding";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ArtifactId artifact_id;
    std::string description;
    bool keep = true;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("description", self.description, required);
        field("keep", self.keep);
    }
};

struct RecordPresence : ByRelay {
    CommandId round_id;
    AgentPresence presence = AgentPresence::waiting;
};

/// Follows the version that it names.
struct PlanSubmitted {
    static constexpr std::string_view type = "brainstorm_plan_submitted";
    static constexpr EventTraits traits{Searched::no,  Forked::no,    Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    VersionId version_id;  ///< It has the agent's text.
    bool takes_edits = false;
    bool waits = false;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("version_id", self.version_id);
        field("takes_edits", self.takes_edits);
        field("waits", self.waits);
    }
};

/// Ends the last round.
struct PlanAnswered {
    static constexpr std::string_view type = "brainstorm_plan_answered";
    static constexpr EventTraits traits{Searched::no,  Forked::no,    Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    VersionId version_id;  ///< The head at that moment.
    bool is_approved = false;
    std::string feedback;  ///< Markdown, as the agent gets it.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("version_id", self.version_id);
        field("approved", self.is_approved);
        field("feedback", self.feedback);
    }
};

/// Of the last round's agent.
struct PresenceChanged {
    static constexpr std::string_view type = "brainstorm_presence_changed";
    static constexpr EventTraits traits{Searched::no,  Forked::no,    Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    AgentPresence presence = AgentPresence::waiting;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("presence", self.presence);
    }
};

struct FindingKept {
    static constexpr std::string_view type = "brainstorm_finding_kept";
    static constexpr EventTraits traits{Searched::no,  Forked::no,    Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    Fingerprint finding;  ///< Of its description, so that the choice holds when a later review repeats it.
    bool is_kept = true;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("finding", self.finding);
        field("kept", self.is_kept);
    }
};

struct PlanRound {
    struct Answer {
        Seq seq = 0;  ///< Of its `PlanAnswered`.
        VersionId version_id;
        bool is_approved = false;
    };

    CommandId id;
    Seq seq = 0;  ///< Of its `PlanSubmitted`.
    Actor agent;
    VersionId version_id;
    bool takes_edits = false;
    AgentPresence presence = AgentPresence::waiting;
    std::optional<Answer> answer;

    /// The member whose agent it is.
    [[nodiscard]] std::string_view member() const { return account_in(agent.name); }
    [[nodiscard]] bool is_approved() const { return answer && answer->is_approved; }
};

}  // namespace stemma
