#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "session/state.hpp"

namespace SQLite {
class Database;
}

// Erases text for good: from the database, and from the copies of it that the relay keeps.
namespace stemma {

struct Erasures {
    std::map<SessionId, std::string> sessions;          ///< Each with the id of the change that erased it.
    std::map<SessionId, std::set<MessageId>> messages;  ///< By session.
};

/// The spaces that go before a waiting message in its rows; none for any other event. When SQLite moves rows between
/// pages it can leave copies behind, in spite of `secure_delete`. But it never moves the part of a row that overflows
/// its page, and clears that when it is freed.
[[nodiscard]] std::string padding_for(const SessionState& state, const Event& event);

/// The few events of a log that an erasure has to read. Finding them takes long, so a reader does it beforehand.
struct ErasureScope {
    std::set<MessageId> message_ids;
    std::vector<Seq> events;
    Seq end = 0;  ///< Later events have not been looked at.
};

/// For `withdrawn`, and the messages that `erasures` lists for the session.
[[nodiscard]] ErasureScope scope_of_erasure(SQLite::Database& database, const SessionId& session_id,
                                            std::set<MessageId> withdrawn);
/// Erases the messages from a session's log, receipts and topic.
void erase_withdrawn(SQLite::Database& database, const SessionId& session_id, ErasureScope scope);
/// For a database whose release did not erase.
void erase_all_withdrawn(SQLite::Database& database);

[[nodiscard]] Erasures erasures_in(SQLite::Database& database);

/// Carries them out in a backup of any release's, which keeps its schema and its date. Throws if it cannot.
void erase_from_backup(const std::filesystem::path& file, const Erasures& erasures);

}  // namespace stemma
