#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "lineage/graph.hpp"

// What can be kept of another program's graph of versions. Each version is visited a fixed number of times, however
// many routes lead to it, and nothing recurses.
namespace stemma {

/// The index in a path such as `[0]` or `$.ideas[0]`, perhaps followed by `.title` or `.body`.
[[nodiscard]] Result<std::size_t> parse_path(std::string_view path);

/// A version of a graph that comes from elsewhere: in any order, without a head, and perhaps damaged.
struct ForeignVersion {
    VersionId id;
    std::vector<VersionId> parents;
    Timestamp at = 0;
    std::string path;  ///< What its transform was applied to. Empty for the whole idea.
};

struct ValidChain {
    std::vector<std::size_t> versions;  ///< Indices, from a first draft to the version that should be the head.
    std::vector<Error> warnings;        ///< Why versions were left out, together with all that descend from them.
};

/// The longest valid chain of the idea at `path`, and the newest on a tie. Fails only if no version is valid.
[[nodiscard]] Result<ValidChain> validate_chain(std::span<const ForeignVersion> versions, std::string_view path);

}  // namespace stemma
