#pragma once

#include <vector>

#include "import/foreign.hpp"
#include "import/json_view.hpp"

// script-writer's lineage: one JSON object with the rows of its five tables, under their names.
namespace stemma {

[[nodiscard]] bool is_script_writer_graph(const ObjectView& item);

/// One session for each project. An idea's head is the end of its longest valid chain.
[[nodiscard]] std::vector<FoundSession> read_script_writer(const Json& tables, Timestamp now);

}  // namespace stemma
