// Keeps the search's index in step with the stored logs, the open session and the outbox.

#include "features/search/search.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "search/search_index.hpp"

namespace stemma::app {
namespace {

/// What a session's texts come from. When it changes, they are taken again.
struct Source {
    Cursor end;
    std::vector<CommandId> unsent;

    bool operator==(const Source&) const = default;
};

}  // namespace

class SearchedCopies {
public:
    struct Entry {
        Source source;
        Timestamp reaches = 0;  ///< The time of the last of the relay's events that could be read.
    };

    SearchIndex index;
    std::map<SessionId, Entry> entries;
    std::deque<std::pair<SessionId, Source>> due;  ///< The first is being read from the store.
    std::size_t reads = 0;
};

namespace {

bool is_on_screen(const SyncState& sync, const SessionId& id) {
    return sync.has_ready_session() && sync.open->id == id && sync.open->has_whole_log();
}

Source source_of(const SyncState& sync, const SessionId& id) {
    Source source;
    if (is_on_screen(sync, id)) {
        const Seq seq = sync.open->confirmed_seq();
        if (seq > 0) source.end = {seq, sync.open->event(seq).id};
    } else if (const auto copy = sync.copies.find(id); copy != sync.copies.end()) {
        source.end = copy->second.end;
    }
    for (const Outgoing& outgoing : sync.outbox) {
        if (outgoing.session_id == id && !outgoing.is_refused()) source.unsent.push_back(outgoing.command.id);
    }
    return source;
}

/// A waiting message has no optimistic event, since it starts a turn.
void add_waiting_messages(const SyncState& sync, const OpenSession& session, SearchIndex& index) {
    for (const Outgoing& outgoing : sync.outbox) {
        const auto* send = std::get_if<SendMessage>(&outgoing.command.request);
        if (send == nullptr || outgoing.session_id != session.id || outgoing.is_refused() ||
            session.commands.contains(outgoing.command.id))
            continue;
        index.add({.session_id = session.id,
                   .seq = index.seq_of(session.id) + 1,
                   .payload = MessageSent{MessageId(outgoing.command.id), send->content}});
    }
}

void index_session(SearchedCopies& copies, const SyncState& sync, const OpenSession& session, Source source) {
    SearchedCopies::Entry& entry = copies.entries[session.id];
    const Cursor& before = entry.source.end;
    const Seq confirmed = session.confirmed_seq();
    const bool continues = entry.source.unsent.empty() && before.seq > 0 && before.seq <= confirmed &&
                           session.event(before.seq).id == before.event_id;
    if (!continues) copies.index.forget(session.id);
    const EventReader read = session.reader();
    for (Seq seq = copies.index.seq_of(session.id); seq < session.state.seq;) copies.index.add(read(++seq));
    add_waiting_messages(sync, session, copies.index);
    entry = {std::move(source), confirmed == 0 ? 0 : session.event(confirmed).at};
}

void index_stored(SearchedCopies& copies, const SyncState& sync, const SessionId& id, Source source,
                  const StoreEntries& stored) {
    OpenSession session{.id = id};
    for (const auto& [key, value] : stored) {
        auto event = event_from_text(value);
        if (!event || event->seq != session.state.seq + 1 || event->seq > source.end.seq) break;
        session.confirm(std::move(*event));
    }
    session.apply_optimistic(sync.outbox, {ActorKind::person, sync.account.name}, sync.relay.limits);
    index_session(copies, sync, session, std::move(source));
}

bool is_missing(const SearchedCopies& copies, const SyncState& sync, const SessionSummary& session) {
    const auto copy = sync.copies.find(session.id);
    if (copy == sync.copies.end() || is_on_screen(sync, session.id)) return false;
    const auto entry = copies.entries.find(session.id);
    return entry == copies.entries.end() || entry->second.reaches < copy->second.summary.updated_at;
}

void run_query(SearchState& search, const SyncState& sync) {
    constexpr std::size_t most_hits = 100;
    search.results = search.copies->index.search(search.query, sync.sessions, most_hits);
    search.is_reading = !search.copies->due.empty();
    search.has_no_store = sync.store.status == BrowserStore::Status::unavailable;
    search.missing = static_cast<std::size_t>(std::ranges::count_if(
        sync.sessions, [&](const SessionSummary& session) { return is_missing(*search.copies, sync, session); }));
}

void catch_up(SearchedCopies& copies, UpdateContext& ctx);

void read_first_due(const SearchedCopies& copies, UpdateContext& ctx) {
    if (copies.due.empty()) return;
    const SessionId& next = copies.due.front().first;
    const SessionCopy* copy = ctx.sync.find_copy(next);
    ctx.read_store({store_key::log(copy != nullptr ? copy->log_name : next)},
                   [](SearchState& search, UpdateContext& ctx, const StoreEntries& stored) {
                       SearchedCopies& copies = *search.copies;
                       auto [id, source] = std::move(copies.due.front());
                       copies.due.pop_front();
                       index_stored(copies, ctx.sync, id, std::move(source), stored);
                       copies.due.empty() ? catch_up(copies, ctx) : read_first_due(copies, ctx);
                       // Results show early, but a query for each log would take time that grows with the square of
                       // their number.
                       if (copies.reads == 0 || std::has_single_bit(copies.reads)) run_query(search, ctx.sync);
                       ++copies.reads;
                   });
}

void catch_up(SearchedCopies& copies, UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    if (!copies.due.empty()) return;  // The last read comes back here.
    std::map<SessionId, SearchedCopies::Entry> listed;
    for (const SessionSummary& session : sync.sessions) listed.insert(copies.entries.extract(session.id));
    for (const auto& [id, entry] : std::exchange(copies.entries, std::move(listed))) copies.index.forget(id);

    for (const SessionSummary& session : sync.sessions) {
        Source source = source_of(sync, session.id);
        if (source == copies.entries[session.id].source) continue;
        if (is_on_screen(sync, session.id)) {
            index_session(copies, sync, *sync.open, std::move(source));
        } else if (source.end.seq == 0) {
            index_stored(copies, sync, session.id, std::move(source), {});
        } else {
            copies.due.emplace_back(session.id, std::move(source));
        }
    }
    copies.reads = 0;
    read_first_due(copies, ctx);
}

}  // namespace

void update(SearchState& search, UpdateContext& ctx, const Action& action) {
    const auto refresh = [&] {
        catch_up(*search.copies, ctx);
        run_query(search, ctx.sync);
    };
    action.on([&](const SearchFor& wanted) {
        if (!search.copies) search.copies = std::make_shared<SearchedCopies>(SearchIndex(*wanted.normalizer));
        search.query = wanted.query;
        refresh();
    });
    action.on([&](const UpdateFinished&) {
        const bool has_changed = ctx.list_changed || ctx.outbox_changed || ctx.log_changed || ctx.copies_due ||
                                 ctx.download_ended || !ctx.grown_copies.empty();
        if (has_changed && is_searching(search) && !search.is_reading) refresh();
    });
}

}  // namespace stemma::app
