// Chooses what a model is given in a long story, and in a tenth of it. docs/benchmarks.md explains the figures.
#include <array>
#include <print>

#include "shared/context/saga.hpp"
#include "timing.hpp"

namespace stemma::bench {
namespace {

/// The first chat turn, writing the next chapter, and editing the last one.
std::array<ContextRequest, 3> requests_in(const Saga& saga) {
    const std::string asked = "Let " + Saga::name(33) + " meet " + Saga::name(94) + " at gate7.";
    const Document& last = saga.state.documents.back();
    return {{
        {.request = asked, .other_cards = OtherCards::whole, .numbering = saga.state.visible_ideas()},
        {.request = asked, .other_cards = OtherCards::bible, .chapters_before = saga.state.documents.size()},
        {.request = asked, .subjects = {{last.id, last.graph.head().id}}, .with_remarks = true},
    }};
}

Job choosing(const Saga& saga, const ContextRequest& request) {
    const std::string text = choose_context(saga.state, request, saga.sources, saga.reader).text();
    require(text.size() <= saga.sources.budget, "the context is within its budget");
    require(text.contains("Secret 33.") && text.contains("Secret 94.") && text.contains("gate7 "),
            "the context has the named cards and the decision");
    return [&saga, request] { std::ignore = choose_context(saga.state, request, saga.sources, saga.reader); };
}

Json measure() {
    const Saga large(1000);
    const Saga small(100);
    const auto large_requests = requests_in(large);
    const auto small_requests = requests_in(small);
    double growth = 0;
    double ms = 0;
    for (std::size_t i = 0; i < large_requests.size(); ++i) {
        const Job job = choosing(large, large_requests.at(i));
        growth = std::max(growth, median_ratio(job, choosing(small, small_requests.at(i))));
        ms = std::max(ms, median_ms(job));
    }
    return {{"context_growth_10x", growth}, {"context_1k_ms", ms}};
}

}  // namespace
}  // namespace stemma::bench

int main() { std::println("{}", stemma::dump_json(stemma::bench::measure())); }
