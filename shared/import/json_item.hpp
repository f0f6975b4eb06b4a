#pragma once

#include <vector>

#include "import/foreign.hpp"
#include "import/json_view.hpp"

namespace stemma {

/// The sessions in one item of a JSON file, whichever program wrote it. None of them points into its text.
[[nodiscard]] std::vector<FoundSession> read_json_item(JsonView item, Timestamp now, const ReplaceMatches& replace);

}  // namespace stemma
