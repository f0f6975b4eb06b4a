#pragma once

#include <span>

#include "comments/notices.hpp"

namespace SQLite {
class Database;
}

namespace stemma {

/// Adds notices of a session, and hides those of its requests that no longer stand.
void update_notices(SQLite::Database& database, const SessionState& state, std::span<const Notice> added);

}  // namespace stemma
