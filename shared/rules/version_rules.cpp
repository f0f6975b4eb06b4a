// What holds for ideas and documents alike. A completed session takes these too: an edit that was typed before
// the Yes may arrive after it.

#include <algorithm>

#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

NewVersion draft_of(const DecideContext& ctx, const Artifact& artifact, const Edit& edit, const Content& before) {
    Content content{before.title, edit.body ? normalize_text(*edit.body) : before.body};
    // One that is too long will be refused, and is not worth parsing.
    if (ctx.state.find_document(artifact.id) != nullptr && content.body.size() <= ctx.context.limits.document_bytes)
        content.title = title_after(before, content.body);
    if (edit.title) content.title = trim(*edit.title);
    // The sender counts on a version with this id, but one that changes nothing is nobody's edit.
    const Transform transform{.name = edit.made_on_disk ? "changed_on_disk" : "edit", .automatic = content == before};
    return {VersionId(ctx.command_id), std::move(content), transform};
}

// `base` is a `Version`, or the `VersionRecord` of a merge that the graph lacks.
Result<EventPayloads> apply_edit(const DecideContext& ctx, const Artifact& artifact, const auto& base,
                                 const NewVersion& draft) {
    if (const auto fits = check_draft(ctx, artifact, draft); !fits) return propagate(fits);
    GraphChange change =
        place_edit(artifact.graph, base, draft, fits_in(ctx, artifact), version_reader(ctx.context.log));
    return payloads_of(artifact, with_locks(ctx, artifact, std::move(change), artifact.locks));
}

Result<EventPayloads> edit_optimistic_merge(const DecideContext& ctx, const Artifact& artifact, const Edit& edit) {
    const Content& before = edit.base_merge->content;
    const NewVersion merged{edit.base, {before.title, normalize_text(before.body)}, automatic_merge(Author::human)};
    VersionRecord base = first_version(merged);
    // One of its parents may be another merge that only the browser made.
    for (const VersionId& parent : edit.base_merge->parents) {
        const bool fits = base.parents.size() < 2 && !std::ranges::contains(base.parents, parent);
        if (fits && artifact.graph.find(parent) != nullptr) base.parents.push_back(parent);
    }
    if (base.parents.empty() || !is_uuid(base.id) || base.id == VersionId(ctx.command_id))
        return refuse(ErrorCode::version_not_found);
    if (const auto fits = check_draft(ctx, artifact, merged); !fits) return propagate(fits);
    return apply_edit(ctx, artifact, base, draft_of(ctx, artifact, edit, merged.content));
}

}  // namespace

Result<const Artifact*> require_artifact(const SessionState& state, const ArtifactId& artifact_id) {
    if (const Artifact* artifact = state.find_artifact(artifact_id)) return artifact;
    return refuse(ErrorCode::artifact_not_found);
}

Result<MergeSides> require_merge_sides(const SessionState& state, const ArtifactId& artifact_id,
                                       const std::vector<VersionId>& ids) {
    const Artifact* artifact = state.find_artifact(artifact_id);
    if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (ids.size() != 2 || ids[0] == ids[1])
        return refuse(ErrorCode::invalid_field, "`versions` must name two different versions.");
    const Version* one = artifact->graph.find(ids[0]);
    const Version* other = artifact->graph.find(ids[1]);
    if (one == nullptr || other == nullptr) return refuse(ErrorCode::version_not_found);
    return MergeSides{*artifact, *one, *other};
}

Result<> check_limits(const SessionState& state, const Limits& limits, const Artifact& artifact,
                      const Content& content) {
    return state.find_idea(artifact.id) != nullptr ? limits.check_idea(content) : limits.check_document(content);
}

Result<> check_draft(const DecideContext& ctx, const Artifact& artifact, const NewVersion& draft) {
    if (artifact.graph.find(draft.id) != nullptr) return refuse(ErrorCode::id_taken);
    return check_limits(ctx.state, ctx.context.limits, artifact, draft.content);
}

Fits fits_in(const DecideContext& ctx, const Artifact& artifact) {
    return [&](const Content& content) {
        return check_limits(ctx.state, ctx.context.limits, artifact, content).has_value();
    };
}

EventPayloads payloads_of(const Artifact& artifact, GraphChange change) {
    EventPayloads payloads;
    for (VersionRecord& version : change.added) payloads.emplace_back(VersionAdded{artifact.id, std::move(version)});
    HeadPlaced placed{artifact.id, change.head.empty() ? artifact.graph.head().id : change.head,
                      std::move(change.unresolved), std::move(change.resolved)};
    LocksChanged changed = LocksChanged::to(artifact.id, change.locks.value_or(artifact.locks));
    const bool are_reworded = changed.locks != texts_of(artifact.locks);
    if (!are_reworded && change.locks.value_or(artifact.locks) != artifact.locks) placed.lock_places = changed.places;
    payloads.emplace_back(std::move(placed));
    if (are_reworded) payloads.emplace_back(std::move(changed));
    return payloads;
}

Result<EventPayloads> edit_by_hand(const DecideContext& ctx, const Artifact& artifact, const Version& base,
                                   const NewVersion& draft) {
    return apply_edit(ctx, artifact, base, draft);
}

Result<EventPayloads> decide(const DecideContext& ctx, const Edit& edit) {
    const Artifact* artifact = ctx.state.find_artifact(edit.artifact_id);
    if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
    if (!edit.title && !edit.body) return refuse(ErrorCode::invalid_field, "Send a `title`, a `body` or both.");
    const Version* base = artifact->graph.find(edit.base);
    if (base == nullptr)
        return edit.base_merge ? edit_optimistic_merge(ctx, *artifact, edit) : refuse(ErrorCode::version_not_found);

    const NewVersion draft = draft_of(ctx, *artifact, edit, read_content(*artifact, *base, ctx.context.log));
    if (!edit.as_branch) return apply_edit(ctx, *artifact, *base, draft);
    if (const auto fits = check_draft(ctx, *artifact, draft); !fits) return propagate(fits);
    return payloads_of(*artifact, place_branch(artifact->graph, *base, draft, version_reader(ctx.context.log)));
}

Result<EventPayloads> decide(const DecideContext& ctx, const SetHead& set) {
    const Artifact* artifact = ctx.state.find_artifact(set.artifact_id);
    if (artifact == nullptr) return refuse(ErrorCode::artifact_not_found);
    const Version* version = artifact->graph.find(set.version_id);
    if (version == nullptr) return refuse(ErrorCode::version_not_found);
    if (version == &artifact->graph.head()) return EventPayloads{};
    GraphChange change = move_head(artifact->graph, *version);
    change.locks = locks_at(ctx, *artifact, *version);
    return payloads_of(*artifact, std::move(change));
}

}  // namespace stemma::rules
