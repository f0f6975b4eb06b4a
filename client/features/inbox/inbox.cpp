#include "features/inbox/inbox.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/fields.hpp"
#include "base/sort.hpp"
#include "features/navigation/navigation.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

/// The feed tells at once of a session that is private, deleted or in a project that was left.
void tidy_inbox(InboxState& inbox, const SyncState& sync) {
    if (!inbox.entries) return;
    std::erase_if(*inbox.entries, [&](const InboxEntry& entry) { return !sync.copies.contains(entry.session_id); });
    for (InboxEntry& entry : *inbox.entries) entry.is_read |= inbox.read_here.contains(entry.id);
}

void send_read_marks(const InboxState& inbox, UpdateContext& ctx) {
    if (inbox.read_here.empty()) return;
    ctx.fetch({"POST", "/api/inbox/read", {{"ids", inbox.read_here}}}, [](UpdateContext&, const HttpResponse&) {});
}

void load_inbox(InboxState& inbox, UpdateContext& ctx) {
    if (!inbox.is_stale || inbox.is_loading || !has_inbox(ctx.sync) || !ctx.sync.network.feed_is_read) return;
    inbox.is_stale = false;
    inbox.is_loading = true;
    inbox.session_count = ctx.sync.copies.size();
    ctx.fetch({"GET", "/api/inbox"}, [](InboxState& inbox, UpdateContext& ctx, const HttpResponse& answer) {
        inbox.is_loading = false;
        auto entries = read_fields<std::vector<InboxEntry>>(member(body_of(answer), "entries"));
        if (!succeeded(answer) || !entries) {
            inbox.is_stale = true;  // For the next news.
            return;
        }
        for (const InboxEntry& entry : *entries) {
            if (entry.is_read) inbox.read_here.erase(entry.id);
        }
        sort_by(*entries, &InboxEntry::at, std::greater());
        inbox.entries = std::move(*entries);
        tidy_inbox(inbox, ctx.sync);
        load_inbox(inbox, ctx);
    });
}

}  // namespace

bool has_inbox(const SyncState& sync) {
    return sync.project.is_shared || std::ranges::any_of(sync.relay.projects, &Project::is_shared);
}

void update(InboxState& inbox, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowInbox& show) {
        inbox.is_open = show.open;
        load_inbox(inbox, ctx);
    });
    action.on([&](const GoTo&) { inbox.is_open = false; });
    action.on([&](const MarkRead& read) {
        inbox.read_here.insert(read.ids.begin(), read.ids.end());
        tidy_inbox(inbox, ctx.sync);
        send_read_marks(inbox, ctx);
    });
    action.on([&](const SocketOpened&) {
        inbox.is_stale = true;
        send_read_marks(inbox, ctx);
    });
    action.on([&](const InboxChanged&) {
        inbox.is_stale = true;
        load_inbox(inbox, ctx);
    });
    action.on([&](const FeedCaughtUp&) {
        inbox.is_stale |= inbox.session_count != ctx.sync.copies.size();
        tidy_inbox(inbox, ctx.sync);
        load_inbox(inbox, ctx);
    });
}

}  // namespace stemma::app
