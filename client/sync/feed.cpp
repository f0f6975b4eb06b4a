#include "sync/feed.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "base/sort.hpp"
#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/stored_log.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

void note_change(UpdateContext& ctx, const Json& change) {
    const SessionId id = text_member(change, "session_id");
    const Cursor end = read_fields<Cursor>(member(change, "end")).value_or(Cursor{});
    if (member(change, "deleted") == true) {
        // A backup may bring back a deletion, or a privacy, that was since undone and built upon.
        const SessionCopy* stored = ctx.sync.find_copy(id);
        if (stored != nullptr && (stored->end != end || !ctx.sync.store.keeps_logs()))
            mark_diverged(ctx, id, ErrorCode::session_deleted);
        return forget_session(ctx, id);
    }
    SessionCopy& copy = note_session(ctx, summary_from_json(member(change, "session")));
    copy.relay_end = end;
    const auto& open = ctx.sync.open;
    if (open && open->id == id && open->load == OpenSession::Load::not_found) reload_open_session(ctx);
}

void read_changes_from_start(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    sync.network.changes_cursor.clear();
    sync.network.feed_is_read = false;
    for (SessionCopy& copy : sync.copies | std::views::values) copy.relay_end.reset();
    read_changes(ctx);
}

/// A session that only the outbox knows of.
SessionSummary optimistic_summary(const SyncState& sync, const SessionId& session_id) {
    OpenSession optimistic{.id = session_id};
    optimistic.apply_optimistic(sync.outbox, {}, sync.relay.limits);
    return summarize(optimistic.state);
}

}  // namespace

void read_changes(UpdateContext& ctx) {
    Network& network = ctx.sync.network;
    if (network.paused) return;
    network.changes_stale = std::exchange(network.reading_changes, true);
    if (network.changes_stale) return;
    ctx.fetch({"GET", "/api/changes?after=" + network.changes_cursor},
              [cursor = network.changes_cursor](UpdateContext& ctx, const HttpResponse& answer) {
                  SyncState& sync = ctx.sync;
                  sync.network.reading_changes = false;
                  if (cursor != sync.network.changes_cursor) return read_changes(ctx);
                  if (answer.status == 409)
                      return read_changes_from_start(ctx);  // The relay was restored from a backup.
                  if (!succeeded(answer)) return go_offline(ctx);

                  const Json page = body_of(answer);
                  for (const Json& change : member(page, "changes")) note_change(ctx, change);
                  sync.network.changes_cursor = text_member(page, "cursor");
                  const bool more = member(page, "more") == true;
                  sync.network.feed_is_read |= !more;
                  sync.sessions_loaded |= !more;
                  ctx.copies_due = true;
                  if (std::ranges::none_of(sync.outbox, &Outgoing::is_waiting)) sync.network.failures = 0;
                  if (more || sync.network.changes_stale) return read_changes(ctx);
                  ctx.dispatch(FeedCaughtUp{});
              });
}

void forget_session(UpdateContext& ctx, const SessionId& id) {
    SyncState& sync = ctx.sync;
    drop_copy(ctx, id);
    // The others go out and are refused, which keeps their text on screen.
    ctx.outbox_changed |= std::erase_if(sync.outbox, [&](const Outgoing& outgoing) {
                              return outgoing.session_id == id && !outgoing.is_unsent();
                          }) > 0;
    if (sync.open && sync.open->id == id) sync.open->load = OpenSession::Load::not_found;
}

// A backup may bring back a leaving too, after which they were let in again.
void forget_left_projects(UpdateContext& ctx, const Json& relay_info) {
    SyncState& sync = ctx.sync;
    std::vector<SessionId> left;
    for (const auto& [id, copy] : sync.copies) {
        if (std::ranges::contains(member(relay_info, "left_profile_ids"), Json(copy.summary.project_id)))
            left.push_back(id);
    }
    for (const SessionId& id : left) {
        mark_diverged(ctx, id, ErrorCode::session_not_found);
        forget_session(ctx, id);
        sync.network.changes_cursor.clear();  // If they are let in again, the feed must tell of these again.
    }
}

void list_sessions(SyncState& sync) {
    std::map<SessionId, SessionSummary> listed;
    for (const auto& [id, copy] : sync.copies) listed.emplace(id, copy.summary);
    for (const Outgoing& outgoing : sync.outbox) {
        if (outgoing.is_refused()) continue;
        const SessionId& id = outgoing.session_id;
        const CommandPayload& request = outgoing.command.request;
        if (std::holds_alternative<CreateSession>(request) && listed[id].project_id.empty())
            listed[id] = optimistic_summary(sync, id);
        const auto* rename = std::get_if<RenameSession>(&request);
        if (rename != nullptr && listed.contains(id)) listed[id].topic = rename->topic;
    }
    if (sync.open && sync.open->confirmed && listed.contains(sync.open->id))
        listed[sync.open->id] = summarize(sync.open->state);

    sync.sessions.clear();
    for (SessionSummary& session : listed | std::views::values) {
        if (session.project_id == sync.project.id) sync.sessions.push_back(std::move(session));
    }
    sort_by(sync.sessions, &SessionSummary::updated_at, std::greater());
}

}  // namespace stemma::app
