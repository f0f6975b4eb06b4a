#pragma once

#include <functional>

#include "accounts/accounts.hpp"
#include "import/book.hpp"
#include "import/fork.hpp"
#include "import/import_report.hpp"
#include "projects/project.hpp"
#include "sessions/session_log.hpp"

namespace stemma {

/// Where imported sessions go: into a running relay, or straight into a data folder.
struct ImportTarget {
    using Change = std::function<void(SessionLog&)>;

    Store& store;
    Project& project;
    const Limits& limits;
    /// Runs the change on that session's log, which is empty if there is no such session.
    std::function<void(const SessionId&, const Change&)> change;
    /// Whose the new sessions are. Only their own sessions are extended.
    std::string author{relay_owner};
    bool is_private = false;
    /// For a file, which could put any words in a teammate's mouth: their name in it gets a mark.
    const Accounts* accounts = nullptr;
    bool as_manuscript = false;  ///< Text is then cut into chapters, as a Word file always is.
    /// If set, it takes the chapters, and no session is made.
    std::function<ImportEntry(Book)> add_book;
};

/// Makes a session from a file one of the project's own, unless it already is. It never rewrites a log: one that has
/// gone another way than the file's gets a copy beside it.
[[nodiscard]] ImportEntry import_session(FoundSession found, const ImportTarget& target);

/// Fills an empty log with the checked events that `source` gives, without holding them all. If `source` fails,
/// nothing is stored.
[[nodiscard]] Result<> import_events(SessionLog& log, const std::function<Result<>(const EventSink&)>& source,
                                     PictureReader pictures, const ImportTarget& target, Timestamp at);

}  // namespace stemma
