#include <algorithm>

#include "api/api.hpp"
#include "base/fields.hpp"

namespace stemma {
namespace {

struct ReadEntries {
    std::vector<EventId> ids;

    void fields(this auto& self, auto& field) { field("ids", self.ids, required); }
};

Result<ApiReply> list_inbox(const Services& services, const ApiRequest& request) {
    const std::vector<InboxEntry> entries = services.store.inbox(request.caller);
    return ApiReply{
        200,
        {{"entries", write_fields(entries)}, {"unread", std::ranges::count(entries, false, &InboxEntry::is_read)}}};
}

Result<ApiReply> mark_inbox_read(const Services& services, const ApiRequest& request) {
    return read_fields<ReadEntries>(request.body).transform([&](const ReadEntries& read) {
        services.store.mark_read(request.caller.name, read.ids);
        services.team.hub.announce_inbox({request.caller.name});
        return ApiReply{204};
    });
}

}  // namespace

ApiRoutes inbox_routes(const Services& services) {
    return {
        {"GET", "/api/inbox", OpenTo::accounts, std::bind_front(list_inbox, std::cref(services))},
        {"POST", "/api/inbox/read", OpenTo::accounts, std::bind_front(mark_inbox_read, std::cref(services))},
    };
}

}  // namespace stemma
