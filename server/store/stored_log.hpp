#pragma once

#include <functional>
#include <set>
#include <string>

#include "store/store.hpp"

// Reads committed events without their session's lock, and holds a page of them at most.
namespace stemma {

/// Throws if this release cannot read it.
[[nodiscard]] Event read_stored_event(const std::string& payload);

void for_each_stored_event(Store& store, const SessionId& session_id, Seq after,
                           const std::function<void(const Event&)>& take);

[[nodiscard]] std::set<MessageId> withdrawn_in_stored_log(Store& store, const SessionId& session_id);

/// Whoever reads on through the log gets it by pages. For one thread at a time. It throws once the session has been
/// erased.
[[nodiscard]] EventReader stored_log_reader(Store& store, const SessionId& session_id);

}  // namespace stemma
