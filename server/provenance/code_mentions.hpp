#pragma once

#include <string>
#include <vector>

#include "projects/project.hpp"
#include "provenance/code_name.hpp"
#include "provenance/graph_cache.hpp"

// The designs and the decisions that name a file or a symbol. No private session is read, even for its author.
namespace stemma {

/// From the shared sessions and, for an editor, from the project's files.
[[nodiscard]] CodeMentions mentions_in_project(const CodeName& name, const Project& project, const Rights& reader,
                                               Store& store, GraphCache& graphs);

/// For a folder that no relay knows: from its documents and its ADRs.
[[nodiscard]] CodeMentions mentions_in_folder(const CodeName& name, const std::filesystem::path& root,
                                              std::vector<std::filesystem::path> off_limits);

}  // namespace stemma
