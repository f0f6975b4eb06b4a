#pragma once

#include <string>

#include "base/error.hpp"

namespace stemma {

/// The text of a file that a command names or, for `-`, of standard input.
[[nodiscard]] Result<std::string> read_document_input(const std::string& file);

}  // namespace stemma
