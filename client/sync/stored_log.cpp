// Opens a session from the browser's store: its snapshot if it has one, then the events after that, and once it is on
// screen, those that the snapshot has passed over.

#include "sync/stored_log.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "sync/live_events.hpp"
#include "sync/snapshot.hpp"

namespace stemma::app {
namespace {

constexpr Seq events_between_snapshots = 100;
constexpr Seq earlier_events_at_once = 800;

void forget_log(OpenSession& open) {
    open = {.id = open.id, .revision = open.revision + 1, .rewinds = open.rewinds + 1};
}

using TakeEntries = void (*)(UpdateContext&, const StoreEntries&);

void take_later_events(UpdateContext& ctx, const StoreEntries& entries);
void take_earlier_events(UpdateContext& ctx, const StoreEntries& entries);

/// `take` gets the answer, unless the session has been left or another read has taken this one's place.
void read_for_open_session(UpdateContext& ctx, StoreQuery query, TakeEntries take) {
    const std::string name = ctx.sync.open->awaited_read =
        fmt::format("{} {} {}", query.prefix, query.first, query.last);
    ctx.read_store(std::move(query), [name, take](UpdateContext& ctx, const StoreEntries& entries) {
        auto& open = ctx.sync.open;
        if (!open || open->awaited_read != name) return;
        open->awaited_read.clear();
        take(ctx, entries);
    });
}

void read_events(UpdateContext& ctx, Seq first, Seq last, TakeEntries take) {
    const OpenSession& open = *ctx.sync.open;
    StoreQuery query = events_query(open.log_name, first, last);
    query.after_frame = !open.reading_store;
    read_for_open_session(ctx, std::move(query), take);
}

void read_later(UpdateContext& ctx) {
    const Seq last_known = ctx.sync.open->end().seq;
    read_events(ctx, last_known, last_known + events_in_a_page, take_later_events);
}

Seq first_of_next_page(const OpenSession& open) {
    return std::max<Seq>(0, open.earlier.unread - earlier_events_at_once) + 1;
}

void read_earlier(UpdateContext& ctx) {
    const OpenSession& open = *ctx.sync.open;
    if (!open.has_whole_log()) read_events(ctx, first_of_next_page(open), open.earlier.unread, take_earlier_events);
}

void finish_loading_from_store(UpdateContext& ctx) {
    OpenSession& open = *ctx.sync.open;
    open.reading_store = false;
    if (open.load == OpenSession::Load::loading && (open.confirmed_seq() > 0 || ctx.sync.is_being_created()))
        open.load = OpenSession::Load::ready;
    ctx.log_changed = true;
    ctx.copies_due = true;
    subscribe_to_open_session(ctx);
}

/// The stored log is not the one that the snapshot was made of. Another tab may have evicted it.
void start_without_snapshot(UpdateContext& ctx) {
    OpenSession& open = *ctx.sync.open;
    const std::string log_name = open.log_name;
    ctx.write(store_key::snapshot(log_name), "");
    forget_log(open);
    open.log_name = log_name;
    open.reading_store = true;
    read_later(ctx);
}

void take_snapshot(UpdateContext& ctx, const StoreEntries& entries) {
    OpenSession& open = *ctx.sync.open;
    auto snapshot = entries.empty() ? std::nullopt : snapshot_from_text(entries[0].second);
    if (snapshot) {
        for (Event& event : snapshot->events) confirm_event(ctx, std::move(event));
        open.state.messages = std::move(snapshot->messages);
        open.state.usage = snapshot->usage;
        open.snapshot_seq = open.earlier.unread = open.state.seq;
        open.earlier.passed_over = open.state.seq - std::ssize(open.log);
    }
    read_later(ctx);
}

/// They start with the last event of the snapshot or of the page before, if there was one.
void take_later_events(UpdateContext& ctx, const StoreEntries& entries) {
    OpenSession& open = *ctx.sync.open;
    const Cursor end = open.end();
    if (end.seq > 0) {
        const Json first = entries.empty() ? Json() : parse_json(entries[0].second, max_event_depth).value_or(Json());
        if (member(first, "seq") != end.seq || text_member(first, "id") != end.event_id)
            return start_without_snapshot(ctx);
    }
    for (const auto& [key, value] : entries) take_stored_event(ctx, key, value);
    if (open.end().seq == end.seq + events_in_a_page) return read_later(ctx);
    // Two tabs that write at once can leave the index ahead of the log.
    SessionCopy* copy = ctx.sync.find_copy(open.id);
    if (copy != nullptr && copy->log_name == open.log_name && open.load == OpenSession::Load::loading &&
        copy->end.seq > open.end().seq)
        copy->end = open.end();
    finish_loading_from_store(ctx);
    renew_snapshot(ctx);
    read_earlier(ctx);
}

void take_earlier_events(UpdateContext& ctx, const StoreEntries& entries) {
    OpenSession& open = *ctx.sync.open;
    const Seq first = first_of_next_page(open);
    if (std::ssize(entries) != open.earlier.unread - first + 1) return start_without_snapshot(ctx);
    // They are parsed a page at a time, since copying the conversation needs them all within one event.
    open.earlier.events.reserve(open.earlier.events.size() + static_cast<std::size_t>(open.earlier.unread));
    for (const auto& [key, value] : entries | std::views::reverse) {
        const std::span<const Event> kept = open.events_after(open.earlier.unread - 1);
        auto event = !kept.empty() && kept.front().seq == open.earlier.unread ? Event{} : event_from_text(value);
        if (!event) return start_without_snapshot(ctx);
        open.earlier.events.push_back(std::move(*event));
        --open.earlier.unread;
    }
    ctx.log_changed |= open.has_whole_log();
    read_earlier(ctx);
}

}  // namespace

StoreQuery events_query(const std::string& log_name, Seq first, Seq last) {
    return {store_key::log(log_name), store_key::event(log_name, first), store_key::event(log_name, last)};
}

void load_open_session(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    OpenSession& open = *sync.open;
    if (open.load != OpenSession::Load::loading) return;
    open.reading_store = true;
    if (sync.store.status == BrowserStore::Status::opening) return;
    const SessionCopy* copy = sync.find_copy(open.id);
    if (copy == nullptr || copy->end.seq == 0) return finish_loading_from_store(ctx);
    open.log_name = copy->log_name;
    if (copy->end.seq < events_between_snapshots) return read_later(ctx);
    read_for_open_session(ctx, {.prefix = store_key::snapshot(open.log_name)}, take_snapshot);
}

void reload_open_session(UpdateContext& ctx) {
    forget_log(*ctx.sync.open);
    load_open_session(ctx);
}

void renew_snapshot(UpdateContext& ctx) {
    OpenSession& open = *ctx.sync.open;
    const SessionCopy* copy = ctx.sync.find_copy(open.id);
    const Seq seq = open.confirmed_seq();
    if (open.reading_store || seq - open.snapshot_seq < events_between_snapshots || !ctx.sync.store.keeps_logs() ||
        copy == nullptr || copy->log_name != open.log_name || copy->end.seq < seq)
        return;
    open.snapshot_seq = seq;
    const auto confirmed = std::span(open.log).first(static_cast<std::size_t>(seq - open.earlier.passed_over));
    if (auto text = snapshot_to_text(confirmed, open.confirmed ? *open.confirmed : open.state))
        ctx.write(store_key::snapshot(open.log_name), std::move(*text));
}

}  // namespace stemma::app
