#include <algorithm>

#include "context/record.hpp"
#include "features/given/given.hpp"
#include "features/versions/version_labels.hpp"
#include "features/versions/versions.hpp"
#include "features/versions/words.hpp"
#include "i18n/error_text.hpp"

namespace stemma::app {
namespace {

using markdown::blocks_per_row;

constexpr float roomy_width = 400;

const VersionWords& words() { return ui::words<VersionWords>(); }

bool is_document(const VersionContext& ctx) { return ctx.open.state.find_document(ctx.artifact.id) != nullptr; }

class Panel {
public:
    explicit Panel(VersionPanelState& state) : state_(state) {}

    void show(const VersionContext& ctx, ui::Rect box) {
        const auto& match = ctx.nav.shown_match;
        const bool shows_match = match && match->hit.version_id == ctx.selection.version_id;
        if (shows_match) state_.view = VersionView::text;
        study(ctx);
        if (state_.subject.view == VersionView::authors) {
            if (auto traced = state_.authors.advance(ctx)) state_.marked = std::move(*traced);
        }
        if (shows_match) {
            state_.reader.find(ctx.ui, match->term, "0");
            ctx.actions.push_back(ShowMatch{});
        }
        // An idea is shown as on its card.
        const auto syntax = is_document(ctx) ? markdown::Syntax::document : markdown::Syntax::plain;
        markdown::Prose prose{
            .key = state_.subject.version_id, .source = {state_.content.body, syntax}, .block_count = blocks_per_row};
        const bool is_prose = state_.subject.view == VersionView::text;
        const std::size_t rows = is_prose ? state_.reader.count_rows(prose) : state_.marked.paragraphs().size();
        // A click changes the selection under way, so the rest of the pass goes by this copy.
        const VersionSelection shown = ctx.selection;
        std::optional<std::size_t> expanded;
        const auto key = [&](std::size_t row) {
            if (row == 0 || is_prose) return std::to_string(row);
            return "at " + std::to_string(state_.marked.paragraphs()[row - 1].place);
        };
        const auto show_row = [&](std::size_t row) {
            if (row == 0) {
                header(ctx, shown);
            } else if (is_prose) {
                prose.first_block = (row - 1) * blocks_per_row;
                state_.reader.prose(ctx.ui, prose);
            } else if (paragraph_or_collapsed(ctx.ui, state_.marked.paragraphs()[row - 1])) {
                expanded = row - 1;
            }
            if (row == rows) ui::gap(ctx.ui, ui::space::xl);
        };
        state_.reader.show(ctx.ui, {.node = {.role = "region", .name = std::string(words().panel), .box = box}},
                           {.count = rows + 1,
                            .key = key,
                            .show = show_row,
                            .usual_height = is_prose ? markdown::usual_height_of_blocks : ui::usual_row_height});
        if (expanded) state_.marked.expand(*expanded);
        state_.merge.show(ctx);
        state_.head_move.show(ctx.ui, ctx.actions);
    }

private:
    [[nodiscard]] VersionSubject subject_of(const VersionContext& ctx) const {
        const VersionGraph& graph = ctx.graph;
        const Version& version = graph.at(ctx.selection.version_id);
        if (!ctx.selection.compared_id.empty()) {
            const Version& other = graph.at(ctx.selection.compared_id);
            return version.seq < other.seq ? VersionSubject{VersionView::changes, other.id, version.id}
                                           : VersionSubject{VersionView::changes, version.id, other.id};
        }
        if (state_.view != VersionView::changes) return {state_.view, version.id};
        if (version.parents.empty()) return {VersionView::text, version.id};
        return {VersionView::changes, version.id,
                graph.versions()[version.parents[state_.parent % version.parents.size()]].id};
    }

    void study(const VersionContext& ctx) {
        const VersionGraph& graph = ctx.graph;
        const VersionSelection& selection = ctx.selection;
        if (state_.ancestry.revision != ctx.open.revision || state_.ancestry.selection != selection) {
            const VersionId& other = selection.compared_id.empty() ? graph.head().id : selection.compared_id;
            const VersionId& ancestor = graph.common_ancestor(selection.version_id, other).id;
            state_.ancestry = {ctx.open.revision, selection, graph.conflicts(),
                               ancestor != selection.version_id && ancestor != other};
        }

        const VersionSubject subject = subject_of(ctx);
        if (subject == state_.subject) return;
        state_.subject = subject;
        state_.reader = {};
        state_.marked = {};
        const Version& version = graph.at(subject.version_id);
        state_.content = ctx.content_of(version);
        if (subject.view == VersionView::authors) state_.authors.start(ctx, version);
        if (subject.view != VersionView::changes) return;
        const Content earlier = ctx.content_of(graph.at(subject.earlier_id));
        state_.marked.add_comparison(earlier.title, state_.content.title, MarkedText::Collapse::none);
        state_.marked.end_title();
        state_.marked.add_comparison(earlier.body, state_.content.body, MarkedText::Collapse::unchanged);
    }

    void header(const VersionContext& ctx, const VersionSelection& shown) {
        ui::Ui& ui = ctx.ui;
        ui::gap(ui, ui::space::md);
        ui.column({}, [&] {
            state_.merge.refusals(ctx);
            if (shown.compared_id.empty()) {
                if (!state_.ancestry.conflicts.empty()) conflict_banner(ctx, shown.version_id);
                version_header(ctx, ctx.graph.at(shown.version_id));
            } else {
                pair_header(ctx, shown.version_id);
            }
            title_or_legend(ctx);
        });
        ui::gap(ui, ui::space::md);
    }

    /// One conflict at a time: the selected one, or else the oldest.
    void conflict_banner(const VersionContext& ctx, const VersionId& selected) {
        const VersionId& branch =
            std::ranges::contains(state_.ancestry.conflicts, selected) ? selected : state_.ancestry.conflicts.front();
        const VersionId& head = ctx.graph.head().id;
        const auto compare = [&] {
            if (ui::button(ctx.ui, words().compare, {.kind = ui::ButtonKind::ghost})) ctx.select(head, branch);
        };
        const auto merge = [&] {
            if (!ctx.sync.read_only && ui::button(ctx.ui, words().merge)) state_.merge.start(ctx, head, branch);
        };
        const auto& defect = ctx.graph.at(branch).transform.defect;
        const std::string number = version_number(ctx.graph, branch);
        const bool breaks_lock = lock_warning(ctx, branch);
        if (!breaks_lock && !defect) {
            return ui::banner(ctx.ui, ui::Tone::warning, ui::format(words().conflicts_with_head, {number}), [&] {
                compare();
                merge();
            });
        }
        if (!breaks_lock)
            ui::banner(ctx.ui, ui::Tone::warning, ui::format(words().held_back, {number, explain(*defect)}));
        ctx.ui.row({.wraps = true}, [&] {
            if (!ctx.sync.read_only && ui::button(ctx.ui, words().keep_head)) state_.merge.keep_head(ctx, branch);
            merge();
            compare();
        });
    }

    /// Returns whether `branch` changes locked text.
    bool lock_warning(const VersionContext& ctx, const VersionId& branch) {
        const auto [known, added] = state_.ancestry.broken_locks.try_emplace(branch);
        if (added) known->second = quote_locks(locks_lost_at(ctx.open, ctx.artifact, ctx.graph.at(branch)));
        if (known->second.empty()) return false;
        ui::banner(ctx.ui, ui::Tone::warning,
                   ui::format(words().breaks_lock, {version_number(ctx.graph, branch), known->second}));
        return true;
    }

    void version_header(const VersionContext& ctx, const Version& version) {
        ui::Ui& ui = ctx.ui;
        const bool is_head = &version == &ctx.graph.head();
        const bool is_roomy = ui.available_width() >= roomy_width;
        ui.row({.wraps = !is_roomy}, [&] {
            ui::text(ui, version_name(ctx.graph, version),
                     {.style = ui::type::body.with_weight(600), .heading_level = 2});
            if (is_head) ui::badge(ui, words().head, ui::Tone::accent);
            if (is_roomy) ui.stretch();
            view_switch(ui, version);
        });
        ui.row({}, [&] {
            ui.stretch([&] { byline(ctx, version); });
            given_button(ui, ctx.sync, context_of_version(ctx.open.state, ctx.artifact, version, ctx.open.reader()),
                         ctx.actions);
            if (is_head && !ctx.sync.read_only && ui::button(ui, words().edit)) go_to_editor(ctx);
        });
        provenance(ctx, version);
        if (!is_head) ui.row({.wraps = true}, [&] { version_buttons(ctx, version); });
    }

    void view_switch(ui::Ui& ui, const Version& version) {
        std::vector<VersionView> views{VersionView::text, VersionView::changes, VersionView::authors};
        std::vector<std::string_view> labels{words().text, words().changes, words().authors};
        if (version.parents.empty()) {
            std::erase(views, VersionView::changes);
            std::erase(labels, words().changes);
        }
        const auto current = static_cast<std::size_t>(std::ranges::find(views, state_.subject.view) - views.begin());
        if (const auto picked = ui::segments(ui, words().view, labels, current)) state_.view = views[*picked];
    }

    void version_buttons(const VersionContext& ctx, const Version& version) {
        ui::Ui& ui = ctx.ui;
        const VersionId& head = ctx.graph.head().id;
        const auto make_head = [&] {
            return state_.head_move.start(ctx, ctx.artifact,
                                          {SetHead{.artifact_id = ctx.artifact.id, .version_id = version.id}});
        };
        const bool can_change = !ctx.sync.read_only;
        if (can_change && ui::button(ui, words().make_head)) make_head();
        if (can_change && ui::button(ui, words().continue_here) && make_head()) go_to_editor(ctx);
        const bool is_tight = ui.available_width() < roomy_width;
        const ui::Icon icon = is_tight ? ui::Icon{"diff"} : ui::Icon{};
        if (ui::button(ui, words().compare_with_head, {.icon = icon, .icon_only = is_tight}))
            ctx.select(version.id, head);
        if (can_change && state_.ancestry.diverges && !version.unresolved && ui::button(ui, words().merge_with_head))
            state_.merge.start(ctx, version.id, head);
    }

    static void go_to_editor(const VersionContext& ctx) {
        const Idea* idea = ctx.open.state.find_idea(ctx.artifact.id);
        if (idea == nullptr) return void(ctx.actions.push_back(ShowDocument{ctx.artifact.id}));
        if (idea->hidden) ctx.submit(MarkIdea{.artifact_id = idea->id, .hidden = false});
        ctx.actions.push_back(ShowIdea{idea->id});
    }

    void pair_header(const VersionContext& ctx, const VersionId& selected) {
        ui::Ui& ui = ctx.ui;
        const VersionGraph& graph = ctx.graph;
        const Version& earlier = graph.at(state_.subject.earlier_id);
        const Version& later = graph.at(state_.subject.version_id);
        ui.row({}, [&] {
            ui.stretch([&] {
                ui::text(ui,
                         ui::format(words().comparison,
                                    {version_number(graph, earlier.id), version_number(graph, later.id)}),
                         {.style = ui::type::body.with_weight(600), .heading_level = 2});
            });
            if (ui::icon_button(ui, words().stop_comparing, ui::Icon{"x"})) ctx.select(selected);
        });
        for (const Version* version : {&earlier, &later}) byline(ctx, *version, version_name(graph, *version));

        const Version& branch = earlier.unresolved ? earlier : later;
        const bool conflicts = branch.unresolved && (&earlier == &graph.head() || &later == &graph.head());
        if (ctx.sync.read_only || (!state_.ancestry.diverges && !conflicts)) return;
        if (conflicts) lock_warning(ctx, branch.id);
        ui.row({.wraps = true}, [&] {
            if (ui::button(ui, words().merge, {.kind = ui::ButtonKind::primary, .icon = ui::Icon{"merge"}}))
                state_.merge.start(ctx, earlier.id, later.id);
            if (conflicts && ui::button(ui, words().keep_head)) state_.merge.keep_head(ctx, branch.id);
        });
    }

    /// What stands between the buttons and the text: its title, or how to read its marks.
    void title_or_legend(const VersionContext& ctx) {
        ui::Ui& ui = ctx.ui;
        ui::gap(ui, 0);
        if (state_.subject.view == VersionView::authors) return state_.authors.legend(ctx);
        ui::divider(ui);
        if (state_.subject.view == VersionView::changes) return changes_legend(ctx);
        const bool opens_with_title = is_document(ctx) && state_.content.body.starts_with("# " + state_.content.title);
        if (!state_.content.title.empty() && !opens_with_title)
            ui::text(ui, state_.content.title, {.style = ui::type::heading, .heading_level = 3});
    }

    void changes_legend(const VersionContext& ctx) {
        ui::Ui& ui = ctx.ui;
        const VersionGraph& graph = ctx.graph;
        const Version& version = graph.at(state_.subject.version_id);
        std::vector<std::string> parents;
        parents.reserve(version.parents.size());
        for (const std::size_t parent : version.parents)
            parents.push_back(ui::format(words().since, {version_number(graph, graph.versions()[parent].id)}));
        const bool is_pair = !state_.ancestry.selection.compared_id.empty();
        if (!is_pair && parents.size() > 1) {
            const std::vector<std::string_view> labels(parents.begin(), parents.end());
            state_.parent =
                ui::segments(ui, words().compared_with, labels, state_.parent % labels.size()).value_or(state_.parent);
        }
        if (version.fingerprint == graph.at(state_.subject.earlier_id).fingerprint)
            return ui::text(ui, words().same, ui::muted_text);
        ui.row({}, [&] {
            if (!is_pair && parents.size() == 1) ui::text(ui, parents.front(), ui::muted_text);
            show_sample(ui, words().removed, removed_mark());
            show_sample(ui, words().added, added_mark());
        });
    }

    VersionPanelState& state_;
};

}  // namespace

void version_panel(const PaneContext& ctx, ui::Rect box, VersionsState& state, VersionSelection& selection) {
    const OpenSession& open = *ctx.sync.open;
    const Artifact* artifact = open.state.find_artifact(selection.artifact_id);
    if (artifact == nullptr || artifact->graph.find(selection.version_id) == nullptr) return;
    if (selection.compared_id == selection.version_id || artifact->graph.find(selection.compared_id) == nullptr)
        selection.compared_id.clear();
    Panel(state.panel.get(ctx.ui, artifact->id)).show({ctx, open, *artifact, artifact->graph, selection}, box);
}

}  // namespace stemma::app
