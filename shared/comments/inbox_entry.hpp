#pragma once

#include <array>
#include <string>

#include "base/id.hpp"

namespace stemma {

enum class NoticeKind { review, mention, reply, changes_requested, comment };
constexpr auto names_of(NoticeKind /*unused*/) {
    return std::array{"review", "mention", "reply", "changes_requested", "comment"};
}

/// One line of "What needs me".
struct InboxEntry {
    EventId id;
    NoticeKind kind = NoticeKind::review;
    SessionId session_id;
    ProjectId project_id;
    std::string by;
    std::string at;
    std::string title;    ///< Of the document, or else of the session.
    std::string excerpt;  ///< Of what was said.
    std::string address;  ///< Of the thread or the document in the app, from `#` on.
    bool is_read = false;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("session_id", self.session_id);
        field("profile_id", self.project_id);
        field("by", self.by);
        field("at", self.at);
        field("title", self.title);
        field("excerpt", self.excerpt);
        field("address", self.address);
        field("read", self.is_read);
    }
};

}  // namespace stemma
