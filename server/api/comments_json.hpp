#pragma once

#include "sessions/session_log.hpp"

namespace stemma {

/// Every thread of the session, placed in the head of its idea or document.
[[nodiscard]] Json comments_to_json(const SessionLog& log);

}  // namespace stemma
