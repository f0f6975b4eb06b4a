#pragma once

#include <cstddef>
#include <vector>

#include "lineage/graph.hpp"

namespace stemma {

/// The versions behind a head.
struct Chain {
    std::vector<std::size_t> versions;  ///< Indices of the head and all its ancestors, the oldest first.
    EditStatus status = EditStatus::original;
};

[[nodiscard]] Chain full_chain(const VersionGraph& graph);

}  // namespace stemma
