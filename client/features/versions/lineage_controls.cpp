#include <utility>

#include <fmt/format.h>

#include "export/escape.hpp"
#include "export/lineage_mermaid.hpp"
#include "features/export/export.hpp"
#include "features/versions/versions.hpp"
#include "features/versions/words.hpp"

namespace stemma::app {
namespace {

/// With the moves that are still on their way, so that two quick undos go back two steps.
UndoHistory trail_of(const OpenSession& open, const Artifact& artifact, FollowedTrail& known) {
    auto& [trail, seq] = known;
    const auto follow = [&](UndoHistory& followed, const Event& event) {
        const auto* placed = std::get_if<HeadPlaced>(&event.payload);
        if (placed != nullptr && placed->artifact_id == artifact.id) followed.follow({event.command_id, placed->head});
    };
    if (!trail) trail.emplace(artifact.id, artifact.graph.versions().front().id);
    for (const Event& event : open.events_after(std::exchange(seq, open.confirmed_seq()))) {
        if (event.seq <= seq) follow(*trail, event);
    }
    UndoHistory ahead = *trail;
    for (const Event& event : open.events_after(seq)) follow(ahead, event);
    return ahead;
}

void undo_and_redo(const PaneContext& ctx, VersionsState& state, const Artifact& artifact) {
    ui::Ui& ui = ctx.ui;
    const OpenSession& open = *ctx.sync.open;
    const auto& words = ui::words<VersionWords>();
    auto& head_move = state.undo_or_redo.get(ui, artifact.id);
    const auto offer = [&](Phrase name, ui::Icon icon, const std::optional<UndoHistory::Move>& move) {
        const bool clicked = ui::icon_button(ui, name, icon, !move);
        if (!clicked || !move) return;
        head_move.start(
            ctx, artifact,
            {.request = SetHead{.artifact_id = artifact.id, .version_id = move->head}, .command_id = move->command_id});
    };
    const UndoHistory trail =
        trail_of(open, artifact, state.trail.get(ui, fmt::format("{} {}", artifact.id, open.rewinds)));
    offer(words.undo, ui::Icon{"undo-2"}, trail.undo());
    offer(words.redo, ui::Icon{"redo-2"}, trail.redo());
    if (!ui.measuring()) head_move.show(ui, ctx.actions);
}

void export_menu(const PaneContext& ctx, const ArtifactId& artifact_id, const auto& subject, std::string_view title) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<VersionWords>();
    const auto picked = ui::menu_button(
        ui, words.export_lineage, {{words.as_json, ui::Icon{"braces"}}, {words.as_mermaid, ui::Icon{"workflow"}}});
    if (picked == 0) ctx.actions.push_back(ExportLineage{artifact_id});
    if (picked == 1) ui.download({file_name(title, "-lineage.mmd"), lineage_to_mermaid(subject)});
}

}  // namespace

void lineage_controls(const PaneContext& ctx, VersionsState& state, const ArtifactId& artifact_id) {
    const OpenSession& open = *ctx.sync.open;
    const Artifact* artifact = open.state.find_artifact(artifact_id);
    if (artifact == nullptr) return export_menu(ctx, artifact_id, open.state, open.state.topic);
    if (!ctx.sync.read_only) undo_and_redo(ctx, state, *artifact);
    export_menu(ctx, artifact_id, *artifact, artifact->title());
}

}  // namespace stemma::app
