#include "features/versions/head_move.hpp"

#include <utility>

#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "lineage/merging.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {

Locks locks_lost_at(const OpenSession& open, const Artifact& artifact, const Version& version) {
    if (artifact.locks.empty()) return {};
    const VersionGraph& graph = artifact.graph;
    const EventReader log = open.reader();
    return locks_lost_to(model_texts(graph, version, graph.head(), version_reader(log)), artifact.locks,
                         {graph.head().id, open.content_of(artifact, graph.head())},
                         open.content_of(artifact, version));
}

bool HeadMove::start(const PaneContext& ctx, const Artifact& artifact, Submit move) {
    const Version& version = artifact.graph.at(std::get<SetHead>(move.request).version_id);
    number_ = version_number(artifact.graph, version.id);
    locked_ = quote_locks(locks_lost_at(*ctx.sync.open, artifact, version));
    move_ = std::move(move);
    if (locked_.empty()) send(ctx.ui, ctx.actions);
    return !move_;
}

void HeadMove::send(ui::Ui& ui, Actions& actions) {
    actions.push_back(*std::exchange(move_, std::nullopt));
    ui.announce(ui::format(ui::words<VersionWords>().now_head, {number_}));
}

void HeadMove::show(ui::Ui& ui, Actions& actions) {
    if (!move_) return;
    const auto& words = ui::words<VersionWords>();
    const auto answer = ui::confirm_dialog(ui, words.replace_locked, {words.use_anyway},
                                           [&] { ui::text(ui, ui::format(words.breaks_lock, {number_, locked_})); });
    if (answer == ui::Confirmation::confirmed) send(ui, actions);
    if (answer == ui::Confirmation::cancelled) move_.reset();
}

}  // namespace stemma::app
