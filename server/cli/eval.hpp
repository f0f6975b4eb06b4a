#pragma once

#include <filesystem>
#include <string>

#include "cli/serve_flags.hpp"

namespace stemma {

struct EvalFlags {
    ServeFlags relay;
    std::filesystem::path cases;  ///< Empty for those that are built in.
    std::string format = "text";
    bool no_evidence = false;
    bool is_short = false;
};

/// `stemma eval`. Gives the exit status.
[[nodiscard]] int run_eval(const EvalFlags& flags);

}  // namespace stemma
