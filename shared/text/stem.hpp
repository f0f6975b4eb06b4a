#pragma once

#include <string>

namespace stemma {

/// An English word in lower case, without the ending that sets its forms apart.
[[nodiscard]] std::string stem_of(std::string word);

}  // namespace stemma
