#pragma once

#include "session/state.hpp"

namespace SQLite {
class Database;
}

namespace stemma {

/// Brings the table `decisions` in line with the session's, which `event` has changed. One that stood for the project
/// and is no longer among them is kept as superseded.
void project_decisions(SQLite::Database& database, const SessionState& state, const std::vector<Decision>& decisions,
                       const Event& event);
/// For when the session ends. They go on standing if it is reopened.
void let_decisions_stand(SQLite::Database& database, const SessionState& state);
/// For a fork or an import, whose decisions have never stood for this project.
void forget_standing(SQLite::Database& database, const SessionState& state);
void project_supersession(SQLite::Database& database, const SessionState& state, const DecisionId& decision_id);

}  // namespace stemma
