#pragma once

#include <random>

#include "base/json.hpp"

namespace stemma::fuzz {

/// Changes one value somewhere in `document`. Changing bytes mostly gives text that is refused as JSON, and so never
/// reaches the readers behind that.
void mutate(Json& document, std::minstd_rand& random);

}  // namespace stemma::fuzz
