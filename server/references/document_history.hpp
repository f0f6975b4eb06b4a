#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "git/commits.hpp"

namespace stemma::references {

struct DocumentHistory {
    struct Revision {
        std::string commit;
        std::string text;
    };

    std::vector<Revision> revisions;  ///< The newest first, under whatever name it had.
    std::string base;                 ///< The commit that gave it its present text. Empty if that is not committed.
    bool is_base_cut_off = false;     ///< The clone ends there, so the real base may be older.
    bool is_cut_off = false;          ///< It ends at one of the revisions.
};

/// `texts` are the documents' present ones, by path. A document that was never committed has an empty history.
[[nodiscard]] Result<std::map<std::string, DocumentHistory>> read_histories(
    const Commits& commits, const std::map<std::string, std::string_view>& texts);

}  // namespace stemma::references
