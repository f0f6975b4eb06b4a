#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "disk/text_file.hpp"
#include "system/machine.hpp"

namespace stemma {

/// The folder in which a relay keeps what is its own. Only its user can enter it, and only one relay at a time.
class DataFolder {
public:
    struct InUse : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    /// Tells other commands how to reach the relay that holds the folder. Whoever locks the folder removes it.
    static constexpr std::string_view contact_file = "contact.json";
    /// Holds the path of the project that was served last.
    static constexpr std::string_view last_project_file = "last-project";
    static constexpr std::string_view database_file = "stemma.db";
    static constexpr std::string_view token_file = "token";

    /// The user's data folder, as the system has it.
    [[nodiscard]] static std::filesystem::path usual_path();
    /// Does nothing if it is there.
    static void create(const std::filesystem::path& path);

    /// Creates and locks the folder. Throws, with a message for a person, if it cannot.
    explicit DataFolder(const std::filesystem::path& path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    [[nodiscard]] std::optional<std::string> read(std::string_view name) const { return read_whole_file(path_ / name); }
    /// Replaces the file whole, readable by its owner alone. Throws if it cannot.
    void write_secret(std::string_view name, std::string_view text) const;

private:
    std::filesystem::path path_;
    std::optional<FileDescriptor> lock_;
};

}  // namespace stemma
