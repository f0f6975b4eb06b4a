// The one way by which a model's words become a version of something that exists: a tool's, a button's or a turn's.

#include "rules/rules.hpp"

namespace stemma::rules {

std::optional<Error> defect_in_locks(const DecideContext& ctx, const Artifact& artifact, const Content& new_head) {
    if (artifact.locks.empty()) return std::nullopt;
    const std::vector<BrokenLock> broken = broken_locks(artifact.locks, head_text(ctx, artifact), new_head);
    if (broken.empty()) return std::nullopt;
    return Error{ErrorCode::locked, "The model changed locked text, which must stay word for word: " +
                                        quote_briefly(broken.front().lock.text)};
}

std::optional<Error> defect_in_new(const DecideContext& ctx, const std::vector<VersionRef>& sources,
                                   const Content& made) {
    for (const VersionRef& source : sources) {
        const Artifact& artifact = *ctx.state.find_artifact(source.artifact_id);
        if (artifact.locks.empty()) continue;
        const Content given = read_content(ctx.state, source, ctx.context.log);
        for (const TextLock& lock : artifact.locks) {
            // What is made of a card has a title of its own.
            if (lock.text == given.title || !given.body.contains(lock.text) || made.body.contains(lock.text)) continue;
            return Error{
                ErrorCode::source_lock_changed,
                "The model did not keep this locked text of the card word for word: " + quote_briefly(lock.text)};
        }
    }
    return find_defect(made.body);
}

Result<ModelRevision> revise_by_model(const DecideContext& ctx, const Artifact& artifact, const Version& base,
                                      ModelEdit edit, NewVersion draft) {
    const Content before = read_content(artifact, base, ctx.context.log);
    edit.is_document = ctx.state.find_document(artifact.id) != nullptr;
    if (edit.is_document) edit.answer.title.clear();
    auto checked = check_model_edit(before, edit);
    if (!checked) return propagate(checked);
    draft.content = std::move(checked->content);
    if (edit.is_document) draft.content.title = title_after(before, draft.content.body);
    if (const auto fits = check_draft(ctx, artifact, draft); !fits) return propagate(fits);

    const VersionReader read = version_reader(ctx.context.log);
    std::optional<Error>& defect = draft.transform.defect = std::move(checked->defect);
    if (!defect) {
        GraphChange change = place_edit(artifact.graph, base, draft, fits_in(ctx, artifact), read);
        if (!change.head.empty()) defect = defect_in_locks(ctx, artifact, change.text);
        if (!defect)
            return ModelRevision{with_locks(ctx, artifact, std::move(change), artifact.locks), {}, draft.content};
    }
    return ModelRevision{place_branch(artifact.graph, base, draft, read), defect, draft.content};
}

}  // namespace stemma::rules
