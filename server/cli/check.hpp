#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stemma {

struct CheckFlags {
    std::vector<std::filesystem::path> files;
    std::filesystem::path root = ".";
    std::string since;
    std::string format = "text";
    bool strict = false;
};

/// Prints the report, and gives the exit status: 1 for a wrong reference, and 2 if the check could not be made.
[[nodiscard]] int run_check(const CheckFlags& flags, const std::string& version);

}  // namespace stemma
