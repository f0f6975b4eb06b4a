#pragma once

#include "import/foreign.hpp"
#include "import/json_view.hpp"

namespace stemma {

/// Stemma JSON, with the log that `session_from_file` would give. It parses one event at a time.
[[nodiscard]] FoundSession read_exported_session(const ObjectView& file);

}  // namespace stemma
