#pragma once

#include <span>
#include <string>
#include <vector>

#include "comments/inbox_entry.hpp"
#include "session/state.hpp"

// Whom an event concerns: the entries of "What needs me".
namespace stemma {

struct Notice {
    std::string account;
    Seq seq = 0;
    ArtifactId artifact_id;
    InboxEntry entry;
};

struct NoticePeople {
    std::span<const std::string> readers;  ///< Of the session. Nobody else is told anything.
    std::span<const std::string> askers;   ///< Those who have asked for a review of the event's document.
};

/// Whether the event can bring a notice about, or end one.
[[nodiscard]] bool bears_on_notices(const Event& event);
/// At most one for each person, and none for the sender. `state` has `event` folded in.
[[nodiscard]] std::vector<Notice> notices_of(const SessionState& state, const Event& event, const NoticePeople& people);
/// A request for a review or for changes lapses when it is answered or taken back.
[[nodiscard]] bool still_stands(const SessionState& state, const Notice& notice);

}  // namespace stemma
