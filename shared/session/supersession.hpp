#pragma once

#include <string>
#include <string_view>

#include "base/fields.hpp"
#include "base/time.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

// Taking a decision out of force, and putting it back. Both are logged in the session that made the decision.
namespace stemma {

/// The decision that takes another's place. Only its ids are logged, since its session may become private.
struct Successor {
    DecisionId decision_id;  ///< Empty if none does.
    SessionId session_id;    ///< Empty for one in a file of the project.

    void fields(this auto& self, auto& field) {
        field("successor_id", self.decision_id);
        field("successor_session_id", self.session_id);
    }
    bool operator==(const Successor&) const = default;
};

/// Why a decision no longer holds.
struct Supersession {
    DecisionId decision_id;
    std::string author;  ///< Empty if it is the status of an ADR that says so.
    Timestamp at = 0;
    std::string reason;
    Successor successor;

    void fields(this auto& self, auto& field) {
        field("decision_id", self.decision_id);
        field("author", self.author);
        field("at", self.at);
        field("reason", self.reason);
        self.successor.fields(field);
    }
    bool operator==(const Supersession&) const = default;
};

struct SupersedeDecision : ByPerson {
    static constexpr std::string_view type = "supersede_decision";
    static constexpr CommandTraits traits{Offline::refused, Restored::yes};
    DecisionId decision_id;
    std::string reason;
    Successor successor;

    void fields(this auto& self, auto& field) {
        field("decision_id", self.decision_id, required);
        field("reason", self.reason, required);
        self.successor.fields(field);
    }
};

struct ReinstateDecision : ByPerson {
    static constexpr std::string_view type = "reinstate_decision";
    static constexpr CommandTraits traits{Offline::refused, Restored::yes};
    DecisionId decision_id;

    void fields(this auto& self, auto& field) { field("decision_id", self.decision_id, required); }
};

struct DecisionSuperseded {
    static constexpr std::string_view type = "brainstorm_decision_superseded";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::yes, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    DecisionId decision_id;
    std::string reason;
    Successor successor;

    void fields(this auto& self, auto& field) {
        field("decision_id", self.decision_id);
        field("reason", self.reason);
        self.successor.fields(field);
    }
};

struct DecisionReinstated {
    static constexpr std::string_view type = "brainstorm_decision_reinstated";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,    Checked::no, Restored::yes,
                                        Published::no, Projected::yes, Billed::no};
    DecisionId decision_id;

    void fields(this auto& self, auto& field) { field("decision_id", self.decision_id); }
};

}  // namespace stemma
