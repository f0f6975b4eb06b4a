#include <algorithm>
#include <span>

#include "base/sort.hpp"
#include "features/versions/merge_dialog.hpp"
#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

bool MergeFlow::await(const VersionContext& ctx, const VersionId& one, const VersionId& other) {
    sides_ = {one, other};
    sort_by(sides_, [&](const VersionId& id) { return ctx.graph.index_of(id); });
    versions_before_ = ctx.graph.versions().size();
    const Outgoing* outgoing = find_outgoing_merge(ctx.sync, sides_);
    return outgoing == nullptr || outgoing->is_refused();
}

void MergeFlow::start(const VersionContext& ctx, const VersionId& one, const VersionId& other) {
    if (!await(ctx, one, other)) return;
    MergeDialog dialog(ctx, sides_);
    if (dialog.has_conflicts()) {
        dialog_ = std::move(dialog);
    } else {
        ctx.submit(Merge{.artifact_id = ctx.artifact.id, .versions = sides_});
    }
}

void MergeFlow::keep_head(const VersionContext& ctx, const VersionId& branch) {
    if (!await(ctx, ctx.graph.head().id, branch)) return;
    const Content head = ctx.content_of(ctx.graph.head());
    ctx.submit(Merge{.artifact_id = ctx.artifact.id, .versions = sides_, .title = head.title, .body = head.body});
}

void MergeFlow::refusals(const VersionContext& ctx) {
    if (dialog_) return;
    const auto& words = ui::words<VersionWords>();
    for (const Outgoing& outgoing : ctx.sync.outbox) {
        const auto* merge = std::get_if<Merge>(&outgoing.command.request);
        if (merge == nullptr || merge->artifact_id != ctx.artifact.id || !outgoing.is_refused()) continue;
        ui::banner(ctx.ui, ui::Tone::danger, words.merge_refused, [&] {
            if (ui::button(ctx.ui, words.open_merge)) start(ctx, merge->versions[0], merge->versions[1]);
        });
    }
}

const Version* MergeFlow::find_result(const VersionGraph& graph) const {
    if (sides_.empty()) return nullptr;
    const auto id_of = [&](std::size_t index) { return graph.versions()[index].id; };
    for (const Version& version : std::span(graph.versions()).subspan(versions_before_)) {
        if (std::ranges::is_permutation(version.parents, sides_, {}, id_of)) return &version;
    }
    return nullptr;
}

void MergeFlow::show(const VersionContext& ctx) {
    // A side may have been a merge that this browser made optimistically and the relay did not make.
    if (std::ranges::any_of(sides_, [&](const VersionId& side) { return ctx.graph.find(side) == nullptr; })) *this = {};
    versions_before_ = std::min(versions_before_, ctx.graph.versions().size());
    // Another tab may make the same merge, which must not take away what is being typed here.
    const Version* result = !dialog_ || dialog_->was_sent(ctx) ? find_result(ctx.graph) : nullptr;
    if (result != nullptr) {
        if (dialog_) dialog_->drop_draft(ctx.drafts);
        ctx.select(result->id);
        ctx.ui.announce(ui::format(ui::words<VersionWords>().merged, {version_number(ctx.graph, result->id)}));
        ctx.ui.request_frame();
    }
    if (result != nullptr || (dialog_ && !dialog_->show(ctx))) *this = {};
}

}  // namespace stemma::app
