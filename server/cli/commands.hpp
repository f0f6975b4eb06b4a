#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/serve_flags.hpp"

// The commands of `stemma`. Each throws, with a message for a person, if it cannot do its job.
namespace stemma {

/// Runs the relay until SIGINT, SIGTERM or SIGHUP; or, if one is running on the data folder, adds the project to it.
void serve(const ServeFlags& flags);

/// Prints what `serve` would find with these flags, and the cure for each fault. Returns whether there was none.
[[nodiscard]] bool run_doctor(const ServeFlags& flags);

struct BackupFlags {
    std::filesystem::path file;
    std::filesystem::path data;
    std::filesystem::path config;
};

/// Works beside a running relay.
void run_backup(const BackupFlags& flags);
void run_restore(const BackupFlags& flags);

struct ExportFlags {
    std::string session;  ///< Its id, or its address in the app.
    std::string format;
    std::string part;
    std::string include;
    std::filesystem::path output;  ///< Empty for standard output.
    std::filesystem::path data;
};

/// Works beside a running relay.
void run_export(const ExportFlags& flags);

struct ImportFlags {
    std::vector<std::filesystem::path> files;
    std::filesystem::path data;
    std::filesystem::path config;
    std::filesystem::path project;
    bool as_manuscript = false;
    bool json = false;
};

/// Imports through the relay that runs on the data folder, or else by itself, and prints a report. False if a file was
/// unreadable or nothing in them was of use.
[[nodiscard]] bool import_files(const ImportFlags& flags);

struct UserFlags {
    enum class Verb { list, invite, reset, grant, revoke, budget, sign_out, remove };

    Verb verb = Verb::list;
    ServeFlags relay;  ///< Its `folder` is the project; by default, the one served last.
    std::string name;
    std::string role = "editor";
    std::optional<std::uint64_t> tokens_per_day;
};

/// Acts as the relay's owner, through the running relay if there is one.
void run_user_command(const UserFlags& flags);

}  // namespace stemma
