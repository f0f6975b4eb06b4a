#include "memory/project_memory.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/find.hpp"
#include "base/names.hpp"
#include "memory/adr.hpp"
#include "memory/withdrawal.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// As a handoff record has it.
std::string wording_of(DecisionKind kind, std::string_view text) {
    return std::string(name_of(kind)) + markdown_line(text);
}

/// Those that stand. One that was only taken from its session is left out while a fork or a file still holds it.
std::vector<const StandingDecision*> standing_in_sessions(const MemorySources& sources) {
    const auto is_withdrawn = [](const StandingDecision& each) {
        return each.superseded_by && withdrawal::is_one(*each.superseded_by);
    };
    std::unordered_set<std::string> held;
    for (const auto& [each, stands] : sources.sessions) {
        if (stands && !each.is_private && !is_withdrawn(each)) held.insert(each.id);
    }
    for (const StandingDecision& each : sources.adrs) held.insert(each.id);
    std::unordered_set<std::string> recorded;
    for (const StandingDecision& each : sources.records) recorded.insert(wording_of(each.kind, each.text));
    const auto is_held = [&](const StandingDecision& each) {
        return held.contains(each.id) || (each.superseded_by->reason == withdrawal::trashed &&
                                          recorded.contains(wording_of(each.kind, each.text)));
    };
    std::vector<const StandingDecision*> standing;
    for (const auto& [each, stands] : sources.sessions) {
        if (stands && !(is_withdrawn(each) && is_held(each))) standing.push_back(&each);
    }
    return standing;
}

// A fork has its origin's decisions under the same ids. The copy that is kept is a shared one if there is one, and
// then the oldest. One that the fork has reworded is another decision.
StandingDecisions without_copies(const std::vector<const StandingDecision*>& rows) {
    struct Copies {
        const StandingDecision* kept = nullptr;
        const Supersession* mark = nullptr;
    };
    const auto key_of = [](const StandingDecision& each) { return each.id + wording_of(each.kind, each.text); };
    std::unordered_map<std::string, Copies> copies;
    for (const StandingDecision* row : rows) {
        const StandingDecision& decision = *row;
        Copies& known = copies[key_of(decision)];
        if (known.kept != nullptr && decision.is_private && !known.kept->is_private) continue;
        if (known.kept != nullptr && known.kept->is_private != decision.is_private) known.mark = nullptr;
        known.kept = &decision;
        if (decision.superseded_by) known.mark = &*decision.superseded_by;
    }
    StandingDecisions kept;
    for (const StandingDecision* row : rows) {
        const Copies& known = copies.at(key_of(*row));
        if (known.kept != row) continue;
        kept.push_back(*row);
        if (known.mark != nullptr) kept.back().superseded_by = *known.mark;
    }
    return kept;
}

// An ADR that was written for a decision has its id. Whatever a person has since changed in the file prevails.
void add_adrs(StandingDecisions& all, const StandingDecisions& adrs) {
    std::unordered_map<AnyId, std::vector<std::size_t>> places;
    for (std::size_t i = 0; i < all.size() && !adrs.empty(); ++i) {
        if (!all[i].is_private) places[all[i].id].push_back(i);
    }
    for (const StandingDecision& adr : adrs) {
        std::vector<std::size_t>& wordings = places[adr.id];
        if (wordings.empty()) {
            all.push_back(adr);
            continue;
        }
        const auto unchanged =
            std::ranges::find_if(wordings, [&](std::size_t i) { return as_read_from_adr(all[i].text) == adr.text; });
        StandingDecision& written = all[unchanged == wordings.end() ? wordings.back() : *unchanged];
        if (unchanged == wordings.end()) written.text = adr.text;
        if (adr.kind == DecisionKind::rejected || written.kind == DecisionKind::rejected) written.kind = adr.kind;
        if (!written.superseded_by) written.superseded_by = adr.superseded_by;
        written.path = adr.path;
        wordings.clear();
    }
}

void add_records(StandingDecisions& all, const std::vector<const StandingDecision*>& rows,
                 const MemorySources& sources) {
    if (sources.records.empty()) return;
    std::unordered_set<std::string> known;
    for (const StandingDecision* each : rows) {
        if (!each->is_private) known.insert(wording_of(each->kind, each->text));
    }
    for (const StandingDecision& each : sources.records) {
        if (known.insert(wording_of(each.kind, each.text)).second) all.push_back(each);
    }
}

// A successor that the reader may not see is not even named.
void name_successors(StandingDecisions& all, const MemorySources& sources) {
    std::unordered_map<AnyId, const StandingDecision*> visible;
    for (const StandingDecision& each : all) visible[each.id] = &each;
    for (const SessionDecision& row : sources.sessions)
        visible[row.decision.session_id + row.decision.id] = &row.decision;
    for (StandingDecision& each : all) {
        if (!each.superseded_by) continue;
        Successor& successor = each.superseded_by->successor;
        const auto found = visible.find(successor.session_id + successor.decision_id);
        if (found == visible.end()) {
            successor = {};
        } else {
            each.successor_text = found->second->text;
        }
    }
}

}  // namespace

StandingDecisions gather_decisions(const MemorySources& sources) {
    const std::vector<const StandingDecision*> rows = standing_in_sessions(sources);
    StandingDecisions all = without_copies(rows);
    add_adrs(all, sources.adrs);
    add_records(all, rows, sources);
    std::unordered_map<AnyId, const Supersession*> marks;
    for (const Supersession& mark : sources.file_supersessions) marks[mark.decision_id] = &mark;
    for (StandingDecision& each : all) {
        if (const auto mark = marks.find(each.id); mark != marks.end()) each.superseded_by = *mark->second;
    }
    name_successors(all, sources);
    return all;
}

StandingDecisions standing_for(const SessionState& state, StandingDecisions all) {
    std::unordered_set<std::string> own;
    for (const Decision& each : state.decisions) own.insert(wording_of(each.kind, each.text));
    std::erase_if(all, [&](const StandingDecision& each) {
        const bool is_own_file = !each.path.empty() && state.document_at(each.path) != nullptr;
        return each.superseded_by || each.session_id == state.id || is_own_file ||
               own.contains(wording_of(each.kind, each.text));
    });
    return all;
}

std::vector<Decision> rejected_beside(const SessionState& state, const DecisionId& decision_id) {
    const Decision* chosen = find_by(state.decisions, decision_id, &Decision::id);
    if (chosen == nullptr || chosen->kind == DecisionKind::rejected) return {};
    std::vector<Decision> rejected = state.decisions_in_force();
    std::erase_if(rejected, [&](const Decision& each) {
        return each.kind != DecisionKind::rejected || each.comparison_id != chosen->comparison_id;
    });
    return rejected;
}

Result<std::string> reason_for(const SupersedeDecision& supersede, const Limits& limits) {
    const Successor& successor = supersede.successor;
    if (successor.decision_id == supersede.decision_id || (successor != Successor{} && !is_uuid(successor.decision_id)))
        return refuse(ErrorCode::successor_unfit);
    std::string reason = one_line(supersede.reason);
    if (reason.empty()) return refuse(ErrorCode::reason_needed);
    return limits.check_decision(reason).transform([&] { return reason; });
}

Result<> check_successor(const Successor& successor, const SessionId& logged_in, const MemorySources& sources) {
    if (successor == Successor{}) return {};
    const auto is_it = [&](const StandingDecision& each) {
        return each.id == successor.decision_id && each.session_id == successor.session_id && !each.superseded_by;
    };
    if (std::ranges::any_of(gather_decisions(sources),
                            [&](const StandingDecision& each) { return is_it(each) && each.session_id.empty(); }))
        return {};
    const auto found = std::ranges::find_if(sources.sessions, is_it, &SessionDecision::decision);
    if (found == sources.sessions.end() || (found->decision.is_private && successor.session_id != logged_in))
        return refuse(ErrorCode::successor_unfit);
    return {};
}

}  // namespace stemma
