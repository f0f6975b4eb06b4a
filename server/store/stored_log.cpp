#include "store/stored_log.hpp"

#include <memory>

#include "session/erasure.hpp"
#include "system/or_throw.hpp"

namespace stemma {
namespace {

void for_each_payload(Store& store, const SessionId& session_id, Seq after,
                      const std::function<void(const std::string&)>& take) {
    for (std::vector<std::string> page; !(page = store.events_after(session_id, after)).empty();) {
        for (const std::string& payload : page) take(payload);
        after += std::ssize(page);
    }
}

}  // namespace

Event read_stored_event(const std::string& payload) { return or_throw(event_from_json(Json::parse(payload))); }

void for_each_stored_event(Store& store, const SessionId& session_id, Seq after,
                           const std::function<void(const Event&)>& take) {
    for_each_payload(store, session_id, after, [&](const std::string& payload) { take(read_stored_event(payload)); });
}

std::set<MessageId> withdrawn_in_stored_log(Store& store, const SessionId& session_id) {
    std::set<MessageId> ids;
    for_each_payload(store, session_id, 0, [&](const std::string& payload) {
        if (!payload.contains(MessageWithdrawn::type)) return;
        const Event event = read_stored_event(payload);
        ids.merge(withdrawn_in({&event, 1}));
    });
    return ids;
}

EventReader stored_log_reader(Store& store, const SessionId& session_id) {
    struct Page {
        Seq first = 1;
        std::vector<std::string> payloads;
    };
    return [&store, session_id, page = std::make_shared<Page>()](Seq seq) {
        // Only forwards, so that no order of reading fetches a page twice.
        if (seq >= page->first + std::ssize(page->payloads)) *page = {seq, store.events_after(session_id, seq - 1)};
        if (seq < page->first || page->payloads.empty()) return read_stored_event(store.event_at(session_id, seq));
        return read_stored_event(page->payloads[static_cast<std::size_t>(seq - page->first)]);
    };
}

}  // namespace stemma
