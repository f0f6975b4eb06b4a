#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "base/time.hpp"
#include "session/decision.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

// A foundation is a card or a decision that a document rests on. These answer a change in one.
namespace stemma {

/// A foundation as it stood at some moment.
struct FoundationState {
    AnyId id;
    VersionId version_id;  ///< Of a card.
    std::string text;      ///< Of one of the session's own decisions, with its kind.
    bool is_gone = false;  ///< Hidden, removed or superseded.

    void fields(this auto& self, auto& field) {
        field("id", self.id, required);
        field("version_id", self.version_id);
        field("text", self.text);
        field("gone", self.is_gone);
    }
    bool operator==(const FoundationState&) const = default;
};

/// A standing decision that no longer holds. The log of a session that was given it does not say so.
struct LapsedDecision {
    AnyId id;
    std::string text;
    std::string reason;
    std::string successor_text;
    // These are set if only a wording has lapsed, and the decision goes on under its id.
    bool is_reworded = false;
    Timestamp reworded_at = 0;
    DecisionKind kind = DecisionKind::chosen;
    DecisionKind successor_kind = DecisionKind::chosen;

    bool operator==(const LapsedDecision&) const = default;
};

/// "Still right": the document agrees with these, as the person saw them.
struct ConfirmDocument : ByPerson {
    static constexpr std::string_view type = "confirm_document";
    static constexpr CommandTraits traits{Offline::applied, Restored::yes};
    ArtifactId artifact_id;
    std::optional<std::vector<FoundationState>> seen;  ///< By default, all that have changed, as they are now.
    std::vector<LapsedDecision> lapsed;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("seen", self.seen);
    }
};

/// An AI edit that is told what has changed in the document's foundations.
struct UpdateDocument : ByPerson {
    static constexpr std::string_view type = "update_document";
    static constexpr CommandTraits traits{Offline::needs_model, Restored::no};
    ArtifactId artifact_id;
    std::string requirements;  ///< What the history calls the edit.
    std::vector<LapsedDecision> lapsed;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id, required);
        field("requirements", self.requirements);
    }
};

struct DocumentConfirmed {
    static constexpr std::string_view type = "brainstorm_document_confirmed";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::yes,
                                        Published::no, Projected::no, Billed::no};
    ArtifactId artifact_id;
    std::vector<FoundationState> seen;
    /// The version that an update is about to make. If set, this counts only while the head descends from it.
    VersionId update_id;

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("seen", self.seen);
        field("update_id", self.update_id);
    }
};

}  // namespace stemma
