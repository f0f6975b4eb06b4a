#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "system/child_process.hpp"

namespace stemma {

/// Starts a program that outlives this one, its terminal and whatever ends its children. It keeps none of this one's
/// descriptors, and its standard error replaces `log`. Says whether it printed something within `timeout`, which is
/// thrown away. `command` starts with a full path.
[[nodiscard]] bool start_detached(std::vector<std::string> command, const Environment& environment,
                                  const std::filesystem::path& log, std::chrono::milliseconds timeout);

/// Leaves the opener in the background, as it may last as long as the browser. A failure goes unnoticed.
void open_in_browser(const std::string& address);

}  // namespace stemma
