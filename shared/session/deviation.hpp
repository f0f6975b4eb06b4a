#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gate/deviation_answer.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

// Where the code differs from a design that was handed off: the commands, the events, and what a document remembers.
namespace stemma {

inline constexpr std::size_t max_deviations = 200;  ///< Of a document, with those that are settled.

/// An `accepted` one has become a decision, and one that is `noted` is for the implementer to mend.
enum class DeviationState { open, accepted, noted, refused };
constexpr auto names_of(DeviationState /*unused*/) { return std::array{"open", "accepted", "noted", "refused"}; }

struct Deviation : DeviationReport {
    DeviationId id;
    Actor reporter;
    DeviationState state = DeviationState::open;
    std::string answer;  ///< The decision, the note, or why it was refused.
    std::string settled_by;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        self.DeviationReport::fields(field);
        field("reporter", self.reporter);
        field("state", self.state);
        field("answer", self.answer);
        field("settled_by", self.settled_by);
    }
    [[nodiscard]] bool is_replaced_by_a_check() const {
        return state == DeviationState::open && reporter.kind == ActorKind::model;
    }
};

/// What one check of the implementation looked at.
struct ImplementationCheck {
    std::string summary;
    std::string base;    ///< The commit that the changes are counted from. Empty if none is known.
    std::string commit;  ///< The one that was checked out.
    std::size_t changed_files = 0;
    std::size_t files_left_out = 0;  ///< Of those, how many the reviewer saw in part or not at all.

    void fields(this auto& self, auto& field) {
        field("summary", self.summary);
        field("base", self.base);
        field("commit", self.commit);
        field("changed_files", self.changed_files);
        field("files_left_out", self.files_left_out);
    }
};

/// How a document stands with what was built from it.
struct Implementation {
    TaskId running;  ///< The check that is at work, if one is.
    std::optional<ImplementationCheck> last_check;
    std::optional<Error> error;  ///< Why the latest check gave nothing.
    std::vector<Deviation> deviations;

    void fields(this auto& self, auto& field) {
        field("running", self.running);
        field("last_check", self.last_check);
        field("error", self.error);
        field("deviations", self.deviations);
    }
};

/// Markdown for whoever builds the design: each deviation that a person has made a note of. Empty if there is none.
[[nodiscard]] std::string notes_for_implementer(const Implementation& implementation);

/// Has the model compare the changes since the handoff with the document and the decisions.
struct CheckImplementation : ByPerson {
    static constexpr std::string_view type = "check_implementation";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;

    void fields(this auto& self, auto& field) { field("artifact_id", self.artifact_id, required); }
};

/// Its id becomes the deviation's. It changes nothing until a person settles it.
struct ReportDeviation : ByPersonOrAgent {
    static constexpr std::string_view type = "report_deviation";
    static constexpr CommandTraits traits{Offline::queued, Restored::no};
    ArtifactId artifact_id;
    DeviationReport report;  ///< The relay verifies its quotes.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("description", self.report.description, required);
        field("quote", self.report.design.quote);
        field("evidence", self.report.code);
    }
};

struct SettleDeviation : ByPerson {
    static constexpr std::string_view type = "settle_deviation";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    ArtifactId artifact_id;
    DeviationId deviation_id;
    DeviationState state = DeviationState::accepted;
    std::string text;  ///< The decision, by default the description; the note; or the reason.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("deviation_id", self.deviation_id, required);
        field("state", self.state, required);
        field("text", self.text);
    }
};

/// A check that fails ends as any task does.
struct EndImplementationCheck : ByRelay {
    TaskId task_id;
    std::string model;
    ImplementationCheck check;
    std::vector<DeviationReport> reports;
};

/// The open deviations that an earlier check found give way to this one's, which follow.
struct ImplementationChecked {
    static constexpr std::string_view type = "brainstorm_implementation_checked";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::no, Restored::no,
                                        Published::no, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    ImplementationCheck check;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("check", self.check);
    }
};

struct DeviationReported {
    static constexpr std::string_view type = "brainstorm_deviation_reported";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::yes, Restored::no,
                                        Published::no, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    DeviationId deviation_id;
    DeviationReport report;
    std::optional<std::string> model;  ///< If a check found it. Otherwise it is the sender's.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("deviation_id", self.deviation_id);
        self.report.fields(field);
        field("model", self.model);
    }
};

struct DeviationSettled {
    static constexpr std::string_view type = "brainstorm_deviation_settled";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::no, Restored::no,
                                        Published::no, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    DeviationId deviation_id;
    DeviationState state = DeviationState::accepted;
    std::string text;
    DecisionId decision_id;  ///< The one that it became.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("deviation_id", self.deviation_id);
        field("state", self.state);
        field("text", self.text);
        field("decision_id", self.decision_id);
    }
};

}  // namespace stemma
