// Resolves and draws an idea with 10,000 versions. docs/benchmarks.md explains the figures.
#include <print>

#include <fmt/format.h>

#include "app_window.hpp"
#include "lineage/chain.hpp"
#include "lineage_why.hpp"
#include "map_figures.hpp"
#include "timing.hpp"

namespace stemma::bench {
namespace {

constexpr std::size_t many = 10'000;

enum class Shape {
    chain,
    merges,  ///< Each third version merges two branches from the merge before it. Nothing folds.
};

VersionId version_id(std::size_t index) { return derive_id("version", std::to_string(index)); }

VersionRecord version(Shape shape, std::size_t index) {
    VersionRecord record{.id = version_id(index), .title = "复仇公主", .body = fmt::format("第{}稿。", index)};
    record.fingerprint = Fingerprint(record.id);
    if (index == 0) return record;
    const bool branches = shape == Shape::merges && index % 3 == 2;
    const bool merges = shape == Shape::merges && index % 3 == 0;
    if (branches || merges) record.parents.push_back(version_id(index - 2));
    if (!branches) record.parents.push_back(version_id(index - 1));
    record.transform.automatic = merges;
    if (index % 3 == 2) {
        record.transform.type = Author::llm;
        record.transform.context = {.edit_requirements = "把结局改得更黑暗，保留她不会游泳的伏笔"};
    }
    return record;
}

app::OpenSession session_with(Shape shape, std::size_t versions) {
    app::OpenSession open{.load = app::OpenSession::Load::ready};
    const auto log = [&](EventPayload payload) {
        open.log.push_back({.seq = open.state.seq + 1, .payload = std::move(payload)});
        fold(open.state, open.log.back());
    };
    log(SessionCreated{});
    log(CollectionCreated{.id = "collection"});
    log(IdeaCreated{"idea", version(shape, 0)});
    for (std::size_t index = 1; index < versions; ++index) log(VersionAdded{"idea", version(shape, index)});
    log(HeadPlaced{"idea", version_id(versions - 1)});
    return open;
}

Job resolving(const app::OpenSession& open) {
    return [&state = open.state] {
        const Chain chain = full_chain(state.ideas.front().graph);
        require(chain.versions.size() == state.ideas.front().graph.versions().size() &&
                    chain.status == EditStatus::multi_edited,
                "every version leads to the head");
    };
}

Json measure() {
    Json figures{{"chain_10k_ms", 0.0}, {"growth_10x", 0.0}};
    const auto keep_worst = [&](const char* name, double value) {
        figures[name] = std::max(figures[name].get<double>(), value);
    };
    for (const Shape shape : {Shape::chain, Shape::merges}) {
        const app::OpenSession large = session_with(shape, many);
        const app::OpenSession small = session_with(shape, many / 10);
        const double growth = median_ratio(resolving(large), resolving(small));
        figures[shape == Shape::chain ? "growth_10x_chain" : "growth_10x_merges"] = growth;
        keep_worst("growth_10x", growth);
        keep_worst("chain_10k_ms", median_ms(resolving(large)));
    }
    AppWindow window(session_with(Shape::merges, many));
    window.state.nav.shown_lineage = "idea";
    figures["open_graph_10k_ms"] = median_ms([&] { window.open_tab(app::Tab::lineage); });
    figures["pan_10k_ms"] = median_ms([&] { require(window.pan() > 40 * many, "each version has a row"); });
    figures["why_ms"] = why_ms();
    measure_map(figures);
    return figures;
}

}  // namespace
}  // namespace stemma::bench

int main() { std::println("{}", stemma::dump_json(stemma::bench::measure())); }
