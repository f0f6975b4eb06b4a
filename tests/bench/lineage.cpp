// Resolves and draws an idea with 10,000 versions. docs/benchmarks.md explains the figures.
#include <format>
#include <print>

#include "client/ui/block_glyphs.hpp"
#include "lineage/chain.hpp"
#include "lineage_why.hpp"
#include "map_figures.hpp"
#include "platform/page_json.hpp"
#include "shell/app.hpp"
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
    VersionRecord record{.id = version_id(index), .title = "复仇公主", .body = std::format("第{}稿。", index)};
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

/// The whole app with the History tab open, drawn as `platform::Page` draws it, up to the calls into the browser.
class Window {
public:
    explicit Window(app::OpenSession open) { state_.sync.open = std::move(open); }

    void open_lineage() {
        for (const app::Tab tab : {app::Tab::document, app::Tab::lineage}) {
            state_.nav.tab = tab;
            frame({});
        }
    }

    /// Sweeps up and down the whole graph, a few rows at a time.
    void pan() {
        const auto& [id, placed] = *std::ranges::find(
            mirrored_, "tree", [](const auto& entry) -> const std::string& { return entry.second.node.role; });
        const ui::NodeId tree = id;
        const ui::Scroll before = *placed.node.scroll;
        require(before.content.height > 40 * many, "each version has a row");
        if (before.offset.y == 0) step_ = std::abs(step_);
        if (before.offset.y + placed.node.box.height >= before.content.height) step_ = -std::abs(step_);
        frame({.scrolled = {{tree, {0, step_}}}});
        require(mirrored_.at(tree).node.scroll->offset != before.offset, "the graph moves");
    }

private:
    void frame(ui::Events events) {
        app::Actions actions;
        ui_.pass({.page = {1920, 1080}, .pixel_ratio = 2, .events = std::move(events)},
                 [&] { app::shell(ui_, state_, 0, actions); });
        commit_ = dump_json(platform::commit_json(mirrored_, ui_.tree(), ui_.take_requests()));
        mirrored_ = ui_.tree();
    }

    app::AppState state_{.sync = {.access = app::Access::signed_in, .model = {.driver = "openai"}},
                         .nav = {.shown_lineage = "idea"},
                         .side_share = 0.7F};
    ui::BlockGlyphs glyphs_;
    ui::Ui ui_{glyphs_};
    ui::Tree mirrored_;
    std::string commit_;
    float step_ = 120;
};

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
    Window window(session_with(Shape::merges, many));
    figures["open_graph_10k_ms"] = median_ms([&] { window.open_lineage(); });
    figures["pan_10k_ms"] = median_ms([&] { window.pan(); });
    figures["why_ms"] = why_ms();
    measure_map(figures);
    return figures;
}

}  // namespace
}  // namespace stemma::bench

int main() { std::println("{}", stemma::dump_json(stemma::bench::measure())); }
