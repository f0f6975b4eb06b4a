#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "disk/atomic_files.hpp"
#include "encoding/text_decoder.hpp"

// Reading regular files that hold text. `path` has no link as its last part, and `name` stands for it in messages.
// A missing file is `file_not_found`.
namespace stemma {

/// All of a file, whatever it holds.
[[nodiscard]] Result<std::string> read_bytes(const std::filesystem::path& path, std::string_view name,
                                             std::size_t max_bytes);

/// All of a UTF-8 file, byte for byte.
[[nodiscard]] Result<std::string> read_text_file(const std::filesystem::path& path, std::string_view name,
                                                 std::size_t max_bytes);

/// All of a file that will not be written back, as UTF-8. It may also be UTF-16 with a byte order mark.
[[nodiscard]] Result<std::string> read_decoded_file(const std::filesystem::path& path, std::string_view name,
                                                    std::size_t max_bytes);

/// Puts a regular file into `bytes`, unchecked and with as few system calls as can be. False if it is binary or
/// UTF-16, is larger than `max_bytes` or cannot be read. A relative `path` starts at the open `folder`.
[[nodiscard]] bool read_small_file(const std::string& path, std::size_t max_bytes, std::string& bytes,
                                   const FileDescriptor& folder = FileDescriptor(-1));

/// Reads a file of any size line by line, whatever its line ends, in bounded memory. It decodes UTF-16 that has a
/// byte order mark.
class LineReader {
public:
    struct Line {
        std::string text;           ///< Not checked for UTF-8.
        std::size_t cut_bytes = 0;  ///< What did not fit in `text`.
    };

    [[nodiscard]] static Result<LineReader> open(const std::filesystem::path& path, std::string_view name);
    /// For a text that is in no file.
    [[nodiscard]] static LineReader of(std::string_view text) { return {FileDescriptor(-1), text}; }

    /// Nothing at the end of the file.
    [[nodiscard]] std::optional<Line> next(std::size_t max_bytes);

private:
    LineReader(FileDescriptor file, std::string_view start) : file_(std::move(file)), block_(decoder_.decode(start)) {}

    /// The bytes that are read but not yet used; empty at the end of the file.
    std::string_view unused();

    FileDescriptor file_;
    TextDecoder decoder_;
    std::string block_;
    std::size_t used_ = 0;
};

/// All the bytes of one of the relay's or the person's own files, unchecked. Nothing if it cannot be opened.
[[nodiscard]] std::optional<std::string> read_whole_file(const std::filesystem::path& path);

}  // namespace stemma
