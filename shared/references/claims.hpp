#pragma once

#include <span>
#include <string_view>

#include "references/reference.hpp"

namespace stemma {

/// Reads the words around the `references` of `markdown`, which are in order, for the file that a symbol is said to be
/// in ("`book()` in `a.py`") and the lines that are cited of a file ("`a.py`, lines 3 to 9").
void read_claims(std::string_view markdown, std::span<Reference> references);

}  // namespace stemma
