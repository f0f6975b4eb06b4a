#include "memory/relevant_decisions.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/sort.hpp"
#include "memory/terms.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The sum of the query's terms that each decision holds. A term counts for less the more decisions hold it.
std::vector<double> scores_of(const StandingDecisions& decisions, const DecisionQuery& query) {
    struct Term {
        double weight = 0;
        std::vector<std::size_t> holders;
    };
    std::unordered_map<std::string, Term> terms;
    for_each_term(query.text, [&](const std::string& term) { terms[term].weight = 1; });
    for_each_term(query.request, [&](const std::string& term) { terms[term].weight = 3; });
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        for_each_term(decisions[i].text, [&](const std::string& term) {
            const auto found = terms.find(term);
            if (found == terms.end()) return;
            if (auto& holders = found->second.holders; holders.empty() || holders.back() != i) holders.push_back(i);
        });
    }
    std::vector<double> scores(decisions.size());
    for (const auto& [text, term] : terms) {
        const double rarity = std::log1p(static_cast<double>(decisions.size()) /
                                         static_cast<double>(std::max<std::size_t>(term.holders.size(), 1)));
        // Whole numbers, so that the order of the sum cannot change a rank.
        for (const std::size_t holder : term.holders) scores[holder] += std::ceil(100 * term.weight * rarity * rarity);
    }
    return scores;
}

StandingDecisions best_of(const StandingDecisions& decisions, const DecisionQuery& query, bool with_unrelated) {
    constexpr double of_the_feature = 1e12;
    const std::vector<double> scores = scores_of(decisions, query);
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        const bool is_own = !query.feature_path.empty() && decisions[i].feature_path == query.feature_path;
        const double score = scores[i] + (is_own ? of_the_feature : 0);
        if (!decisions[i].superseded_by && (with_unrelated || score > 0)) ranked.emplace_back(-score, i);
    }
    sort_by(ranked);
    StandingDecisions best;
    std::size_t room = query.max_bytes;
    for (const auto& [score, index] : ranked) {
        const std::size_t bytes = line_of(decisions[index]).size();
        if (bytes > room) continue;
        room -= bytes;
        best.push_back(decisions[index]);
    }
    return best;
}

}  // namespace

StandingDecisions relevant_decisions(const StandingDecisions& decisions, const DecisionQuery& query) {
    if (decisions.empty()) return {};
    std::size_t bytes = 0;
    for (const StandingDecision& each : decisions) bytes += each.superseded_by ? 0 : line_of(each).size();
    return best_of(decisions, query, bytes <= query.max_bytes);
}

StandingDecisions decisions_matching(const StandingDecisions& decisions, std::string_view words,
                                     std::size_t max_bytes) {
    return best_of(decisions, {.request = words, .max_bytes = max_bytes}, is_blank(words));
}

}  // namespace stemma
