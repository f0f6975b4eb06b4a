#include "disk/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_bytes = 65'536;
/// They cover a file that was replaced by a link or a pipe since it was looked at.
constexpr int open_flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;

std::unexpected<Error> refuse_not_text(std::string_view name, const char* reason) {
    return refuse(ErrorCode::not_text, printable(name) + reason);
}

Result<FileDescriptor> open_regular(const fs::path& path, std::string_view name) {
    std::error_code failure;
    const fs::file_type type = fs::symlink_status(path, failure).type();
    if (type == fs::file_type::not_found) {
        return refuse(ErrorCode::file_not_found, printable(name) + " does not exist.");
    }
    if (failure) return disk_failure(name, "read", failure);
    if (type == fs::file_type::directory) return refuse_not_text(name, " is a folder, not a file.");
    if (type == fs::file_type::symlink) return refuse_not_text(name, " is a symbolic link that leads nowhere.");
    if (type != fs::file_type::regular) return refuse_not_text(name, " is a pipe, socket or device, not a file.");
    FileDescriptor file(::open(path.c_str(), open_flags));
    if (!file) return disk_failure(name, "read", last_system_error());
    return file;
}

/// Adds the file's next block to `bytes`; nothing at its end.
std::error_code read_block(const FileDescriptor& file, std::string& bytes) {
    std::error_code failure;
    const std::size_t start = bytes.size();
    bytes.resize_and_overwrite(start + block_bytes, [&](char* data, std::size_t) {
        const ssize_t count = ::read(file.number(), data + start, block_bytes);
        if (count < 0) failure = last_system_error();
        return start + static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    });
    return failure == std::errc::interrupted ? read_block(file, bytes) : failure;
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

Result<> check_has_no_nul(std::string_view bytes, std::string_view name) {
    if (!bytes.contains('\0')) return {};
    return refuse_not_text(name, " is a binary file, or UTF-16 without a byte order mark: it holds NUL bytes.");
}

Result<std::string> as_utf8_text(std::string bytes, std::string_view name) {
    if (is_utf16(bytes)) return refuse_not_text(name, " is saved as UTF-16. It can be read once it is saved as UTF-8.");
    if (const auto checked = check_has_no_nul(bytes, name); !checked) return propagate(checked);
    if (!is_utf8(bytes)) return refuse_not_text(name, " is not UTF-8. It can be read once it is saved as UTF-8.");
    return bytes;
}

}  // namespace

Result<std::string> read_bytes(const fs::path& path, std::string_view name, std::size_t max_bytes) {
    const auto file = open_regular(path, name);
    if (!file) return propagate(file);
    std::string bytes;
    for (std::size_t before = std::string::npos; before != bytes.size();) {
        before = bytes.size();
        if (const auto failure = read_block(*file, bytes)) return disk_failure(name, "read", failure);
        if (bytes.size() > max_bytes) {
            return refuse(ErrorCode::file_too_large,
                          printable(name) + " is larger than the limit of " + std::to_string(max_bytes) + " bytes.");
        }
    }
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path, std::string_view name, std::size_t max_bytes) {
    return read_bytes(path, name, max_bytes).and_then([&](std::string bytes) {
        return as_utf8_text(std::move(bytes), name);
    });
}

Result<std::string> read_decoded_file(const fs::path& path, std::string_view name, std::size_t max_bytes) {
    return read_bytes(path, name, max_bytes).and_then([&](const std::string& bytes) {
        return as_utf8_text(TextDecoder().decode(bytes), name);
    });
}

bool read_small_file(const std::string& path, std::size_t max_bytes, std::string& bytes, const FileDescriptor& folder) {
    const FileDescriptor file(::openat(folder.number(), path.c_str(), open_flags));
    bytes.clear();
    if (!file || read_block(file, bytes) || bytes.contains('\0') || is_utf16(bytes)) return false;
    // Only a regular file's last block is short.
    for (std::size_t asked = block_bytes; bytes.size() == asked; asked += block_bytes) {
        if (asked > max_bytes || read_block(file, bytes)) return false;
    }
    return bytes.size() <= max_bytes;
}

Result<LineReader> LineReader::open(const fs::path& path, std::string_view name) {
    auto file = open_regular(path, name);
    if (!file) return propagate(file);
    std::string start;
    if (const auto failure = read_block(*file, start)) return disk_failure(name, "read", failure);
    LineReader reader(std::move(*file), start);
    if (const auto checked = check_has_no_nul(reader.block_, name); !checked) return propagate(checked);
    return reader;
}

std::string_view LineReader::unused() {
    if (used_ == block_.size()) {
        block_.clear();
        used_ = 0;
        if (!file_ || read_block(file_, block_)) return {};
        block_ = decoder_.decode(block_);
    }
    return std::string_view(block_).substr(used_);
}

std::optional<LineReader::Line> LineReader::next(std::size_t max_bytes) {
    if (unused().empty()) return std::nullopt;
    Line line;
    std::size_t length = 0;
    for (std::string_view bytes; !(bytes = unused()).empty();) {
        const auto end = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view piece(bytes.begin(), end);
        line.text += piece.substr(0, max_bytes - line.text.size());
        length += piece.size();
        used_ += piece.size();
        if (end == bytes.end()) continue;
        ++used_;
        if (*end == '\r' && unused().starts_with('\n')) ++used_;
        break;
    }
    if (length > line.text.size()) line.text.resize(whole_characters(line.text).size());
    line.cut_bytes = length - line.text.size();
    return line;
}

std::optional<std::string> read_whole_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    return std::string(std::istreambuf_iterator<char>(file), {});
}

}  // namespace stemma
