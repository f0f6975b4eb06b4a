#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/id.hpp"
#include "markdown/block.hpp"

namespace stemma {

/// A line, or the part of it around a match.
struct Snippet {
    std::string text;
    std::vector<markdown::Range> marks;  ///< In order, and apart.
};

struct SearchHit {
    enum class Kind { title, message, reply, idea, document, comment };

    SessionId session_id;
    Kind kind = Kind::title;
    AnyId id;  ///< Of the message, the idea, the document or the thread.
    Snippet snippet;

    // Of an idea or a document.
    std::string title;
    VersionId version_id;
    std::size_t version_number = 0;
    bool is_old = false;  ///< The head does not match.
};

struct SearchResults {
    std::vector<SearchHit> hits;
    bool has_more = false;
    std::string first_term;  ///< As typed. Each snippet shows its first match.
};

}  // namespace stemma
