#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "comments/for_model.hpp"
#include "context/budget.hpp"
#include "memory/standing_decision.hpp"
#include "session/state.hpp"

// What a model call is given beside its request. Every kind of call asks `choose_context`.
namespace stemma {

/// How much a call hears of the cards that are neither pinned nor named.
enum class OtherCards { none, titles, bible, whole };

struct ContextRequest {
    std::string request;  ///< What was asked. Each card that it names is given.
    std::string text;     ///< What the call works on, besides its subjects.
    /// The versions that it works on. It quotes them itself, and is given their locks and the cards that they name.
    std::vector<VersionRef> subjects;
    std::vector<GivenItem> quoted;  ///< What else it quotes itself, for the record.
    OtherCards other_cards = OtherCards::none;
    bool with_map = false;
    bool with_remarks = false;  ///< The subjects' open findings and comments.
    /// How many chapters come before its work. By default, those before a subject that is a chapter.
    std::optional<std::size_t> chapters_before;
    /// Makes it a chat turn, which is told only what its model does not know yet, with the cards numbered so.
    std::optional<std::vector<ArtifactId>> numbering;
};

/// What the relay knows besides the session's log.
struct ContextSources {
    StandingDecisions standing;
    std::size_t budget = context_budget(0);  ///< In bytes.
    Names names = Names::withheld;
};

/// In the order in which a model reads them.
enum class ContextSection {
    place,
    guide,
    map,
    notes,
    standing,
    decisions,
    cards,
    ideas,
    titles,
    documents,
    story,
    locked_elsewhere,
    findings,
    comments,
    locks,
};

struct CallContext {
    std::array<std::string, static_cast<std::size_t>(ContextSection::locks) + 1> sections;  ///< Each in its tags.
    ContextGiven given;                                                                     ///< With no job yet.
    std::vector<VersionRef> shown;     ///< The cards and documents that it holds whole.
    std::vector<DecisionId> standing;  ///< The standing decisions that it holds.

    [[nodiscard]] const std::string& operator[](ContextSection section) const {
        return sections.at(static_cast<std::size_t>(section));
    }
    [[nodiscard]] std::string text(std::initializer_list<ContextSection> without = {}) const;
};

/// Its text is within the budget, unless the titles of the cards that the request names are longer than that.
[[nodiscard]] CallContext choose_context(const SessionState& state, const ContextRequest& request,
                                         const ContextSources& sources, const EventReader& log);

}  // namespace stemma
