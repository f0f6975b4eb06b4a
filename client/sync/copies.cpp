// The browser's copies of the relay's logs: fetched in the background, evicted beyond the budget, and set aside when
// the relay turns out to have lost part of one.

#include "sync/copies.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "base/sort.hpp"
#include "export/session_file.hpp"
#include "sync/connection.hpp"
#include "sync/stored_log.hpp"

namespace stemma::app {
namespace {

void save(UpdateContext& ctx, const SessionCopy& copy) {
    ctx.write(store_key::in(store_key::sessions, copy.summary.id), copy_to_text(copy));
}

// Every tab arrives at the same name.
std::string unused_log_name(const SyncState& sync, std::string name) {
    while (sync.diverged.contains(name)) name = derive_id(name, "log");
    return name;
}

bool is_behind(const SyncState& sync, const SessionCopy& copy) {
    const auto& open = sync.open;
    if (open && open->id == copy.summary.id && (open->reading_store || open->end() == copy.end)) return false;
    // One that the whole feed did not name is asked after too.
    return copy.relay_end ? *copy.relay_end != copy.end : sync.network.feed_is_read;
}

/// Each list has the newest first.
struct Budgeted {
    std::vector<SessionCopy*> within;
    std::vector<SessionCopy*> beyond;
};

Budgeted by_budget(SyncState& sync) {
    std::set<std::string> in_use;
    for (const Outgoing& outgoing : sync.outbox) in_use.insert(outgoing.session_id);
    if (sync.open) in_use.insert(sync.open->id);

    std::vector<SessionCopy*> copies;
    copies.reserve(sync.copies.size());
    for (auto& [id, copy] : sync.copies) copies.push_back(&copy);
    sort_by(copies, [](const SessionCopy* copy) { return copy->summary.updated_at; }, std::greater());

    Budgeted budgeted;
    std::size_t bytes = 0;
    for (SessionCopy* copy : copies) {
        bytes += copy->bytes;
        const bool fits = bytes <= sync.store.budget_bytes || in_use.contains(copy->summary.id);
        (fits ? budgeted.within : budgeted.beyond).push_back(copy);
    }
    return budgeted;
}

void offer_as_file(UpdateContext& ctx, const std::string& log_name, std::string file) {
    ctx.effects.push_back(SaveFile{fmt::format("stemma-{}.json", log_name), std::move(file)});
}

/// `log_name` and `after` are the copy's, as it was when the page was asked for.
void on_events(UpdateContext& ctx, const SessionId& id, const std::string& log_name, const Cursor& after,
               const HttpResponse& answer) {
    SyncState& sync = ctx.sync;
    sync.network.downloading = false;
    ctx.download_ended = true;
    SessionCopy* copy = sync.find_copy(id);
    if (copy == nullptr || copy->log_name != log_name) return;
    const Json page = body_of(answer);
    const ErrorCode code = read_error(member(page, "error")).code;
    if (code == ErrorCode::cursor_mismatch || code == ErrorCode::session_not_found) return mark_diverged(ctx, id, code);
    if (is_unreachable(answer)) return go_offline(ctx);
    if (!succeeded(answer)) {
        copy->relay_end = copy->end;  // One log that the relay cannot read must not hold up the others.
        return;
    }
    if (copy->end != after) return;

    const std::size_t bytes_before = after.seq == 0 ? 0 : copy->bytes;
    for (const Json& payload : member(page, "events")) store_event(ctx, *copy, payload);
    sync.network.room -= std::min(copy->bytes - bytes_before, sync.network.room);
    // The feed may have told of a later event while this answer was on its way.
    const bool feed_is_ahead = copy->relay_end && copy->relay_end->seq > copy->end.seq && copy->end != after;
    if (member(page, "more") != true && !feed_is_ahead) copy->relay_end = copy->end;
}

/// They stay for as long as any log of their session does, since putting one back needs them.
void drop_unneeded_pasted(UpdateContext& ctx, const SessionId& session_id) {
    const SessionCopy* copy = ctx.sync.find_copy(session_id);
    const auto is_its = [&](const auto& entry) { return entry.second.summary.id == session_id; };
    if ((copy == nullptr || copy->end.seq == 0) && std::ranges::none_of(ctx.sync.diverged, is_its))
        ctx.write(store_key::pasted(session_id), "");
}

/// This sorts all copies, and so is not done for each download.
void plan_downloads(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    evict_beyond_budget(ctx);
    auto [wanted, beyond] = by_budget(sync);
    // What is left of these may be the only copy, until the relay has shown that its log continues it.
    std::ranges::copy_if(beyond, std::back_inserter(wanted),
                         [](const SessionCopy* copy) { return copy->end.seq > 0 || !copy->relay_end; });
    for (const SessionCopy* copy : wanted | std::views::reverse) {
        if (is_behind(sync, *copy)) sync.network.to_download.push_back(copy->summary.id);
    }
    sync.network.room = sync.store.budget_bytes;
    for (const auto& [id, copy] : sync.copies) sync.network.room -= std::min(copy.bytes, sync.network.room);
}

const SessionCopy* next_planned(SyncState& sync) {
    for (auto& planned = sync.network.to_download; !planned.empty(); planned.pop_back()) {
        const SessionCopy* copy = sync.find_copy(planned.back());
        if (copy != nullptr && is_behind(sync, *copy)) return copy;
    }
    return nullptr;
}

}  // namespace

SessionCopy& note_session(UpdateContext& ctx, SessionSummary summary) {
    const auto [found, is_new] = ctx.sync.copies.try_emplace(summary.id);
    SessionCopy& copy = found->second;
    if (is_new) copy.log_name = unused_log_name(ctx.sync, summary.id);
    if (!is_new && copy.summary == summary) return copy;
    copy.summary = std::move(summary);
    save(ctx, copy);
    ctx.list_changed = true;
    return copy;
}

void store_event(UpdateContext& ctx, SessionCopy& copy, const Json& payload) {
    if (!ctx.sync.store.keeps_logs() || member(payload, "seq") != copy.end.seq + 1) return;
    std::string text = dump_json(payload);
    copy.bytes = (copy.end.seq == 0 ? 0 : copy.bytes) + text.size();
    copy.end = {copy.end.seq + 1, text_member(payload, "id")};
    ctx.write(store_key::event(copy.log_name, copy.end.seq), std::move(text));
    ctx.grown_copies.insert(copy.summary.id);
}

void save_grown_copies(UpdateContext& ctx) {
    for (const SessionId& id : ctx.grown_copies) {
        if (const SessionCopy* copy = ctx.sync.find_copy(id)) save(ctx, *copy);
    }
}

void evict_beyond_budget(UpdateContext& ctx) {
    for (SessionCopy* copy : by_budget(ctx.sync).beyond) {
        if (copy->end.seq == 0 || copy->end != copy->relay_end) continue;
        copy->end = {};
        ctx.write(store_key::log(copy->log_name), "");
        ctx.write(store_key::pictures(copy->summary.id), "");
        drop_unneeded_pasted(ctx, copy->summary.id);
        save(ctx, *copy);
    }
}

void drop_copy(UpdateContext& ctx, const SessionId& session_id) {
    const SessionCopy* copy = ctx.sync.find_copy(session_id);
    if (copy == nullptr) return;
    ctx.write(store_key::log(copy->log_name), "");
    ctx.write(store_key::pictures(session_id), "");
    ctx.write(store_key::in(store_key::sessions, session_id), "");
    drop_unneeded_pasted(ctx, ctx.sync.copies.extract(session_id).key());
    ctx.list_changed = true;
}

void mark_diverged(UpdateContext& ctx, const SessionId& session_id, ErrorCode code) {
    SyncState& sync = ctx.sync;
    const bool is_open = sync.open && sync.open->id == session_id;
    SessionCopy* copy = sync.find_copy(session_id);
    const bool done_by_another_tab = is_open && sync.diverged.contains(sync.open->log_name);
    if (copy != nullptr && !done_by_another_tab) {
        if (is_open && sync.open->has_whole_log() && sync.open->confirmed_seq() > copy->end.seq) {
            sync.open->undo_optimistic();
            copy->file = session_to_file(sync.open->whole_log());
            copy->file_end = {sync.open->state.seq, sync.open->event(sync.open->state.seq).id};
        }
        copy->unconfirmed = code != ErrorCode::cursor_mismatch;
        sync.recovery.question_due |= copy->unconfirmed;
        if (copy->end.seq > 0) ctx.write(store_key::in(store_key::diverged, copy->log_name), copy_to_text(*copy));
        if (copy->end.seq > 0 || !copy->file.empty()) sync.diverged[copy->log_name] = *copy;
        SessionSummary summary = std::move(copy->summary);
        ctx.write(store_key::pictures(session_id), "");
        ctx.write(store_key::in(store_key::sessions, session_id), "");
        drop_unneeded_pasted(ctx, sync.copies.extract(session_id).key());
        if (code == ErrorCode::cursor_mismatch) note_session(ctx, std::move(summary));
        ctx.list_changed = true;
        ctx.copies_due = true;
    }
    if (is_open) reload_open_session(ctx);
}

void download_next(UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (sync.network.downloading || sync.network.paused || !sync.store.keeps_logs()) return;
    // Beyond the budget, each download may have made a copy one to evict.
    if (sync.network.room == 0) sync.network.to_download.clear();
    if (next_planned(sync) == nullptr) plan_downloads(ctx);
    const SessionCopy* next = next_planned(sync);
    if (next == nullptr) return;
    const SessionCopy& copy = *next;
    sync.network.downloading = true;
    const std::string page = fmt::format("/events?after={}&after_id={}", copy.end.seq, copy.end.event_id);
    ctx.fetch({"GET", session_route(copy.summary.id, page)},
              [id = copy.summary.id, log_name = copy.log_name, after = copy.end](
                  UpdateContext& ctx, const HttpResponse& answer) { on_events(ctx, id, log_name, after, answer); });
}

void export_diverged_log(UpdateContext& ctx, const std::string& log_name) {
    const auto found = ctx.sync.diverged.find(log_name);
    if (found == ctx.sync.diverged.end()) return;
    if (!found->second.file.empty()) return offer_as_file(ctx, log_name, found->second.file);
    ctx.read_store({store_key::log(log_name)}, [log_name](UpdateContext& ctx, const StoreEntries& entries) {
        if (ctx.sync.diverged.contains(log_name)) offer_as_file(ctx, log_name, session_to_file(log_in(entries)));
    });
}

void discard_diverged_log(UpdateContext& ctx, const std::string& log_name) {
    const auto discarded = ctx.sync.diverged.extract(log_name);
    if (discarded.empty()) return;
    drop_unneeded_pasted(ctx, discarded.mapped().summary.id);
    ctx.sync.recovery.problems.erase(log_name);
    ctx.write(store_key::log(log_name), "");
    ctx.write(store_key::in(store_key::diverged, log_name), "");
}

}  // namespace stemma::app
