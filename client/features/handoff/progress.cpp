#include "features/handoff/progress.hpp"

#include <algorithm>

#include "features/handoff/handoff.hpp"
#include "features/handoff/words.hpp"
#include "features/references/references.hpp"

namespace stemma::app {
namespace {

void load_details(UpdateContext& ctx, const HandoffId& id) {
    ctx.fetch({"GET", "/api/workflows/" + id + "/progress"},
              [id](HandoffState& state, UpdateContext&, const HttpResponse& answer) {
                  if (!state.list) return;
                  ProgressState& progress = state.list->progress;
                  if (const auto read = read_fields<HandoffProgress>(body_of(answer)); read && succeeded(answer)) {
                      progress.counts[id] = progress.details[id] = *read;
                  } else if (!progress.details.contains(id)) {
                      progress.opened.erase(id);
                  }
              });
}

// One request reads the project's files once for every handoff.
void load_counts(HandoffList& list, UpdateContext& ctx) {
    ProgressState& progress = list.progress;
    const auto count =
        static_cast<std::size_t>(std::ranges::count(list.records, HandoffStatus::created, &HandoffSummary::status));
    if (count == 0 || progress.is_asking || progress.asked_for == count) return;
    progress.asked_for = count;
    progress.is_asking = true;
    for (const auto& [id, standing] : progress.opened) load_details(ctx, id);
    ctx.fetch({"GET", project_route(ctx.sync.project.id, "/progress")},
              [](HandoffState& state, UpdateContext&, const HttpResponse& answer) {
                  if (!state.list) return;
                  ProgressState& progress = state.list->progress;
                  progress.is_asking = false;
                  const auto all = read_fields<std::vector<HandoffProgress>>(body_of(answer));
                  if (!all) return;
                  progress.counts.clear();
                  for (const HandoffProgress& each : *all) progress.counts[each.handoff_id] = each;
              });
}

/// What is built and what is still to build are one list.
bool is_listed_under(Standing standing, Standing opened) {
    return standing == opened || (standing == Standing::to_build && opened == Standing::built);
}

void progress_references(ui::Ui& ui, const HandoffProgress& progress, Standing opened, const HandoffSummary& record,
                         Actions& actions) {
    constexpr std::array icons{ui::Icon{"circle-check"}, ui::Icon{"circle-dashed"}, ui::Icon{"circle-alert"},
                               ui::Icon{"git-compare"}};
    if (!progress.references) return;
    const auto& words = ui::words<ProgressWords>();
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        for (const TrackedReference& each : *progress.references) {
            if (!is_listed_under(each.standing, opened)) continue;
            const auto index = static_cast<std::size_t>(each.standing);
            const std::string name = ui::format(words.standings.at(index), {each.text});
            if (!ui::button(ui, each.text, {.icon = icons.at(index), .small = true, .name = name})) continue;
            actions.push_back(
                OpenReference{record.session_id, record.handoff.artifact_id, each, progress.base.value_or(""), true});
        }
    });
}

}  // namespace

void update_progress(HandoffState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowProgress& show) {
        if (!state.list) return;
        state.list->progress.opened.erase(show.handoff_id);
        if (!show.standing) return;
        state.list->progress.opened[show.handoff_id] = *show.standing;
        load_details(ctx, show.handoff_id);
    });
    if (!state.list) return;
    if (action.is<Reconnect, SocketOpened>()) state.list->progress.asked_for.reset();
    if (action.is<UpdateFinished>()) load_counts(*state.list, ctx);
}

void handoff_progress(ui::Ui& ui, const ProgressState& state, const HandoffSummary& record, Actions& actions) {
    const HandoffId& id = record.handoff.handoff_id;
    const auto known = state.counts.find(id);
    if (known == state.counts.end()) return;
    const HandoffProgress& counts = known->second;
    const std::size_t planned = counts.built + counts.to_build;
    if (planned + counts.gone + counts.changed == 0) return;
    const auto& words = ui::words<ProgressWords>();
    const auto opened = state.opened.find(id);
    const auto section = [&](Standing standing, const std::string& label) {
        const bool is_open = opened != state.opened.end() && opened->second == standing;
        if (ui::disclosure(ui, label, is_open, {.key = name_of(standing)}))
            actions.push_back(ShowProgress{id, is_open ? std::nullopt : std::optional(standing)});
    };
    if (counts.built > 0)
        ui::progress_bar(ui, words.progress, static_cast<float>(counts.built) / static_cast<float>(planned));
    ui.row({.wraps = true}, [&] {
        if (planned > 0) section(Standing::built, ui::format(words.built, {counts.built, planned}));
        if (counts.gone > 0) section(Standing::gone, ui::format(words.gone, {counts.gone}));
        if (counts.changed > 0) section(Standing::changed, ui::format(words.changed, {counts.changed}));
    });
    if (opened == state.opened.end()) return;
    const auto details = state.details.find(id);
    if (details == state.details.end()) return ui::spinner(ui, words.loading);
    progress_references(ui, details->second, opened->second, record, actions);
}

}  // namespace stemma::app
