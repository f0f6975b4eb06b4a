// Brings what the browser's store holds into the state: at start-up, and whenever another tab has written to it.

#include "sync/browser_store.hpp"

#include <algorithm>

#include "sync/connection.hpp"
#include "sync/copies.hpp"
#include "sync/draft_journal.hpp"
#include "sync/live_events.hpp"
#include "sync/outbox.hpp"
#include "sync/stored_log.hpp"

namespace stemma::app {
namespace {

std::optional<std::string> name_in(std::string_view folder, std::string_view key) {
    return key.starts_with(folder) ? std::optional(std::string(key.substr(folder.size()))) : std::nullopt;
}

/// Changes whenever the stored form does, and is cheap.
std::string mark_of(const Outgoing& outgoing) {
    const auto* edit = std::get_if<Edit>(&outgoing.command.request);
    return std::string(name_of(outgoing.stored_status())) + (edit == nullptr ? VersionId() : edit->base);
}

void take_outgoing(SyncState& sync, const CommandId& id, const std::string& value) {
    const Outgoing* known = sync.find_outgoing(id);
    auto stored = outgoing_from_text(value);
    if (!stored && !value.empty()) return;  // A later build wrote it, and will send it.
    if (stored && known != nullptr && known->status == Outgoing::Status::sending) return;
    if (stored) stored->delayed = known == nullptr || known->delayed;
    std::erase_if(sync.outbox, [&](const Outgoing& outgoing) { return outgoing.command.id == id; });
    sync.store.outbox.erase(id);
    if (!stored) return;
    sync.store.outbox[id] = mark_of(*stored);
    sync.outbox.insert(std::ranges::upper_bound(sync.outbox, stored->at, {}, &Outgoing::at), std::move(*stored));
}

template <typename Key>
void take_copy(std::map<Key, SessionCopy>& copies, const Key& name, const std::string& value) {
    if (value.empty()) {
        copies.erase(name);
    } else if (auto stored = copy_from_text(value)) {
        stored->relay_end = copies[name].relay_end;
        copies[name] = std::move(*stored);
    }
}

void take_entry(UpdateContext& ctx, const std::string& key, const std::string& value) {
    SyncState& sync = ctx.sync;
    if (const auto command_id = name_in(store_key::outbox, key)) {
        take_outgoing(sync, CommandId(*command_id), value);
        ctx.outbox_changed = true;
    } else if (const auto session_id = name_in(store_key::sessions, key)) {
        take_copy(sync.copies, SessionId(*session_id), value);
        ctx.list_changed = true;
    } else if (const auto log_name = name_in(store_key::diverged, key)) {
        take_copy(sync.diverged, *log_name, value);
    } else if (const auto name = name_in(store_key::diverged_notes, key)) {
        sync.recovery.notes.erase(*name);
        if (auto notes = parse_json(value).and_then(read_fields<DivergedNotes>))
            sync.recovery.notes[*name] = std::move(*notes);
    } else if (key.starts_with(store_key::journals)) {
        notice_erased_journal(sync.store, key);
    } else if (key == store_key::relay) {
        sync.store.relay_info = value;
    } else if (key == store_key::locked) {
        sync.store.locked = !value.empty();
    } else if (sync.open && !sync.open->reading_store && key.starts_with(store_key::logs)) {
        take_stored_event(ctx, key, value);
    }
}

}  // namespace

void open_store(UpdateContext& ctx, const AccountId& account_id) {
    ctx.sync.account.id = account_id;
    ctx.sync.store.status = BrowserStore::Status::opening;
    ctx.sync.network.paused = true;
    ctx.effects.push_back(OpenStore{account_id});
}

void on_store_opened(UpdateContext& ctx, const StoreOpened& opened) {
    SyncState& sync = ctx.sync;
    sync.store.status = opened.entries ? BrowserStore::Status::open : BrowserStore::Status::unavailable;
    const StoreEntries none;
    const StoreEntries& entries = opened.entries ? *opened.entries : none;
    for (const auto& [key, value] : entries) take_entry(ctx, key, value);
    for (const auto& [key, value] : entries) {
        if (!key.starts_with(store_key::drafts)) continue;
        auto draft = outgoing_from_text(value);
        if (!draft) continue;
        ctx.write(key, "");
        enqueue(ctx, draft->session_id, draft->command, draft->audience);
    }
    send_journals(ctx, entries);
    // With a token in hand, it is not known yet whose store this should be.
    if (sync.network.token.empty()) start_from_store(ctx);
    if (sync.open) load_open_session(ctx);
    connect(ctx);
    if (opened.entries) resume_erasing(ctx, entries);
}

void on_store_changed(UpdateContext& ctx, const StoreChanged& changed) {
    if (ctx.sync.store.status != BrowserStore::Status::open) return;
    const bool was_locked = ctx.sync.store.locked;
    for (const auto& [key, value] : changed.writes) take_entry(ctx, key, value);
    if (ctx.sync.store.locked != was_locked) connect(ctx);
}

// Makes room for what only this browser has, and writes it again: at once the first time, and then with the next change
// or the next try to reach the relay.
void on_write_failed(UpdateContext& ctx) {
    BrowserStore& store = ctx.sync.store;
    store.lags = true;
    if (std::exchange(store.full, true)) return;
    std::size_t bytes = 0;
    for (const auto& [id, copy] : ctx.sync.copies) bytes += copy.end.seq > 0 ? copy.bytes : 0;
    store.budget_bytes = bytes / 2;
    evict_beyond_budget(ctx);
    catch_up_store(ctx);
}

void catch_up_store(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    BrowserStore& store = sync.store;
    if (!std::exchange(store.lags, false)) return;
    for (auto& [id, mark] : store.outbox) mark.clear();
    store.draft.second.clear();
    store.journal.base.clear();
    ctx.write(store_key::relay, store.relay_info);
    ctx.write(store_key::locked, store.locked ? "true" : "");
    for (const auto& [name, notes] : sync.recovery.notes)
        ctx.write(store_key::in(store_key::diverged_notes, name), dump_json(write_fields(notes)));
}

void store_outbox(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (ctx.outbox_changed) catch_up_store(ctx);
    std::map<CommandId, std::string> marks;
    for (const Outgoing& outgoing : sync.outbox) {
        if (is(Offline::refused, outgoing.command.request)) continue;
        const CommandId& id = outgoing.command.id;
        const std::string& mark = marks[id] = mark_of(outgoing);
        const auto before = sync.store.outbox.find(id);
        if (before == sync.store.outbox.end() || before->second != mark)
            ctx.write(store_key::in(store_key::outbox, id), outgoing_to_text(outgoing));
    }
    for (const auto& [id, mark] : sync.store.outbox) {
        if (!marks.contains(id)) ctx.write(store_key::in(store_key::outbox, id), "");
    }
    sync.store.outbox = std::move(marks);
}

}  // namespace stemma::app
