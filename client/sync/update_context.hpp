#pragma once

#include <any>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "sync/effect.hpp"
#include "sync/state.hpp"

namespace stemma::app {

/// Makes random UUIDs.
using IdSource = std::function<std::string()>;

struct UpdateContext;

/// The rest of an update that had to wait for an answer. It is handed the state as it is by then.
template <typename State>
using Continuation = std::function<void(State&, UpdateContext&)>;

/// The action that brings an answer. The shell runs its `Continuation` with the state that that asks for.
struct Resume {
    std::any continuation;
};

template <typename State, typename Answer>
std::function<Action(Answer)> resume_with(std::function<void(State&, UpdateContext&, const Answer&)> then) {
    return [then = std::move(then)](Answer answer) {
        return Resume{Continuation<State>(
            [then, answer = std::move(answer)](State& state, UpdateContext& ctx) { then(state, ctx, answer); })};
    };
}

template <typename Answer>
std::function<Action(Answer)> resume_with(std::function<void(UpdateContext&, const Answer&)> then) {
    return resume_with<SyncState, Answer>(
        [then = std::move(then)](SyncState&, UpdateContext& ctx, const Answer& answer) { then(ctx, answer); });
}

/// What the updates of one action share. None does I/O: they leave effects here, for the platform to run.
struct UpdateContext {
    SyncState& sync;
    const IdSource& new_id;
    Timestamp now = 0;
    /// Has every feature update for another action, before it returns.
    std::function<void(const Action&)> dispatch;
    Effects effects;
    StoreEntries writes;  ///< They reach the browser's store together or not at all.

    // What `finish_update` has to see to.
    bool outbox_changed = false;
    bool log_changed = false;
    bool list_changed = false;
    bool copies_due = false;
    bool download_ended = false;
    std::set<SessionId> grown_copies;

    void write(std::string_view key, std::string value) {
        if (sync.store.status == BrowserStore::Status::open) writes.emplace_back(key, std::move(value));
    }

    /// `then` takes `(UpdateContext&, const HttpResponse&)`, after a feature's state if it needs that. It runs in a
    /// later update, so it captures values only, and checks that its answer is still wanted.
    void fetch(HttpRequest request, auto then) {
        fetch_json(std::move(request), resume_with(std::function(std::move(then))));
    }

    /// The same for the browser's store. `then` takes `const StoreEntries&`.
    void read_store(StoreQuery query, auto then) {
        effects.push_back(ReadStore{std::move(query), resume_with(std::function(std::move(then)))});
    }

private:
    void fetch_json(HttpRequest request, std::function<Action(HttpResponse)> then) {
        effects.push_back(Fetch{std::move(request), [then = std::move(then)](HttpResponse answer) {
                                    return then(if_from_relay(std::move(answer)));
                                }});
    }
};

void update(SyncState& sync, UpdateContext& ctx, const Action& action);
/// Whatever the action was, the outbox, the screen and the store end up in agreement.
void finish_update(UpdateContext& ctx);

}  // namespace stemma::app
