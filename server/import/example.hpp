#pragma once

#include "import/import_session.hpp"

namespace stemma {

/// Gives the target's author a story, a design and a fork of that, unless they have them. None puts a file into the
/// project. The answer is the design's entry, or that of the one that failed.
[[nodiscard]] ImportEntry add_examples(const ImportTarget& target, Timestamp now);

}  // namespace stemma
