#include "sync/live_events.hpp"

#include "protocol/progress.hpp"
#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/feed.hpp"
#include "sync/stored_log.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

using Load = OpenSession::Load;

/// Returns whether it was the log's next event. A repeat is not, nor is one that has overtaken the replay.
bool take_event(UpdateContext& ctx, const Json& payload) {
    SyncState& sync = ctx.sync;
    OpenSession& open = *sync.open;
    if (member(payload, "seq") != open.end().seq + 1) return false;
    auto event = event_from_json(payload);
    if (!event) {
        open.load = Load::update_needed;
        return false;
    }
    open.arriving.push_back(std::move(*event));
    if (open.arriving.back().more) return true;
    for (Event& each : std::exchange(open.arriving, {})) confirm_event(ctx, std::move(each));
    return true;
}

Json parse_event(std::string_view text) { return parse_json(text, max_event_depth).value_or(Json()); }

void follow_event(UpdateContext& ctx, const Json& payload) {
    SyncState& sync = ctx.sync;
    OpenSession& open = *sync.open;
    if (!open.following || open.load == Load::not_found || !take_event(ctx, payload)) return;
    SessionCopy* copy = sync.find_copy(open.id);
    if (copy == nullptr) copy = &note_session(ctx, {.id = open.id});
    if (open.log_name.empty()) open.log_name = copy->log_name;
    if (copy->log_name != open.log_name) return;
    store_event(ctx, *copy, payload);
    if (open.arriving.empty() && open.load == Load::ready) note_session(ctx, summarize(open.state));
}

void on_event(UpdateContext& ctx, const Json& payload) {
    SyncState& sync = ctx.sync;
    const bool is_open = sync.open && sync.open->id == text_member(payload, "session_id");
    if (const auto delta = delta_from_json(payload)) {
        if (is_open && sync.open->following) sync.open->reply.apply(*delta);
        ++sync.deltas_received;
        return;
    }
    if (auto progress = progress_from_json(payload)) {
        if (is_open && progress->pieces > 0)
            sync.open->task_pieces[progress->task_id] = {progress->pieces_done, progress->pieces};
        if (is_open) sync.open->task_output[progress->task_id] = std::move(progress->drafts);
        return;
    }
    if (auto progress = review_progress_from_json(payload)) {
        if (is_open) sync.open->review_progress[progress->job_id] = std::move(*progress);
        return;
    }
    if (auto wait = wait_from_json(payload)) {
        if (!is_open) return;
        sync.open->wait_cause = std::move(wait->cause);
        sync.open->wait_ends_at = ctx.now + wait->delay_ms;
        return;
    }
    const bool is_new_here = is_open && sync.open->load == Load::ready && sync.open->end().seq == 0;
    if (is_open) follow_event(ctx, payload);
    // Text streams only to those who name the session, which could not be done before it existed.
    if (is_new_here && sync.open->end().seq > 0) {
        subscribe_to_open_session(ctx);
        sync.open->following = true;  // This socket has brought its whole log.
    }
    // Only a replay comes while loading, and the list already knows its outcome.
    if (member(payload, "more") != true && (!is_open || sync.open->load != Load::loading)) read_changes(ctx);
}

void on_subscription_refused(UpdateContext& ctx, ErrorCode code) {
    OpenSession& open = *ctx.sync.open;
    if (code == ErrorCode::session_deleted) {  // The feed says so too, and sees to the copy.
        open.load = Load::not_found;
        return;
    }
    if (code != ErrorCode::cursor_mismatch && code != ErrorCode::session_not_found) return go_offline(ctx);
    if (open.reading_store) return;  // It answers an earlier visit to this session.
    if (!open.following) return mark_diverged(ctx, SessionId(open.id), code);
    if (open.end().seq == 0 && !ctx.sync.is_being_created()) open.load = Load::not_found;
}

}  // namespace

void confirm_event(UpdateContext& ctx, Event event) {
    SyncState& sync = ctx.sync;
    sync.open->confirm(std::move(event));
    ctx.dispatch(EventConfirmed{sync.open->log.back().payload});
    ctx.log_changed = true;
}

void take_stored_event(UpdateContext& ctx, const std::string& key, const std::string& value) {
    const OpenSession& open = *ctx.sync.open;
    if (open.load == Load::not_found) return;
    if (key == store_key::event(open.log_name, open.end().seq + 1)) take_event(ctx, parse_event(value));
}

void subscribe_to_open_session(UpdateContext& ctx) {
    auto& open = ctx.sync.open;
    if (!open) return;
    // What the socket brings is trusted only once the relay has said that it has this log's last event.
    const Cursor end = open->end();
    open->following = end.seq == 0 && !open->reading_store;
    if (open->reading_store || open->load == Load::not_found || ctx.sync.connection != Connection::online) return;
    const Json subscribe{
        {"type", "subscribe"}, {"session_id", open->id}, {"after", end.seq}, {"after_id", end.event_id}};
    ctx.effects.push_back(SendOnSocket{dump_json(subscribe)});
}

void on_socket_text(UpdateContext& ctx, std::string_view text) {
    const Json frame = parse_event(text);
    const std::string type = text_member(frame, "type");
    if (type == "event") return on_event(ctx, member(frame, "payload"));
    if (type == "relay_changed") return connect(ctx);
    if (type == "inbox_changed") return ctx.dispatch(InboxChanged{});
    if (type == "subscribed") read_changes(ctx);

    auto& open = ctx.sync.open;
    if (!open || open->id != text_member(frame, "session_id")) return;
    if (type == "resumed" && !open->reading_store) open->following = true;
    if (type == "subscribed" && open->load == Load::loading && member(frame, "seq") <= open->confirmed_seq()) {
        open->load = Load::ready;
        ctx.log_changed = true;
    }
    if (type == "subscribed") renew_snapshot(ctx);
    if (type == "error") on_subscription_refused(ctx, read_error(member(frame, "error")).code);
}

}  // namespace stemma::app
