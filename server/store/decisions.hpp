#pragma once

#include "session/state.hpp"

namespace SQLite {
class Database;
}

namespace stemma {

/// Brings the table `decisions` in line with the session's. Those that are new to it were decided `at` that time.
void project_decisions(SQLite::Database& database, const SessionState& state, const std::vector<Decision>& decisions,
                       Timestamp at);
void project_supersession(SQLite::Database& database, const SessionState& state, const DecisionId& decision_id);

}  // namespace stemma
