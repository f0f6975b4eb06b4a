#pragma once

#include <cstddef>
#include <string_view>

#include "memory/standing_decision.hpp"

namespace stemma {

/// What a model call is about.
struct DecisionQuery {
    std::string_view request;       ///< What was asked. Its words weigh more than the text's.
    std::string_view text;          ///< What the call works on.
    std::string_view feature_path;  ///< The session's, if it has one.
    std::size_t max_bytes = 0;      ///< For `list_standing_decisions` of the result.
};

/// The decisions to give that call: those of its feature, then the others by the rare words that they share with it,
/// in English or Chinese. If all fit, all are given; otherwise none that shares no word. A superseded one never is.
[[nodiscard]] StandingDecisions relevant_decisions(const StandingDecisions& decisions, const DecisionQuery& query);

/// Those that share a word with `words`, the best first, as far as they fit.
[[nodiscard]] StandingDecisions decisions_matching(const StandingDecisions& decisions, std::string_view words,
                                                   std::size_t max_bytes);

}  // namespace stemma
