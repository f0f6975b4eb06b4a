#include "store/stored_log.hpp"

#include "system/or_throw.hpp"

namespace stemma {

Event read_stored_event(const std::string& payload) { return or_throw(event_from_json(Json::parse(payload))); }

void for_each_stored_event(Store& store, const SessionId& session_id, Seq after,
                           const std::function<void(const Event&)>& take) {
    for (std::vector<std::string> page; !(page = store.events_after(session_id, after)).empty();) {
        for (const std::string& payload : page) take(read_stored_event(payload));
        after += std::ssize(page);
    }
}

EventReader stored_log_reader(Store& store, const SessionId& session_id) {
    return [&store, session_id, first = Seq{1}, page = std::vector<std::string>()](Seq seq) mutable {
        // Whoever reads the log from its start gets it by pages.
        if (seq == first + std::ssize(page)) {
            page = store.events_after(session_id, seq - 1);
            first = seq;
        }
        if (seq < first || seq >= first + std::ssize(page)) return read_stored_event(store.event_at(session_id, seq));
        return read_stored_event(page[static_cast<std::size_t>(seq - first)]);
    };
}

}  // namespace stemma
