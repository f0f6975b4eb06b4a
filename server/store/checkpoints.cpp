// The text of replies that are still being written.

#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {

void Store::stage_checkpoint(const SessionId& session_id, const std::vector<Delta>& deltas) {
    Json list = Json::array();
    for (const Delta& delta : deltas) list.push_back(delta_to_json(session_id, delta));
    std::string text = dump_json(list);
    const std::scoped_lock lock(staged_mutex_);
    staged_checkpoints_[session_id] = std::move(text);
}

void Store::drop_staged_checkpoint(const SessionId& session_id) {
    const std::scoped_lock lock(staged_mutex_);
    staged_checkpoints_.erase(session_id);
}

void Store::save_checkpoints() {
    const std::scoped_lock lock(mutex_);
    if (log_holds_erased_text_) empty_write_ahead_log();
    std::unique_lock staged_lock(staged_mutex_);
    auto checkpoints = std::exchange(staged_checkpoints_, {});
    staged_lock.unlock();
    if (checkpoints.empty()) return;
    try {
        SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
        for (const auto& [session_id, deltas] : checkpoints)
            sql::run(*database_, "INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", session_id, deltas);
        transaction.commit();
    } catch (...) {
        staged_lock.lock();
        staged_checkpoints_.merge(checkpoints);
        throw;
    }
}

std::vector<Delta> Store::checkpoint(const SessionId& session_id) {
    const auto database = readers_.borrow();
    std::vector<Delta> deltas;
    auto row = sql::query(*database, "SELECT deltas FROM checkpoints WHERE session_id = ?", session_id);
    if (!row.executeStep()) return deltas;
    for (const Json& delta : sql::json_at(row, 0)) deltas.push_back(delta_from_json(delta).value());
    return deltas;
}

}  // namespace stemma
