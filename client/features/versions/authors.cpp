#include "features/versions/authors.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

void Authors::assign_marks(const VersionContext& ctx) {
    const VersionGraph& graph = ctx.graph;
    // Each list starts with the colour that the graph gives that kind of author.
    static constexpr std::array of_people{ui::color::teal, ui::color::accent, ui::color::success};
    static constexpr std::array of_models{ui::color::plum, ui::color::warning, ui::color::danger};
    std::size_t people = 0;
    std::size_t models = 0;
    for (auto& [writer, mark] : marks_) {
        const Version& version = graph.versions()[writer];
        const bool by_model = version.transform.type == Author::llm;
        mark = {by_model ? of_models.at(models++ % of_models.size()) : of_people.at(people++ % of_people.size()),
                by_model ? Mark::Line::dotted : Mark::Line::under, "group",
                version_name(graph, version) + " · " + describe_version(version, ctx.sync.account.name)};
    }
}

void Authors::start(const VersionContext& ctx, const Version& version) {
    const EventReader log = ctx.open.reader();
    tracer_.emplace(ctx.graph, version, version_reader(log));
    version_id_ = version.id;
    rewinds_ = ctx.open.rewinds;
}

std::optional<MarkedText> Authors::advance(const VersionContext& ctx) {
    constexpr std::size_t bytes_per_pass = 300'000;
    if (!tracer_) return std::nullopt;
    // Versions that were waiting for the relay may have other places in the graph now.
    if (rewinds_ != ctx.open.rewinds) start(ctx, ctx.graph.at(version_id_));
    const EventReader log = ctx.open.reader();
    if (!tracer_->advance(ctx.graph, version_reader(log), bytes_per_pass)) {
        ctx.ui.request_frame();
        return std::nullopt;
    }
    const Authorship authorship = tracer_->result(ctx.graph);
    tracer_.reset();
    return mark_text(ctx, authorship);
}

MarkedText Authors::mark_text(const VersionContext& ctx, const Authorship& authorship) {
    marks_.clear();
    if (!authorship.title.text.empty()) marks_.try_emplace(authorship.title.version);
    for (const Credit& credit : authorship.body) marks_.try_emplace(credit.version);
    assign_marks(ctx);

    MarkedText text;
    const auto add = [&](const Credit& credit) {
        if (credit.text.empty()) return;
        const Mark& mark = marks_.at(credit.version);
        const std::string_view written = credit.text;
        const std::size_t end = written.find_last_not_of(" \n") + 1;
        text.add_tag(version_number(ctx.graph, ctx.graph.versions()[credit.version].id), mark);
        text.add(written.substr(0, end), mark);
        text.add(written.substr(end));
    };
    add(authorship.title);
    text.end_title();
    std::ranges::for_each(authorship.body, add);
    return text;
}

void Authors::legend(const VersionContext& ctx) {
    constexpr std::size_t listed_at_first = 6;
    const auto& words = ui::words<VersionWords>();
    ui::Ui& ui = ctx.ui;
    if (tracer_) return ui::text(ui, ui::format(words.tracing, {tracer_->versions_left()}), ui::muted_text);
    const std::size_t listed = lists_all_ ? marks_.size() : listed_at_first;
    ui::card(ui, {.name = words.legend, .padding = ui::space::md, .gap = ui::space::xs}, [&] {
        for (const auto& [writer, mark] : marks_ | std::views::take(listed)) {
            const Version& version = ctx.graph.versions()[writer];
            ui.row({}, [&] {
                show_sample(ui, version_name(ctx.graph, version), mark);
                ui::text(ui, describe_version(version, ctx.sync.account.name), ui::muted_line);
            });
        }
        if (marks_.size() > listed)
            lists_all_ |= ui::disclosure(ui, ui::format(words.more_writers, {marks_.size()}), false);
    });
}

}  // namespace stemma::app
