#pragma once

#include <span>
#include <string>
#include <string_view>

#include "references/reference.hpp"

// Which references are mistakes, and taking their corrections from a model's second answer.
namespace stemma {

/// Whether it is shown as wrong. A name that is merely absent is probably still to be built.
[[nodiscard]] bool looks_wrong(const ResolvedReference& reference);

/// Whether it is worth another model call. A member that is like none of its owner's is probably new.
[[nodiscard]] bool is_plainly_wrong(const ResolvedReference& reference);

/// `first`, with those sentences of `second` that reword a sentence with one of the `wrong` places. Whatever else
/// `second` changes, adds or leaves out is ignored, so no text is lost however bad it is.
[[nodiscard]] std::string take_mendings(std::string_view first, std::string_view second,
                                        std::span<const Passage> wrong);

}  // namespace stemma
