// What is typed lies in the browser's store, as the very `Edit` that would carry it, until it joins the outbox.
// The next page to open sends what it finds there. Each state of the text has an id of its own, so two tabs that
// send the same draft make one version, and no draft can pass for a later one.

#include "sync/edit_session.hpp"

#include <algorithm>

#include "sync/draft_journal.hpp"
#include "sync/outbox.hpp"

namespace stemma::app {
namespace {

/// Long enough to think about a sentence without making a version.
constexpr int long_pause_ms = 60'000;

bool has_unsent_text(const EditSession& edit_session) { return edit_session.version_id != edit_session.base; }

Command edit_of(const EditSession& edit_session) {
    Edit edit{.artifact_id = edit_session.artifact_id,
              .base = edit_session.base,
              .body = edit_session.text.body,
              .base_merge = edit_session.base_merge};
    if (edit_session.has_title) edit.title = edit_session.text.title;
    return {CommandId(edit_session.version_id), std::move(edit)};
}

void rebase(EditSession& edit_session, const VersionId& base, const Content& base_text) {
    edit_session.base = base;
    edit_session.base_text = base_text;
    edit_session.base_merge.reset();
    edit_session.same_start = edit_session.same_end = base == edit_session.version_id ? std::string::npos : 0;
    edit_session.stored_drafts = {edit_session.version_id};
    edit_session.stored_drafts.erase(base);
}

/// A tab that opens during an edit session finds its draft and sends it. The rest must build on that, not conflict with
/// it.
void follow_own_draft(EditSession& edit_session, const OpenSession& open) {
    if (open.log.empty() || !edit_session.stored_drafts.contains(VersionId(open.log.back().command_id))) return;
    const Artifact& artifact = *open.state.find_artifact(edit_session.artifact_id);
    const Version& draft = artifact.graph.at(VersionId(open.log.back().command_id));
    if (has_unsent_text(edit_session)) rebase(edit_session, draft.id, open.content_of(artifact, draft));
}

const Edit* edit_in(const Outgoing& outgoing) { return std::get_if<Edit>(&outgoing.command.request); }

auto find_command(std::vector<Outgoing>& outbox, const CommandId& id) {
    return std::ranges::find(outbox, id,
                             [](const Outgoing& outgoing) -> const CommandId& { return outgoing.command.id; });
}

void store_draft(UpdateContext& ctx) {
    const auto& edit_session = ctx.sync.edit_session;
    if (edit_session && edit_session->composing) return;  // Pinyin that has not become characters yet is no part of it.
    const bool has_draft = edit_session && !edit_session->is_spliced && has_unsent_text(*edit_session);
    const auto wanted =
        has_draft ? std::pair(edit_session->version_id, edit_session->base) : std::pair<VersionId, VersionId>();
    const auto stored = std::exchange(ctx.sync.store.draft, wanted);
    if (stored == wanted) return;
    if (!stored.first.empty()) ctx.write(store_key::in(store_key::drafts, stored.first), "");
    if (!has_draft) return;
    ctx.write(store_key::in(store_key::drafts, wanted.first), outgoing_to_text(draft_of(*edit_session)));
}

/// The version as the relay must be told of it, if only this browser has made it.
std::optional<OptimisticMerge> optimistic_merge(const OpenSession& open, const ArtifactId& artifact_id,
                                                const VersionId& version_id, const Content& text) {
    const Artifact* artifact = open.state.find_artifact(artifact_id);
    const Version* version = artifact == nullptr ? nullptr : artifact->graph.find(version_id);
    if (version == nullptr || !open.is_provisional(*version)) return std::nullopt;
    OptimisticMerge merge{.content = text};
    const std::vector<Version>& versions = artifact->graph.versions();
    for (std::size_t parent : version->parents) {
        // The relay must know one parent at least.
        while (merge.parents.empty() && open.is_provisional(versions[parent]))
            parent = versions[parent].parents.front();
        merge.parents.push_back(versions[parent].id);
    }
    return merge;
}

/// The artifact's edit session, which begins on the given version if there is none.
EditSession& edit_session_for(UpdateContext& ctx, const ArtifactId& artifact_id, const VersionId& version_id,
                              const Content& text) {
    SyncState& sync = ctx.sync;
    if (sync.edit_session && sync.edit_session->artifact_id == artifact_id) return *sync.edit_session;
    end_edit_session(ctx);
    return sync.edit_session.emplace(
        EditSession{.session_id = sync.open->id,
                    .artifact_id = artifact_id,
                    .has_title = sync.open->state.find_document(artifact_id) == nullptr,
                    .base = version_id,
                    .base_text = text,
                    .base_merge = optimistic_merge(*sync.open, artifact_id, version_id, text),
                    .version_id = version_id,
                    .text = text});
}

/// Call it once the text has changed.
void name_text(UpdateContext& ctx, EditSession& edit_session, bool is_as_it_was) {
    if (edit_session.audience.empty() || !has_unsent_text(edit_session))
        edit_session.audience = ctx.sync.audience_of(edit_session.session_id);
    edit_session.version_id = is_as_it_was ? edit_session.base : ctx.new_id();
    if (!has_unsent_text(edit_session)) return;
    edit_session.stored_drafts.insert(edit_session.version_id);
    ctx.effects.push_back(ScheduleTypingPause{edit_session.version_id, long_pause_ms});
}

/// Compares only what splices have touched.
bool has_base_body(const EditSession& edit_session) {
    const std::string_view body = edit_session.text.body;
    const std::string_view base = edit_session.base_text.body;
    if (body.size() != base.size()) return false;
    const std::size_t begin = std::min(edit_session.same_start, body.size());
    const Passage touched{begin, body.size() - std::min(edit_session.same_end, body.size() - begin)};
    return touched.of(body) == touched.of(base);
}

}  // namespace

bool fits(const Splice& splice, std::string_view text) {
    return splice.keep_start <= text.size() && splice.keep_end <= text.size() - splice.keep_start;
}

Outgoing draft_of(const EditSession& edit_session) {
    return {.session_id = edit_session.session_id, .command = edit_of(edit_session), .audience = edit_session.audience};
}

void type_into(UpdateContext& ctx, const TypeInto& typed) {
    EditSession& edit_session = edit_session_for(ctx, typed.artifact_id, typed.shown_version, typed.shown_text);
    edit_session.text = typed.text;
    edit_session.composing = typed.composing;
    edit_session.is_spliced = false;
    edit_session.same_start = edit_session.same_end = 0;
    name_text(ctx, edit_session, edit_session.text == edit_session.base_text);
}

void type_splice(UpdateContext& ctx, const TypeSplice& typed) {
    if (typed.shown) edit_session_for(ctx, typed.artifact_id, typed.shown->id, typed.shown->content);
    auto& edit_session = ctx.sync.edit_session;
    if (!edit_session || edit_session->artifact_id != typed.artifact_id) return;
    edit_session->is_spliced = true;
    if (!typed.splice || !fits(*typed.splice, edit_session->text.body)) return;
    apply_splice(edit_session->text.body, *typed.splice);
    edit_session->unstored.push_back(*typed.splice);
    edit_session->same_start = std::min(edit_session->same_start, typed.splice->keep_start);
    edit_session->same_end = std::min(edit_session->same_end, typed.splice->keep_end);
    name_text(ctx, *edit_session, has_base_body(*edit_session));
}

void send_edit(UpdateContext& ctx) {
    auto& edit_session = ctx.sync.edit_session;
    if (!edit_session || !has_unsent_text(*edit_session)) return;
    enqueue(ctx, edit_session->session_id, edit_of(*edit_session), edit_session->audience);
    rebase(*edit_session, edit_session->version_id, edit_session->text);
}

void end_edit_session(UpdateContext& ctx) {
    send_edit(ctx);
    ctx.sync.edit_session.reset();
}

void on_typing_paused(UpdateContext& ctx, const TypingPaused& pause) {
    const auto& edit_session = ctx.sync.edit_session;
    if (edit_session && edit_session->version_id == pause.version_id && !edit_session->composing) send_edit(ctx);
}

void supersede_refused_edits(SyncState& sync) {
    std::vector<CommandId> superseded;
    for (Outgoing& outgoing : sync.outbox) {
        auto* edit = std::get_if<Edit>(&outgoing.command.request);
        if (edit == nullptr || outgoing.status != Outgoing::Status::waiting) continue;
        const auto earlier = find_command(sync.outbox, CommandId(edit->base));
        if (earlier == sync.outbox.end() || !earlier->is_refused()) continue;
        const Edit* refused = edit_in(*earlier);
        if (refused == nullptr) continue;
        superseded.push_back(CommandId(std::exchange(edit->base, refused->base)));
        edit->base_merge = refused->base_merge;
        outgoing.audience = earlier->audience;  // It holds that one's words.
    }
    std::erase_if(sync.outbox,
                  [&](const Outgoing& outgoing) { return std::ranges::contains(superseded, outgoing.command.id); });
}

void reconcile_edit_session(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (sync.edit_session) {
        const bool is_shown = sync.has_ready_session() && !sync.read_only &&
                              sync.open->id == sync.edit_session->session_id &&
                              sync.open->state.find_artifact(sync.edit_session->artifact_id) != nullptr;
        is_shown ? follow_own_draft(*sync.edit_session, *sync.open) : end_edit_session(ctx);
    }
    store_draft(ctx);
    store_journal(ctx);
}

}  // namespace stemma::app
