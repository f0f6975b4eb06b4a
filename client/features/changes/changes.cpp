#include "features/changes/changes.hpp"

#include <functional>
#include <utility>

#include <fmt/format.h>

#include "base/fields.hpp"
#include "sync/shown_text.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

void take_accepted(ChangesState& state, const StoreEntries& entries) {
    for (const auto& [key, value] : entries) {
        if (!key.starts_with(store_key::accepted)) continue;
        state.accepted.erase(key);
        if (auto stored = parse_json(value).and_then(read_fields<Accepted>)) state.accepted[key] = std::move(*stored);
    }
}

void save_accepted(ChangesState& state, UpdateContext& ctx) {
    for (const std::string& key : std::exchange(state.unsaved, {})) {
        const auto found = state.accepted.find(key);
        ctx.write(key, found == state.accepted.end() ? "" : dump_json(write_fields(found->second)));
    }
}

/// They hold deleted words, which go with the rest of a session that this person can no longer see.
void forget_lost_sessions(ChangesState& state, const SyncState& sync) {
    std::erase_if(state.accepted, [&](const auto& entry) {
        const std::string_view name = std::string_view(entry.first).substr(store_key::accepted.size());
        const SessionId id(name.substr(0, name.find('/')));
        if (sync.copies.contains(id) || (sync.has_ready_session() && sync.open->id == id)) return false;
        state.unsaved.insert(entry.first);
        return true;
    });
}

void undo_change(ChangesState& state, UpdateContext& ctx, const UndoChange& undo) {
    const SyncState& sync = ctx.sync;
    const Document* document = sync.open ? sync.open->state.find_document(undo.artifact_id) : nullptr;
    if (document == nullptr || sync.read_only || shown_version(sync, *document) != undo.head) return;
    const auto& changes = state.shown.redline.changes;
    if (state.shown.step != ShownChanges::Step::done) return;
    if (undo.index >= changes.size() || changes[undo.index].hunk != undo.hunk) return;
    const Content before = shown_text(sync, *document);
    const Content after{before.title, undo_hunk(state.shown.accepted, before.body, undo.hunk)};
    ctx.dispatch(TypeInto{document->id, undo.head, before, after});
    if (!sync.edit_session) return;
    // The accepted text is the same as before. To work that out from the edit would be a guess where words repeat.
    ShownChanges& shown = state.shown;
    shown.head = sync.edit_session->version_id;
    shown.head_bytes = after.body.size();
    shown.settle(undo.index, with_change_undone(shown.redline, undo.index, after.body));
    shown.source = state.accepted[shown.key] =
        accept_text({shown.head}, after.body, shown.accepted, sync.open->confirmed_seq(), shown.redline.changes);
    state.unsaved.insert(state.shown.key);
    ctx.dispatch(EndEditSession{});
}

}  // namespace

void ShownChanges::take(Redline made) {
    redline = std::move(made);
    marks_deletions.reset();
    pointed.reset();
    if (current >= redline.changes.size()) current = 0;
    if (!redline.changes.empty()) redline_id = derive_id(head, std::to_string(std::hash<std::string>()(redline.text)));
}

void ShownChanges::settle(std::size_t index, Redline made) {
    makers.erase(makers.begin() + static_cast<std::ptrdiff_t>(index));
    take(std::move(made));
}

std::string accepted_key(const SessionId& session_id, const ArtifactId& artifact_id) {
    return fmt::format("{}{}/{}", store_key::accepted, session_id, artifact_id);
}

void update(ChangesState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const StoreOpened& opened) {
        if (opened.entries) take_accepted(state, *opened.entries);
    });
    action.on([&](const StoreChanged& changed) { take_accepted(state, changed.writes); });
    action.on([&](const SessionChanged&) { state.shown = {}; });
    action.on([&](const FeedCaughtUp&) { forget_lost_sessions(state, ctx.sync); });
    action.on([&](const UndoChange& undo) { undo_change(state, ctx, undo); });
    action.on([](const SaveAccepted&) {});
    save_accepted(state, ctx);
}

}  // namespace stemma::app
