#pragma once

#include <optional>
#include <set>
#include <vector>

#include "comments/inbox_entry.hpp"
#include "sync/update_context.hpp"
#include "ui/ui.hpp"

// What needs me: requests for a review, comments, mentions and replies, across a person's projects.
namespace stemma::app {

struct InboxState {
    bool is_open = false;
    std::optional<std::vector<InboxEntry>> entries;  ///< The newest first. Missing until the relay has given them.
    std::set<EventId> read_here;                     ///< Those that the relay has yet to list as read.

    bool is_loading = false;
    bool is_stale = true;
    std::size_t session_count = 0;  ///< When the list was asked for. A session that comes back brings its entries.
};

struct ShowInbox {
    bool open = true;
};

struct MarkRead {
    std::vector<EventId> ids;
};

/// A person who works alone has no such list.
[[nodiscard]] bool has_inbox(const SyncState& sync);

void update(InboxState& inbox, UpdateContext& ctx, const Action& action);
/// For the sidebar, with the number that are unread.
void inbox_button(ui::Ui& ui, const InboxState& inbox, Actions& actions);
/// For when the sidebar is out of sight. Nothing while all have been read.
void unread_button(ui::Ui& ui, const InboxState& inbox, Actions& actions);
void inbox_dialog(ui::Ui& ui, const SyncState& sync, const InboxState& inbox, Actions& actions);

}  // namespace stemma::app
