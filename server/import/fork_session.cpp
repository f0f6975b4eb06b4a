#include "import/fork_session.hpp"

#include <algorithm>

#include "import/fork.hpp"
#include "import/into_relay.hpp"
#include "import/log_check.hpp"
#include "store/stored_log.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

bool was_made_by(const SessionState& fork, const ForkRequest& request) {
    return fork.forked_from == request.origin_id && fork.author == request.author &&
           (std::ranges::contains(fork.messages, request.message_id, &MessageRef::id) ||
            std::ranges::contains(fork.queue, request.message_id, &MessageRef::id));
}

Result<> copy_into(SessionLog& log, const SessionState& origin, const ForkRequest& request,
                   const ImportTarget& target) {
    constexpr Seq events_between_looks = 500;
    const EventCheck check = make_event_check(log.state(), log.reader(), target.limits);
    const Timestamp at = now();
    const auto source = [&](const EventSink& add) -> Result<> {
        const auto add_checked = [&](Event event) -> Result<> {
            if (event.seq % events_between_looks == 0 && request.is_abandoned())
                return refuse(ErrorCode::not_copied, "The fork was stopped.");
            if (const auto sound = check(event); !sound) return refuse(ErrorCode::not_copied, sound.error().message);
            return add(std::move(event));
        };
        // An erasure takes the origin's pictures and events away during the copying.
        try {
            Result<> copied = fork_log(origin, stored_log_reader(target.store, origin.id), request.message_id,
                                       request.id, at, add_checked);
            if (!target.store.was_deleted(origin.id)) return copied;
        } catch (const std::exception&) {
            if (!target.store.was_deleted(origin.id)) throw;
        }
        return refuse(ErrorCode::session_deleted, "This session was deleted while it was being forked.");
    };
    return import_events(log, source, std::bind_front(&Store::picture, &target.store, origin.id), target, at);
}

}  // namespace

Result<SessionSummary> make_fork(Relay& relay, const ForkRequest& request) {
    const auto origin = relay.find(request.origin_id);
    if (!origin) return propagate(origin);
    // From a copy of the state, so that the origin goes on meanwhile.
    const SessionState state = (*origin)->read_log([](const SessionLog& log) { return log.state(); });
    const ImportTarget target =
        into_relay(relay, relay.projects().find((*origin)->project().id).value(), request.author, state.is_private);
    Result<SessionSummary> made;
    target.change(request.id, [&](SessionLog& log) {
        if (target.store.was_deleted(request.id) || (log.state().seq != 0 && !was_made_by(log.state(), request))) {
            made = refuse(ErrorCode::id_taken, "Another session has this id. Use a new one.");
            return;
        }
        const Result<> copied = log.state().seq == 0 ? copy_into(log, state, request, target) : Result<>();
        made = copied.transform([&] { return summarize(log.state()); });
    });
    return made;
}

}  // namespace stemma
