#pragma once

#include <string_view>
#include <vector>

#include "references/reference.hpp"

namespace stemma {

struct FoundReferences {
    std::vector<Reference> references;  ///< In order. None lies in a block of code, or overlaps another.
    bool is_history = false;            ///< The document tells how things were, so all its references are excused.
};

/// The paths, links, line ranges and symbols in a document. See docs/check.md for their forms and for the marks.
/// Its `path` only tells a changelog, which is history without a mark.
[[nodiscard]] FoundReferences find_references(std::string_view markdown, std::string_view path = {});

}  // namespace stemma
