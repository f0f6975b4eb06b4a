#include "memory/standing_decision.hpp"

#include "base/names.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string source_of(const StandingDecision& decision) {
    constexpr std::size_t max_topic_bytes = 120;
    std::string source = decision.session_id.empty()
                             ? one_line(decision.path)
                             : "session \"" + excerpt(one_line(decision.topic), max_topic_bytes) + '"';
    if (!decision.session_id.empty() && !decision.feature_path.empty()) source += ", " + decision.feature_path;
    return decision.date.empty() ? source : source + ", " + decision.date;
}

std::string line_of(const StandingDecision& decision) {
    return "- " + with_kind(decision.kind, decision.text) + " (from " + source_of(decision) + ")\n";
}

std::string list_standing_decisions(const StandingDecisions& decisions) {
    std::string list;
    for (const StandingDecision& decision : decisions) list += line_of(decision);
    return list;
}

Result<> check_adr_wanted(const StandingDecision& decision) {
    if (decision.is_private) return refuse(ErrorCode::decision_private);
    if (decision.superseded_by) return refuse(ErrorCode::decision_superseded);
    if (!decision.path.empty()) return refuse(ErrorCode::decision_written);
    return {};
}

}  // namespace stemma
