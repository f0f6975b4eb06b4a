#pragma once

#include <string>

#include "cli/serve_flags.hpp"

namespace stemma {

struct ReviewFlags {
    std::string file;  ///< `-` for standard input.
    std::string type;  ///< By default, what the file's name says.
    std::string format = "text";
};

/// `stemma review` without `--wait`. The project is the `folder` of `relay`. Gives the exit status.
[[nodiscard]] int review_once(const ReviewFlags& flags, const ServeFlags& relay);

}  // namespace stemma
