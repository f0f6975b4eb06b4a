#pragma once

#include <span>
#include <string>

#include "references/code_index.hpp"
#include "references/reference.hpp"

namespace stemma::references {

/// A name or a file that is gone, and what became of it.
struct Loss {
    std::string word;                   ///< Empty for a file or a folder.
    std::string path;                   ///< Where it last was.
    code::Role role = code::Role::use;  ///< The word's, there.
    bool is_committed = true;

    std::optional<ReferenceRemoval> removal;
    std::string successor;  ///< Its new name or path, which the working tree has.
};

/// Finds the commit that removed or renamed each, following it from file to file.
[[nodiscard]] Result<> trace_losses(CodeIndex& index, const Commits& commits, std::span<Loss> losses);

}  // namespace stemma::references
