#pragma once

#include "import/book.hpp"
#include "import/import_report.hpp"
#include "sessions/session.hpp"

namespace stemma {

/// Adds the chapters at the end of a session's manuscript, as that person's own commands. One whose text the session
/// has, or has had, is passed over.
[[nodiscard]] ImportEntry add_book(Session& session, Book book, const Actor& person);

}  // namespace stemma
