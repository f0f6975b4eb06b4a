#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// What the relay asks about the computer that it runs on.
namespace stemma {

/// All of it or, in a container, the container's share.
[[nodiscard]] std::uint64_t memory_bytes();

/// Empty when the variable is not set.
[[nodiscard]] std::string environment_variable(const char* name);

[[nodiscard]] bool is_on_path(std::string_view program);

/// The running program's file.
[[nodiscard]] std::filesystem::path own_program();

/// `path` with the user's home folder for a leading `~`.
[[nodiscard]] std::filesystem::path expand_home(std::string_view path);

/// The user's Documents folder, whatever it is called in their language. It need not exist.
[[nodiscard]] std::filesystem::path documents_folder();

/// One that was free on the loopback address a moment ago; 0 if there is none.
[[nodiscard]] int free_port();

}  // namespace stemma
