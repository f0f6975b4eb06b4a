// Keeps the search's index in step with the stored logs, the open session and the outbox.

#include "features/search/search.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <optional>
#include <utility>

#include "search/search_index.hpp"
#include "sync/stored_log.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

/// What a session's texts come from. When it changes, they are taken again.
struct Source {
    Cursor end;
    std::vector<CommandId> unsent;

    bool operator==(const Source&) const = default;
};

struct GoOnIndexing {};

}  // namespace

class SearchedCopies {
public:
    struct Entry {
        Source source;
        Timestamp reaches = 0;  ///< The time of the last of the relay's events that could be read.
    };

    /// A log that comes from the store, a page at a time.
    struct Reading {
        OpenSession session;
        Source source;
        std::string log_name;
        bool is_whole = false;
    };

    SearchIndex index;
    std::map<SessionId, Entry> entries;
    std::deque<SessionId> due;  ///< The first is being indexed.
    std::optional<Reading> reading;
    std::size_t planned = 0;  ///< How many were due at first.
    std::size_t rounds = 0;   ///< Of work on those.
    bool was_whole = false;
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

/// Returns whether it came to the end. If not, the entry says how far it came, so any copy of the log can go on.
bool index_session(SearchedCopies& copies, const SyncState& sync, const OpenSession& session, const Source& source,
                   const ui::Slice& slice) {
    SearchedCopies::Entry& entry = copies.entries[session.id];
    const Cursor& before = entry.source.end;
    const Seq confirmed = session.confirmed_seq();
    const bool continues = entry.source.unsent.empty() && before.seq > 0 && before.seq <= confirmed &&
                           session.event(before.seq).id == before.event_id;
    if (!continues) copies.index.forget(session.id);
    const EventReader read = session.reader();
    for (Seq seq = copies.index.seq_of(session.id); seq < session.state.seq;) {
        const Event event = read(++seq);
        copies.index.add(event);
        if (seq >= confirmed || !slice.is_over()) continue;
        entry = {{{seq, event.id}}, event.at};
        return false;
    }
    add_waiting_messages(sync, session, copies.index);
    entry = {source, confirmed == 0 ? 0 : session.event(confirmed).at};
    return true;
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

float share_indexed(const SearchedCopies& copies, const SyncState& sync) {
    const auto& reading = copies.reading;
    // A stored log is first read and then indexed.
    const Seq done = copies.index.seq_of(copies.due.front()) + (reading ? reading->session.state.seq : 0);
    const Seq all = reading ? 2 * reading->source.end.seq : source_of(sync, copies.due.front()).end.seq;
    const float of_first = static_cast<float>(done) / static_cast<float>(std::max({all, done, Seq{1}}));
    return (static_cast<float>(copies.planned - copies.due.size()) + of_first) / static_cast<float>(copies.planned);
}

void plan_indexing(SearchedCopies& copies, const SyncState& sync) {
    std::map<SessionId, SearchedCopies::Entry> listed;
    for (const SessionSummary& session : sync.sessions) listed.insert(copies.entries.extract(session.id));
    for (const auto& [id, entry] : std::exchange(copies.entries, std::move(listed))) copies.index.forget(id);

    for (const SessionSummary& session : sync.sessions) {
        const Source source = source_of(sync, session.id);
        if (source == copies.entries[session.id].source) continue;
        const bool is_at_hand = is_on_screen(sync, session.id) || source.end.seq == 0;
        is_at_hand ? copies.due.push_front(session.id) : copies.due.push_back(session.id);
    }
    copies.planned = copies.due.size();
    copies.rounds = 0;
}

void go_on_indexing(SearchState& search, UpdateContext& ctx);

void read_page(const SearchedCopies::Reading& reading, UpdateContext& ctx) {
    const Seq after = reading.session.state.seq;
    const Seq last = std::min(after + events_in_a_page, reading.source.end.seq);
    ctx.read_store(events_query(reading.log_name, after + 1, last),
                   [last](SearchState& search, UpdateContext& ctx, const StoreEntries& stored) {
                       SearchedCopies::Reading& reading = *search.copies->reading;
                       for (const auto& [key, value] : stored) {
                           auto event = event_from_text(value);
                           if (!event || event->seq != reading.session.state.seq + 1) break;
                           reading.session.confirm(std::move(*event));
                       }
                       reading.is_whole = reading.session.state.seq < last || last == reading.source.end.seq;
                       go_on_indexing(search, ctx);
                   });
}

/// For a slice, or until it needs the store. If any stay due, an effect brings it back to `go_on_indexing`.
void index_due(SearchedCopies& copies, UpdateContext& ctx) {
    SyncState& sync = ctx.sync;
    auto& reading = copies.reading;
    for (const ui::Slice slice; !copies.due.empty(); copies.due.pop_front()) {
        const SessionId& id = copies.due.front();
        if (!reading && !is_on_screen(sync, id)) {
            const SessionCopy* copy = sync.find_copy(id);
            reading = {{.id = id}, source_of(sync, id), copy != nullptr ? copy->log_name : id};
            reading->is_whole = reading->source.end.seq == 0;
        }
        if (reading && !reading->is_whole) return read_page(*reading, ctx);
        if (reading)
            reading->session.apply_optimistic(sync.outbox, {ActorKind::person, sync.account.name}, sync.relay.limits);
        if (!index_session(copies, sync, reading ? reading->session : *sync.open,
                           reading ? reading->source : source_of(sync, id), slice)) {
            ctx.effects.push_back(Defer{GoOnIndexing{}});
            return;
        }
        reading.reset();
    }
    copies.was_whole = true;
}

/// While any are due it does nothing: the last of them comes back here.
void catch_up(SearchedCopies& copies, UpdateContext& ctx) {
    if (!copies.due.empty()) return;
    plan_indexing(copies, ctx.sync);
    index_due(copies, ctx);
}

void go_on_indexing(SearchState& search, UpdateContext& ctx) {
    SearchedCopies& copies = *search.copies;
    index_due(copies, ctx);
    // The first results show early, but a query in each round would take time that grows with the square of the work.
    const bool shows_results = copies.due.empty() || (!copies.was_whole && std::has_single_bit(++copies.rounds));
    catch_up(copies, ctx);
    if (shows_results) run_query(search, ctx.sync);
    if (!copies.due.empty()) search.share_read = share_indexed(copies, ctx.sync);
}

}  // namespace

void update(SearchState& search, UpdateContext& ctx, const Action& action) {
    action.on([&](const SearchFor& wanted) {
        if (!search.copies) search.copies = std::make_shared<SearchedCopies>(SearchIndex(*wanted.normalizer));
        search.query = wanted.query;
        catch_up(*search.copies, ctx);
        run_query(search, ctx.sync);
    });
    action.on([&](const GoOnIndexing&) { go_on_indexing(search, ctx); });
    action.on([&](const UpdateFinished&) {
        const bool has_changed = ctx.list_changed || ctx.outbox_changed || ctx.log_changed || ctx.copies_due ||
                                 ctx.download_ended || !ctx.grown_copies.empty();
        if (!has_changed || !is_searching(search)) return;
        catch_up(*search.copies, ctx);
        if (search.copies->due.empty()) run_query(search, ctx.sync);
    });
}

}  // namespace stemma::app
