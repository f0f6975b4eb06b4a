// The bytes of pasted pictures, which a log only names.

#include "store/sql.hpp"
#include "store/store.hpp"

namespace stemma {

std::optional<std::string> Store::picture(const SessionId& session_id, const std::string& file) {
    const auto database = readers_.borrow();
    auto row = sql::query(*database, "SELECT bytes FROM pictures WHERE session_id = ? AND file = ?", session_id, file);
    return row.executeStep() ? std::optional(sql::text_at(row, 0)) : std::nullopt;
}

std::map<std::string, std::size_t> Store::picture_sizes(const SessionId& session_id) {
    const auto database = readers_.borrow();
    std::map<std::string, std::size_t> sizes;
    auto row = sql::query(*database, "SELECT file, length(bytes) FROM pictures WHERE session_id = ?", session_id);
    while (row.executeStep()) sizes[sql::text_at(row, 0)] = row.getColumn(1).getUInt();
    return sizes;
}

// The padding does what `padding_for` does for a message: neither the bytes nor their hash lie on a page that SQLite
// copies from.
void Store::add_picture(const SessionId& session_id, const std::string& file, const std::string& bytes) {
    sql::run(*database_, R"sql(
        INSERT INTO pictures SELECT ?1, zeroblob(4096), ?2, CAST(?3 AS BLOB)
        WHERE NOT EXISTS (SELECT 1 FROM pictures WHERE session_id = ?1 AND file = ?2))sql",
             session_id, file, bytes);
}

}  // namespace stemma
